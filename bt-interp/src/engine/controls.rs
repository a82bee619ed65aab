//! Activities that run child regions.

use super::evaluate::Fault;
use super::{Host, Kept, Reader, Region};
use crate::code::{Activity, Child, Code, Control, Edge, Expr, IDLE, Op, entry};
use crate::value::{Slot, Values};
use bracetree_compiler::ir::Halting;
use bracetree_runtime::engine::{self, Deferred, Patient, Probe, Request, controls, rules};
use bracetree_runtime::{Children, Random, Status};
use std::marker::PhantomData;

/// What a built-in control node is to do on this tick, once its ports are read.
enum Plan {
    Parallel(u32, u32),
    ParallelAll(u32),
    ParallelWithSkips((u32, bool), u32),
    ParallelAllWithSkips(u32),
    Pipeline,
    Nonblocking,
    Race,
    TryCatch(bool),
    InDrawnOrder(Status),
    Utility(usize),
    /// With its margin, and whether it falls through. Its scores are in its words.
    ScoredUtility(f64, bool),
    Finally,
    Reactive(Status),
    WhileDoElse,
}

/// The host's random source.
struct Chance<'a, V, E: ?Sized>(&'a mut E, PhantomData<V>);

impl<V: Host<E>, E: ?Sized> Random for Chance<'_, V, E> {
    fn next_u32(&mut self) -> u32 {
        V::random(self.0)
    }
}

impl<V: Values, P: Probe> Region<'_, V, P> {
    /// An activity's own words, and its children.
    #[inline]
    pub(super) fn children<'s, E: ?Sized>(
        &'s mut self,
        activity: &'s Activity,
    ) -> (&'s mut [u32], impl Children<E> + use<'s, V, P, E>)
    where
        V: Host<E>,
    {
        let (own, words) = self.words.split_at_mut(activity.words.end as usize);
        let (code, slots, probe) = (self.code, &mut *self.slots, &mut *self.probe);
        let children = engine::children(
            activity.children.len(),
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |index: usize, request, env: &mut E| {
                serve(code, slots, words, probe, &activity.children[index], request, env)
            },
        );
        (&mut own[activity.words.start as usize..], children)
    }

    /// The same, for a node that must start nothing while a child is stopping. Its own words leave out their standing.
    #[inline]
    #[expect(clippy::type_complexity, reason = "an `impl Trait` can have no alias")]
    pub(super) fn patient_children<'s, E: ?Sized>(
        &'s mut self,
        activity: &'s Activity,
    ) -> (&'s mut [u32], Patient<'s, impl FnMut(usize, Request, &mut E) -> Status + use<'s, V, P, E>>)
    where
        V: Host<E>,
    {
        let (count, waits) = (activity.children.len(), activity.waits_for_children);
        if waits {
            self.survey(activity);
        }
        let (own, words) = self.words.split_at_mut(activity.words.end as usize);
        let (own, standing) = own.split_at_mut(own.len() - if waits { count + 1 } else { 0 });
        let (code, slots, probe) = (self.code, &mut *self.slots, &mut *self.probe);
        let serve = move |index: usize, request, env: &mut E| {
            serve(code, slots, words, probe, &activity.children[index], request, env)
        };
        (&mut own[activity.words.start as usize..], Patient::new(count, standing, serve))
    }

    /// The commonest nodes that have no ports to read get copies of their own, in which the plan is known.
    #[inline(always)]
    pub(super) fn run_control<E: ?Sized>(&mut self, op: &Op, activity: &Activity, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        if let Some(&Control::FixedParallel(successes, failures)) = activity.control.as_deref() {
            self.run_known(op, activity, move || Plan::Parallel(successes, failures), env)
        } else if let Some(Control::Finally) = activity.control.as_deref() {
            self.run_known(op, activity, || Plan::Finally, env)
        } else {
            self.run_any(op, activity, env)
        }
    }

    #[inline(never)]
    fn run_known<E: ?Sized>(
        &mut self,
        op: &Op,
        activity: &Activity,
        plan: impl FnOnce() -> Plan,
        env: &mut E,
    ) -> Edge
    where
        V: Host<E>,
    {
        self.begin(op, activity);
        self.run_plan(op, activity, plan(), env)
    }

    #[inline(never)]
    fn run_any<E: ?Sized>(&mut self, op: &Op, activity: &Activity, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        match self.plan(op, activity, env) {
            Ok(plan) => self.run_plan(op, activity, plan, env),
            Err(fault) => self.fail(op, Some(fault), env),
        }
    }

    /// Clears the words of an activity that starts, and gives whether it does.
    #[inline(always)]
    fn begin(&mut self, op: &Op, activity: &Activity) -> bool {
        let starts = !self.is_resuming(op);
        if starts {
            self.words[activity.words.start as usize..activity.words.end as usize].fill(0);
        }
        starts
    }

    #[inline(always)]
    fn run_plan<E: ?Sized>(&mut self, op: &Op, activity: &Activity, plan: Plan, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        let mut deferred = Deferred::new((&mut *self, &mut *env), |(region, env)| region.rescue(op, env));
        let status = {
            let (region, env) = deferred.parts();
            let status = if activity.waits_for_children {
                region.follow_patiently(plan, activity, env)
            } else {
                let (words, mut children) = region.children(activity);
                follow(&plan, words, &mut children, env)
            };
            region.conclude(op, activity, status, env)
        };
        deferred.cancel();
        match status {
            Status::Success => self.end(op, op.yes),
            Status::Failure => self.end(op, op.no),
            Status::Running => {
                self.suspend(op, env);
                Edge::RUNNING
            }
        }
    }

    #[inline]
    fn plan<E: ?Sized>(&mut self, op: &Op, activity: &Activity, env: &mut E) -> Result<Plan, Fault>
    where
        V: Host<E>,
    {
        let starts = self.begin(op, activity);
        let reader = Reader { code: self.code, slots: self.slots, ask: () };
        let words = &mut self.words[activity.words.start as usize..activity.words.end as usize];
        let count = activity.children.len();
        let threshold = |expr| Ok::<_, Fault>(rules::threshold(reader.count(expr)?, count as u32)?);
        let besides_helpers = |expr| {
            Ok::<_, Fault>(rules::signed_threshold(
                reader.count(expr)?,
                (count - controls::SKIP_HELPERS) as u32,
            )?)
        };
        let rating = |expr: &Expr| reader.with(expr, |value| value.rating());
        Ok(match activity.control.as_deref() {
            Some(&Control::FixedParallel(successes, failures)) => Plan::Parallel(successes, failures),
            Some(Control::Parallel(successes, failures)) => {
                Plan::Parallel(threshold(successes)?, threshold(failures)?)
            }
            Some(Control::ParallelAll(failures)) => Plan::ParallelAll(threshold(failures)?),
            Some(Control::ParallelWithSkips(successes, failures)) => {
                Plan::ParallelWithSkips(besides_helpers(successes)?, besides_helpers(failures)?.0)
            }
            Some(Control::ParallelAllWithSkips(failures)) => {
                Plan::ParallelAllWithSkips(besides_helpers(failures)?.0)
            }
            Some(Control::Pipeline) => Plan::Pipeline,
            Some(Control::Nonblocking) => Plan::Nonblocking,
            Some(Control::Race) | None => Plan::Race,
            Some(Control::TryCatch(catches)) => Plan::TryCatch(reader.truth(catches)?),
            Some(Control::Random { is_sequence, weights }) => {
                let chance = &mut Chance::<V, E>(env, PhantomData);
                if starts && weights.is_empty() {
                    controls::shuffle(words, chance);
                } else if starts {
                    weights.iter().try_for_each(|weight| rating(weight).map(drop))?;
                    controls::draw(words, |child| rating(&weights[child]).unwrap_or(0.0), chance);
                }
                Plan::InDrawnOrder(Status::from(*is_sequence))
            }
            Some(Control::Utility(margin, scores)) => {
                let mut first_fault = None;
                let chosen = controls::choose(words, count, rating(margin)?, |child| {
                    rating(&scores[child])
                        .inspect_err(|fault| first_fault = first_fault.or(Some(*fault)))
                        .unwrap_or(0.0)
                });
                first_fault.map_or(Ok(Plan::Utility(chosen)), Err)?
            }
            Some(Control::ScoredUtility(margin, falls_through, scores)) => {
                let plan = Plan::ScoredUtility(rating(margin)?, reader.truth(falls_through)?);
                for (score, room) in
                    scores.iter().zip(words[activity.progress_words as usize..].as_chunks_mut().0)
                {
                    let bits = rating(score)?.to_bits();
                    *room = [bits as u32, (bits >> 32) as u32];
                }
                plan
            }
            Some(Control::Finally) => Plan::Finally,
            Some(Control::Reactive { is_sequence }) => Plan::Reactive(Status::from(*is_sequence)),
            Some(Control::WhileDoElse) => Plan::WhileDoElse,
        })
    }

    #[inline(never)]
    fn follow_patiently<E: ?Sized>(&mut self, plan: Plan, activity: &Activity, env: &mut E) -> Status
    where
        V: Host<E>,
    {
        let (words, mut children) = self.patient_children(activity);
        follow(&plan, words, &mut children, env)
    }

    pub(super) fn halt_activity<E: ?Sized>(&mut self, op: &Op, env: &mut E)
    where
        V: Host<E>,
    {
        let activity = op.activity();
        for step in activity.halting {
            match step {
                Halting::Children => self.children(activity).1.halt_all(env),
                Halting::Catch => {
                    let (words, mut children) = self.children(activity);
                    controls::try_catch_halted(words, &mut children, env);
                }
                Halting::Tell => V::halt(op.callee.place(), Kept::new(self.slots, op), env),
            }
        }
        self.drop_state(op);
    }
}

#[inline(always)]
fn follow<E: ?Sized>(plan: &Plan, words: &mut [u32], children: &mut impl Children<E>, env: &mut E) -> Status {
    match *plan {
        Plan::Parallel(successes, failures) => controls::parallel(words, successes, failures, children, env),
        Plan::ParallelAll(failures) => controls::parallel_all(words, failures, children, env),
        Plan::ParallelWithSkips(successes, failures) => {
            controls::parallel_with_skips(words, successes, failures, children, env)
        }
        Plan::ParallelAllWithSkips(failures) => {
            controls::parallel_all_with_skips(words, failures, children, env)
        }
        Plan::Pipeline => controls::pipeline(words, children, env),
        Plan::Nonblocking => controls::nonblocking(words, children, env),
        Plan::Race => controls::race(words, children, env),
        Plan::TryCatch(catches) => controls::try_catch(words, catches, children, env),
        Plan::InDrawnOrder(goes_on) => controls::in_drawn_order(words, goes_on, children, env),
        Plan::Utility(chosen) => controls::utility(words, chosen, children, env),
        Plan::ScoredUtility(margin, falls_through) => {
            let (words, scores) = words.split_at_mut(words.len() - 2 * children.len());
            let score = |child: usize| {
                f64::from_bits(u64::from(scores[2 * child + 1]) << 32 | u64::from(scores[2 * child]))
            };
            controls::scored_utility(words, margin, falls_through, score, children, env)
        }
        Plan::Finally => controls::finally(words, children, env),
        Plan::Reactive(goes_on) => controls::reactive(words, goes_on, children, env),
        Plan::WhileDoElse => controls::while_do_else(words, children, env),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn serve<V: Host<E>, E: ?Sized, P: Probe>(
    code: &Code,
    slots: &mut [Slot<V>],
    words: &mut [u32],
    probe: &mut P,
    child: &Child,
    request: Request,
    env: &mut E,
) -> Status {
    let Some((running, words)) = words[child.at as usize..].split_first_mut() else { return Status::Failure };
    let point = *running;
    let mut region = Region { code, slots, words, running, probe };
    match request {
        Request::Tick => {
            let start = if P::LISTENS { child.start } else { child.shortcut };
            region.run_apart(if point == IDLE { start } else { entry::<P>(&code.points, point) }, env)
        }
        Request::Halt => {
            if point != IDLE {
                region.halt(0, env);
            }
            Status::Failure
        }
        Request::Stop(order) => region.stop(order, env),
    }
}
