//! The halt of an activity that lingers, for both engines.
//!
//! Each call of the host gives each stopping node one step. No clock is needed for that: a tick of a region
//! steps all that stops in it, so whoever halts a region knows whether it has had its step.

use super::arithmetic::Checked;
use super::patient::{FAILED, RUNNING, VISITED};
use super::probe::Probe;
use super::served::Request;
use super::stop::{Order, Phase, Plan, Stop, StopWords};
use crate::{Cause, Status};

/// What a lingering activity does once its children are quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Nothing.
    Nothing,
    /// Its `halt_` method is called.
    Tell,
    /// So is its `wind_down_` method, for as long as that gives running.
    WindDown,
    /// It is a `TryCatch`, which may tick its catch once.
    Catch,
    /// It is a `Finally`, which runs its second child to the end.
    Cleanup,
}

/// What an engine is asked to do for a lingering activity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Something for the child with this index.
    Child(usize, Request),
    /// Call the node's `halt_` method. The answer is ignored.
    Tell,
    /// Call the node's `wind_down_` method.
    WindDown,
}

/// A lingering activity, as an engine lends it.
pub struct Lingering<'a, F> {
    stop: &'a mut StopWords,
    ending: Ending,
    words: &'a mut [u32],
    children: usize,
    serve: F,
}

impl<'a, F> Lingering<'a, F> {
    /// Takes the stop of its region, what it does last, the words of its progress, how many children it has, and
    /// what does each duty.
    #[inline(always)]
    pub fn new<E: ?Sized>(
        stop: &'a mut StopWords,
        ending: Ending,
        words: &'a mut [u32],
        children: usize,
        serve: F,
    ) -> Self
    where
        F: FnMut(Duty, &mut E) -> Status,
    {
        Lingering { stop, ending, words, children, serve }
    }

    /// Follows an order. Gives running while something stops, and then whether all of it stopped well.
    #[inline(always)]
    pub fn obey<E: ?Sized>(mut self, order: Order, env: &mut E) -> Status
    where
        F: FnMut(Duty, &mut E) -> Status,
    {
        let before = Stop(*self.stop);
        if !before.is_set() && !order.halts() {
            let mut waits = false;
            for child in 0..self.children {
                waits |= (self.serve)(Duty::Child(child, Request::Stop(order)), env).is_running();
            }
            return if waits { Status::Running } else { Status::Success };
        }
        if !before.is_set() {
            *self.stop = Stop::new(order.from, order.plan, self.first_phase(), false).0;
            self.words.fill(0);
        } else if order.from < before.from() || order.from == before.from() && !before.plan().is_result() {
            *self.stop = Stop::new(order.from, order.plan, before.phase(), before.has_failed()).0;
        }
        let status = self.advance(order.steps, |_| order.steps, env);
        if order.releases(before, status) {
            *self.stop = Stop::NONE.0;
        }
        status
    }

    /// Ends a tick of a control node whose rule gave `status`. It waits for what it has halted, and for what it
    /// leaves running. `node` is its id in the whole tree.
    #[inline(always)]
    pub fn conclude<E: ?Sized>(
        mut self,
        status: Status,
        standing: &[u32],
        node: u32,
        env: &mut E,
    ) -> Checked<Status>
    where
        F: FnMut(Duty, &mut E) -> Status,
    {
        let has_failed = standing.last().is_some_and(|all| all & FAILED != 0);
        let is_unvisited = |child: usize| standing.get(child).is_some_and(|flags| flags & VISITED == 0);
        let (plan, phase) = match status {
            Status::Running if !has_failed => {
                // Only a user's node can pass over a child that runs.
                let is_users = matches!(self.ending, Ending::Tell | Ending::WindDown);
                for child in (0..self.children).filter(|&child| is_users && standing[child] == RUNNING) {
                    (self.serve)(Duty::Child(child, Request::Stop(Order::look(true))), env);
                }
                return Ok(status);
            }
            Status::Running => (Plan::Fail, Phase::Children),
            Status::Success => (Plan::Succeed, Phase::Leftovers),
            Status::Failure => (Plan::Fail, Phase::Leftovers),
        };
        *self.stop = Stop::new(node + 1, plan, phase, has_failed).0;
        self.words.fill(0);
        let stopped = self.advance(false, is_unvisited, env);
        if !stopped.is_running() {
            *self.stop = Stop::NONE.0;
        }
        outcome(plan, stopped)
    }

    #[inline(always)]
    fn first_phase(&self) -> Phase {
        match (self.ending, &*self.words) {
            (Ending::Catch, [_, 0]) => Phase::Leftovers,
            (Ending::Cleanup, [1 | 2]) => Phase::Own,
            _ => Phase::Children,
        }
    }

    /// Takes the step of a stop that is set.
    #[inline(always)]
    fn advance<E: ?Sized>(
        &mut self,
        mut steps: bool,
        steps_child: impl Fn(usize) -> bool,
        env: &mut E,
    ) -> Status
    where
        F: FnMut(Duty, &mut E) -> Status,
    {
        let phase = Stop(*self.stop).phase();
        if let Phase::Children | Phase::Leftovers = phase {
            let mut waits = false;
            for child in 0..if self.ending == Ending::Cleanup { 1 } else { self.children } {
                waits |=
                    self.waits_for(Duty::Child(child, Request::Stop(Order::whole(steps_child(child)))), env);
            }
            if waits {
                return Status::Running;
            }
            let ending = if phase == Phase::Leftovers { Ending::Nothing } else { self.ending };
            if let Ending::Tell | Ending::WindDown = ending {
                (self.serve)(Duty::Tell, env);
            }
            if ending == Ending::Catch {
                self.enter(Phase::Leftovers);
                let catch = self.children - 1;
                (self.serve)(Duty::Child(catch, Request::Tick), env);
                if self.waits_for(Duty::Child(catch, Request::Stop(Order::whole(false))), env) {
                    return Status::Running;
                }
            }
            steps = true;
            self.enter(if let Ending::WindDown | Ending::Cleanup = ending {
                Phase::Own
            } else {
                Phase::Quiet
            });
        }
        if Stop(*self.stop).phase() == Phase::Own {
            let step = match self.ending {
                Ending::Cleanup => Some(Duty::Child(1, Request::Tick)),
                Ending::WindDown => Some(Duty::WindDown),
                Ending::Nothing | Ending::Tell | Ending::Catch => None,
            };
            if step.is_some_and(|step| !steps || self.waits_for(step, env)) {
                return Status::Running;
            }
            self.enter(Phase::Quiet);
        }
        Status::from(!Stop(*self.stop).has_failed())
    }

    #[inline(always)]
    fn enter(&mut self, phase: Phase) {
        *self.stop = Stop(*self.stop).in_phase(phase).0;
    }

    /// Whether a duty gives running. Its failure is kept for when all is quiet.
    #[inline(always)]
    fn waits_for<E: ?Sized>(&mut self, duty: Duty, env: &mut E) -> bool
    where
        F: FnMut(Duty, &mut E) -> Status,
    {
        let status = (self.serve)(duty, env);
        if status.is_failure() {
            *self.stop = Stop(*self.stop).failed().0;
        }
        status.is_running()
    }
}

/// The result of a node that has its plan, once its own stop has given `stopped`.
#[inline]
pub fn outcome(plan: Plan, stopped: Status) -> Checked<Status> {
    match stopped {
        Status::Success => Ok(Status::from(plan == Plan::Succeed)),
        Status::Failure => Err(Cause::StopFailed),
        Status::Running => Ok(Status::Running),
    }
}

/// The status of an outcome, whose fault the probe is told.
#[inline]
pub fn told(outcome: Checked<Status>, node: u32, probe: &mut impl Probe) -> Status {
    outcome.unwrap_or_else(|cause| {
        probe.fault(node, cause);
        Status::Failure
    })
}
