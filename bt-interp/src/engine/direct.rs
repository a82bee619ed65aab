//! The ops that the host does straight from slot to slot.

use super::call::read;
use super::rich::UNFIT;
use super::{Call, Outcome, Region};
use crate::code::{Action, Address, Check, Code, Edge, Op, Touched};
use crate::value::{Slot, Stored, Values};
use bracetree_runtime::engine::Probe;

/// What the host's code is given for such an op. It has no probe, so that code is not generic over one.
pub struct Slots<'a, V> {
    code: &'a Code,
    slots: &'a mut [Slot<V>],
    op: &'a Op,
}

impl<'a, V: Values, P: Probe> Call<'a, '_, V, P> {
    /// The slots of an op that is no node.
    #[inline(always)]
    pub fn into_slots(self) -> Slots<'a, V> {
        Slots { code: self.region.code, slots: self.region.slots, op: self.op }
    }
}

impl<V: Values> Slots<'_, V> {
    /// An operand, unless it is unset.
    #[inline(always)]
    pub fn get<T: Stored<V>>(&self, port: usize) -> Option<&T> {
        read(self.code, self.slots, *self.op.ports.get(port)?)
    }

    /// Keeps the result of an operation.
    #[inline(always)]
    pub fn give<T: Stored<V>>(self, result: T) -> Option<Outcome> {
        self.slots.get_mut(self.op.state as usize)?.put(result);
        Some(Outcome::Wrote)
    }

    /// The value that is taken apart, unless it is unset.
    #[inline(always)]
    pub fn whole<T: Stored<V>>(&self) -> Option<&T> {
        T::get(self.slots.get(self.op.state as usize)?)
    }

    /// A copy of one of its fields, if a variable is to get it.
    #[inline(always)]
    pub fn copy<T>(&self, port: usize, copy: impl FnOnce() -> Option<T>) -> Option<T> {
        self.op.ports.get(port).filter(|&&at| at != Address::UNBOUND).and_then(|_| copy())
    }

    /// Gives that variable the copy.
    #[inline(always)]
    pub fn bind<T: Stored<V>>(&mut self, port: usize, copy: Option<T>) {
        if let Some(copy) = copy
            && let Some(slot) = self.op.ports.get(port).and_then(|at| self.slots.get_mut(at.slot()))
        {
            slot.put(copy);
        }
    }
}

impl<V: Values, P: Probe> Region<'_, V, P> {
    #[inline(always)]
    pub(super) fn tell_of_writes(&mut self, op: &Op) {
        if (P::LISTENS || P::SLEEPS)
            && let Action::Direct(check) = &op.action
        {
            check.test.writes.iter().for_each(|&variable| self.tell_of_write(check.node, variable));
        }
    }

    /// Tells which operand is unset.
    #[cold]
    pub(super) fn refuse_direct(&mut self, check: &Check<Touched>) -> Edge {
        let unset = check.test.reads.iter().find_map(|&operand| self.reader().require(operand).err());
        self.probe.fault(check.node, unset.unwrap_or(UNFIT).cause(self.code));
        check.fault
    }
}
