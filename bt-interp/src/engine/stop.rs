//! Halts that take time, and panics. The rules are the runtime's `stopping`, which this lends each activity to.

use super::controls::serve;
use super::{Host, Kept, Region};
use crate::code::{Activity, Child, Edge, IDLE, Op, STOP_WORDS};
use crate::value::Values;
use bracetree_runtime::engine::stopping::{self, Duty, Ending, Lingering};
use bracetree_runtime::engine::{LendWake, Order, Probe, Stop, standing};
use bracetree_runtime::{Children, Status};

/// The stop at the start of a lingering region's words.
#[inline]
pub(super) fn stop_in(words: &[u32]) -> Stop {
    words.first_chunk().map_or(Stop::NONE, |words| Stop(*words))
}

impl<V: Values, P: Probe> Region<'_, V, P> {
    #[inline]
    pub(super) fn own_stop(&self) -> Stop {
        stop_in(self.words)
    }

    /// Follows an order. A point that does not linger is simply halted.
    #[inline(never)]
    pub(super) fn stop<E: ?Sized>(&mut self, order: Order, env: &mut E) -> Status
    where
        V: Host<E>,
    {
        let point = &self.code.points[*self.running as usize];
        let Some(op) =
            point.op.map(|op| &self.code.ops[op as usize]).filter(|op| op.activity().ending.is_some())
        else {
            if order.halts() {
                self.halt(order.from, env);
            }
            return Status::Success;
        };
        let before = self.own_stop();
        let status = self.lingering(op).0.obey(order, env);
        self.probe.obeyed(point.path, before, order, status);
        if order.releases(before, status) {
            *self.running = IDLE;
            self.drop_state(op);
        }
        status
    }

    /// A lingering activity, and the standing of its children.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lingering<'s, E: ?Sized>(
        &'s mut self,
        op: &'s Op,
    ) -> (Lingering<'s, impl FnMut(Duty, &mut E) -> Status + use<'s, V, P, E>>, &'s [u32])
    where
        V: Host<E>,
    {
        let (activity, code, slots, probe) = (op.activity(), self.code, &mut *self.slots, &mut *self.probe);
        let (own, inner) = self.words.split_at_mut(activity.words.end as usize);
        let (stop, own) = own.split_first_chunk_mut().expect("a region that lingers has a stop");
        let (words, rest) =
            own[activity.words.start as usize - STOP_WORDS..].split_at_mut(activity.progress_words as usize);
        let serve = move |duty, env: &mut E| match duty {
            Duty::Child(index, request) => {
                serve(code, slots, inner, probe, &activity.children[index], request, env)
            }
            Duty::Tell => {
                V::halt(op.callee.place(), Kept::new(slots, op), env);
                Status::Success
            }
            Duty::WindDown => {
                V::wind_down(op.callee.place(), Kept::new(slots, op), probe.wake(activity.node).lend(), env)
            }
        };
        let (ending, children) = (activity.ending.unwrap_or(Ending::Nothing), activity.children.len());
        (
            Lingering::new(stop, ending, words, children, serve),
            &rest[rest.len().saturating_sub(children + 1)..],
        )
    }

    /// Comes before the op of a lingering activity that is running.
    #[inline]
    pub(super) fn linger<E: ?Sized>(&mut self, prelude: &Op, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        match self.code.points[*self.running as usize].op {
            Some(op) if self.own_stop().is_set() => self.stop_itself(&self.code.ops[op as usize], env),
            _ => prelude.no,
        }
    }

    /// Takes the step of a running activity that has its result, or has met a fault.
    #[cold]
    pub(super) fn stop_itself<E: ?Sized>(&mut self, op: &Op, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        self.stop_itself_by(op, |stop| stop.own_order(op.activity().node), env)
    }

    #[inline]
    pub(super) fn stop_itself_by<E: ?Sized>(
        &mut self,
        op: &Op,
        order: impl FnOnce(Stop) -> Order,
        env: &mut E,
    ) -> Edge
    where
        V: Host<E>,
    {
        let (node, path) = (op.activity().node, self.code.points[op.point as usize].path);
        let order = order(self.own_stop());
        match stopping::told(stopping::outcome(order.plan, self.stop(order, env)), node, self.probe) {
            Status::Success => op.yes,
            Status::Failure => op.no,
            Status::Running => Edge { notes: path, ..Edge::RUNNING },
        }
    }

    /// Notes how each child of a node that waits for them stands, before its rule is called.
    #[inline]
    pub(super) fn survey(&mut self, activity: &Activity) {
        let (own, inner) = self.words.split_at_mut(activity.words.end as usize);
        let of = |child: &Child| {
            let words = &inner[child.at as usize..];
            standing(words[0] != IDLE, if child.lingers { stop_in(&words[1..]) } else { Stop::NONE })
        };
        for (word, standing) in
            own.iter_mut().rev().zip([0].into_iter().chain(activity.children.iter().rev().map(of)))
        {
            *word = standing;
        }
    }

    /// Ends the tick of a node with children, whose rule gave `status`.
    #[inline]
    pub(super) fn conclude<E: ?Sized>(
        &mut self,
        op: &Op,
        activity: &Activity,
        status: Status,
        env: &mut E,
    ) -> Status
    where
        V: Host<E>,
    {
        if activity.waits_for_children {
            return self.conclude_lingering(op, status, env);
        }
        if activity.leaves_children && !status.is_running() {
            self.children(activity).1.halt_all(env);
        }
        status
    }

    #[inline(never)]
    fn conclude_lingering<E: ?Sized>(&mut self, op: &Op, status: Status, env: &mut E) -> Status
    where
        V: Host<E>,
    {
        let (node, (lingering, standing)) = (op.activity().node, self.lingering(op));
        let outcome = lingering.conclude(status, standing, node, env);
        stopping::told(outcome, node, self.probe)
    }

    pub(super) fn drop_state(&mut self, op: &Op) {
        if op.activity().has_state {
            self.slots[op.state as usize].clear();
        }
    }

    /// After a panic in an activity's first tick, leaves it running if a halt must reach something in it.
    #[cold]
    pub(super) fn rescue<E: ?Sized>(&mut self, op: &Op, env: &mut E)
    where
        V: Host<E>,
    {
        if self.is_resuming(op) {
            return;
        }
        let (activity, Region { code, slots, words, running, .. }) = (op.activity(), self.reborrow());
        let is_active = |child: &Child| words[(activity.words.end + child.at) as usize] != IDLE;
        let stays =
            activity.strands && (activity.ending.is_some() || activity.children.iter().any(is_active));
        // The observer may be what panicked.
        let mut unobserved = Region { code, slots, words, running, probe: &mut () };
        if stays && op.point != IDLE {
            unobserved.halt(0, env);
            *unobserved.running = op.point;
        } else {
            unobserved.children(activity).1.halt_all(env);
            unobserved.drop_state(op);
        }
    }
}
