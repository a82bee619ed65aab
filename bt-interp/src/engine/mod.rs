//! Runs [`Code`].

mod actions;
mod asking;
mod audience;
mod call;
mod controls;
mod debugger;
mod direct;
mod evaluate;
mod fields;
mod machine;
mod rich;
mod stop;

use crate::code::{Code, Edge, IDLE, Op};
use crate::value::{Operands, Slot, Val, Values};
use bracetree_runtime::engine::Probe;
use bracetree_runtime::{Status, Wake};
use std::time::Duration;

pub use audience::Audience;
pub use call::{Call, Cloned, Inputs, Kept, Lazy};
pub use direct::Slots;
pub(crate) use evaluate::Reader;
pub use fields::Taken;
pub(crate) use machine::{Machine, debug};

/// Calls the user's nodes in an environment of type `E`.
pub trait Host<E: ?Sized>: Values {
    /// Ticks the node with this declaration, or does one of [`Values::DIRECT`]. Past those it gives
    /// [`Outcome::BuiltIn`], so that one jump does for all.
    fn call<P: Probe>(callee: u32, call: Call<'_, '_, Self, P>, env: &mut E) -> Outcome;

    /// The same, where a port is bound to a field.
    fn call_lending<P: Probe>(_callee: u32, _call: Call<'_, '_, Self, P>, _env: &mut E) -> Outcome {
        Outcome::Unset
    }

    /// Does a declared operation, which may be a query.
    fn ask<'a>(operation: u32, operands: Operands<'_, 'a, Self>, _env: &'a E) -> Option<Val<'a, Self>> {
        Self::apply(operation, operands)
    }

    /// [`Values::part`], which a simulation can only do with its model.
    fn ask_part<'a>(
        variant: u32,
        field: Option<usize>,
        of: Val<'a, Self>,
        _env: &E,
    ) -> Option<Val<'a, Self>> {
        Self::part(variant, field, of)
    }

    /// Tells a running node of its halt.
    fn halt(callee: u32, kept: Kept<'_, Self>, env: &mut E);

    /// Gives a halted node that winds down its step.
    fn wind_down(callee: u32, kept: Kept<'_, Self>, wake: Wake<'_>, env: &mut E) -> Status;

    /// The time. A tree that would ask is refused unless the host has a clock.
    fn now(_env: &E) -> Duration {
        Duration::ZERO
    }

    /// A random number. A tree that would ask is refused unless the host has a source.
    fn random(_env: &mut E) -> u32 {
        0
    }
}

/// What came of [`Host::call`].
#[derive(Clone, Copy)]
pub enum Outcome {
    /// A node that cannot run succeeded.
    Yes,
    /// A node that cannot run failed.
    No,
    /// A node that can run succeeded.
    Success,
    /// A node that can run failed.
    Failure,
    /// The node gave an `Err`, which beneath a guard is a fault.
    Erred,
    /// The node is running.
    Running,
    /// A direct op has written its results.
    Wrote,
    /// An input is unset, and nothing was called.
    Unset,
    /// The op is the engine's.
    BuiltIn,
}

impl Outcome {
    /// The result of a node that cannot run.
    #[inline(always)]
    pub fn answer(succeeded: bool) -> Outcome {
        if succeeded { Outcome::Yes } else { Outcome::No }
    }

    /// The result of a node that can run.
    #[inline(always)]
    pub fn status(status: Status) -> Outcome {
        match status {
            Status::Success => Outcome::Success,
            Status::Failure => Outcome::Failure,
            Status::Running => Outcome::Running,
        }
    }
}

/// One region of one agent, for the length of a tick or a halt.
struct Region<'a, V, P> {
    code: &'a Code,
    slots: &'a mut [Slot<V>],
    words: &'a mut [u32],
    running: &'a mut u32,
    probe: &'a mut P,
}

impl<V: Values, P: Probe> Region<'_, V, P> {
    #[inline(always)]
    fn reader(&self) -> Reader<'_, V> {
        Reader { code: self.code, slots: self.slots, ask: () }
    }

    #[inline(always)]
    fn reborrow(&mut self) -> Region<'_, V, P> {
        Region {
            code: self.code,
            slots: self.slots,
            words: self.words,
            running: self.running,
            probe: self.probe,
        }
    }

    /// The one loop that ticks. The host's `match` on the callee is inlined here, so that a leaf costs one
    /// indirect jump.
    #[inline(always)]
    fn run<E: ?Sized>(&mut self, mut edge: Edge, env: &mut E) -> Status
    where
        V: Host<E>,
    {
        let ops = &*self.code.ops;
        loop {
            self.probe.note(edge.notes);
            let Some(op) = ops.get(edge.to.index()) else { return edge.to.status() };
            if P::LISTENS
                && let Some(forced) = self.force(op, env)
            {
                edge = forced;
                continue;
            }
            edge = match V::call(op.callee.place(), Call::new(self, op), env) {
                Outcome::Yes => op.yes,
                Outcome::No => op.no,
                Outcome::Success => self.end(op, op.yes),
                Outcome::Failure => self.end(op, op.no),
                Outcome::Erred => self.end(op, op.activity().fault),
                Outcome::Running => {
                    self.suspend(op, env);
                    return Status::Running;
                }
                Outcome::Wrote => {
                    self.tell_of_writes(op);
                    op.yes
                }
                Outcome::Unset => self.refuse(op, env),
                Outcome::BuiltIn => self.built_in(op, env),
            };
        }
    }

    /// The copy of the loop that child regions and observed ticks share.
    #[inline(never)]
    fn run_apart<E: ?Sized>(&mut self, edge: Edge, env: &mut E) -> Status
    where
        V: Host<E>,
    {
        self.run(edge, env)
    }

    #[inline(always)]
    fn is_resuming(&self, op: &Op) -> bool {
        *self.running == op.point && op.point != IDLE
    }

    #[inline(always)]
    fn end(&mut self, op: &Op, edge: Edge) -> Edge {
        if *self.running == op.point {
            *self.running = IDLE;
        }
        edge
    }

    #[inline(always)]
    fn suspend<E: ?Sized>(&mut self, op: &Op, env: &mut E)
    where
        V: Host<E>,
    {
        let [before, after] =
            if P::LISTENS || P::SLEEPS { self.code.points[op.point as usize].notes } else { [0; 2] };
        self.probe.note(before);
        if *self.running != op.point {
            if *self.running != IDLE {
                let from = self.code.points[op.point as usize].node + 1;
                self.halt(from, env);
            }
            *self.running = op.point;
        }
        self.probe.note(after);
    }

    /// Halts what is running, and tells of the nodes from id `from` on.
    #[inline(never)]
    fn halt<E: ?Sized>(&mut self, from: u32, env: &mut E)
    where
        V: Host<E>,
    {
        if *self.running == IDLE {
            return;
        }
        let point = &self.code.points[*self.running as usize];
        if let Some(op) = point.op {
            self.halt_activity(&self.code.ops[op as usize], env);
        }
        *self.running = IDLE;
        self.probe.halted(point.path, from);
    }
}
