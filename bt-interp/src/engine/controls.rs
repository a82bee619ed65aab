//! Activities that run child regions.

use super::evaluate::Fault;
use super::{Host, Kept, Reader, Region};
use crate::code::{Activity, Child, Code, Control, Edge, Expr, IDLE, Op};
use crate::value::{Slot, Values};
use bracetree_compiler::ir::Halting;
use bracetree_runtime::engine::{self, Probe, Request, controls, rules};
use bracetree_runtime::{Children, Random, Status};
use std::marker::PhantomData;

/// What a built-in control node is to do on this tick, once its ports are read.
enum Plan {
    Parallel(u32, u32),
    ParallelAll(u32),
    Race,
    TryCatch(bool),
    InDrawnOrder(Status),
    Utility(usize),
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
        let serve = move |index: usize, request, env: &mut E| {
            serve(code, slots, words, probe, &activity.children[index], request, env)
        };
        (&mut own[activity.words.start as usize..], engine::children(activity.children.len(), serve))
    }

    #[inline(never)]
    pub(super) fn run_control<E: ?Sized>(&mut self, op: &Op, activity: &Activity, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        let plan = match self.plan(op, activity, env) {
            Ok(plan) => plan,
            Err(fault) => return self.fail(op, Some(fault), env),
        };
        match self.follow(&plan, activity, env) {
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
        let starts = !self.is_resuming(op);
        let reader = Reader { code: self.code, slots: self.slots };
        let words = &mut self.words[activity.words.start as usize..activity.words.end as usize];
        if starts {
            words.fill(0);
        }
        let count = activity.children.len();
        let threshold = |expr| Ok::<_, Fault>(rules::threshold(reader.count(expr)?, count as u32)?);
        let rating = |expr: &Expr| reader.with(expr, |value| value.rating());
        Ok(match activity.control.as_deref() {
            Some(Control::Parallel(successes, failures)) => {
                Plan::Parallel(threshold(successes)?, threshold(failures)?)
            }
            Some(Control::ParallelAll(failures)) => Plan::ParallelAll(threshold(failures)?),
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
        })
    }

    #[inline]
    fn follow<E: ?Sized>(&mut self, plan: &Plan, activity: &Activity, env: &mut E) -> Status
    where
        V: Host<E>,
    {
        let (words, mut children) = self.children(activity);
        let children = &mut children;
        let status = match *plan {
            Plan::Parallel(successes, failures) => {
                controls::parallel(words, successes, failures, children, env)
            }
            Plan::ParallelAll(failures) => controls::parallel_all(words, failures, children, env),
            Plan::Race => controls::race(words, children, env),
            Plan::TryCatch(catches) => controls::try_catch(words, catches, children, env),
            Plan::InDrawnOrder(goes_on) => controls::in_drawn_order(words, goes_on, children, env),
            Plan::Utility(chosen) => controls::utility(words, chosen, children, env),
        };
        if activity.leaves_children && !status.is_running() {
            children.halt_all(env);
        }
        status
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
                Halting::Tell => {
                    if let Some(declaration) = op.callee.declaration() {
                        V::halt(declaration, Kept::new(self.slots, op), env);
                    }
                }
            }
        }
        if activity.has_state {
            self.slots[op.state as usize] = Slot::UNSET;
        }
    }
}

#[inline]
fn serve<V: Host<E>, E: ?Sized, P: Probe>(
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
            region.run_apart(if point == IDLE { child.start } else { code.points[point as usize].entry }, env)
        }
        Request::Halt => {
            if point != IDLE {
                region.halt(0, env);
            }
            Status::Failure
        }
    }
}
