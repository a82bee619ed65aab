//! What the host's code is given to call one of the user's nodes.
//!
//! A port is named by its place in the node's declaration, a constant that the optimiser folds.

use super::{Host, Reader, Region};
use crate::code::{Address, Argument, Child, Code, IDLE, Op, Operand, Source};
use crate::value::{Lent, Shown, Slot, Stored, Values};
use bracetree_runtime::engine::{self, Deferred, Patient, Probe, Request};
use bracetree_runtime::{Status, Value};

#[inline]
fn address(op: &Op, port: usize) -> Address {
    op.ports.get(port).copied().unwrap_or_else(|| op.activity().arguments[port].operand.at)
}

/// One tick of one node.
pub struct Call<'a, 'r, V, P> {
    pub(super) region: &'a mut Region<'r, V, P>,
    pub(super) op: &'r Op,
}

impl<'a, 'r, V: Values, P: Probe> Call<'a, 'r, V, P> {
    #[inline(always)]
    pub(super) fn new(region: &'a mut Region<'r, V, P>, op: &'r Op) -> Self {
        Call { region, op }
    }

    #[inline]
    pub(crate) fn variable(&mut self, port: usize) -> Option<&mut Slot<V>> {
        self.region.slots.get_mut(address(self.op, port).slot())
    }

    /// The node's inputs.
    #[inline]
    pub fn inputs(&self) -> Inputs<'_, V> {
        Inputs { code: self.region.code, slots: self.region.slots, op: self.op }
    }

    /// The node's inputs and its state.
    #[inline]
    pub fn with_state<S: Stored<V> + Default>(&mut self) -> (Inputs<'_, V>, Lazy<'_, V, S>) {
        let (slots, state) = lend(self.region.slots, self.op.state);
        (Inputs { code: self.region.code, slots, op: self.op }, Lazy::new(state))
    }

    /// The node's inputs and its memory.
    #[inline]
    pub fn with_memory<M: Stored<V> + Default>(&mut self) -> (Inputs<'_, V>, Lazy<'_, V, M>) {
        let (slots, memory) = lend(self.region.slots, self.op.memory);
        (Inputs { code: self.region.code, slots, op: self.op }, Lazy::new(memory))
    }

    /// The node's inputs, its state and its memory.
    #[inline]
    pub fn with_both<S, M>(&mut self) -> (Inputs<'_, V>, Lazy<'_, V, S>, Lazy<'_, V, M>) {
        let (rest, memory) = lend(self.region.slots, self.op.memory);
        let (slots, state) = lend(rest, self.op.state);
        (Inputs { code: self.region.code, slots, op: self.op }, Lazy::new(state), Lazy::new(memory))
    }

    /// Moves the value of an `inout` port out of its variable, until [`Call::write`] puts it back.
    #[inline]
    pub fn take<T: Stored<V>>(&mut self, port: usize) -> Option<T> {
        self.variable(port)?.take_value()
    }

    /// Writes the variable of a port, if there is a value and the port is bound.
    #[inline]
    pub fn write<T: Stored<V>>(&mut self, port: usize, value: Option<T>) {
        if let Some(value) = value
            && let Some(slot) = self.variable(port)
        {
            slot.put(value);
            self.tell_of_write(port);
        }
    }

    /// Puts back what [`Call::take`] has moved out, after a panic.
    pub fn put_back<T: Stored<V>>(&mut self, port: usize, value: Option<T>) {
        if let Some((value, slot)) = value.zip(self.variable(port)) {
            slot.put(value);
        }
    }

    /// Leaves the agent fit to be halted, after a panic in this call.
    #[inline]
    pub fn rescue<E: ?Sized>(&mut self, env: &mut E)
    where
        V: Host<E>,
    {
        self.region.rescue(self.op, env);
    }

    #[inline]
    pub(crate) fn tell_of_write(&mut self, port: usize) {
        if P::LISTENS || P::SLEEPS {
            self.region.tell_of_write(self.op.activity().node, self.arguments()[port].operand);
        }
    }

    /// What a node that sleeps is given.
    #[inline]
    pub fn wake(&self) -> P::Wake {
        self.region.probe.wake(if P::SLEEPS { self.node() } else { 0 })
    }

    /// Tells the probe of the node's `Err`.
    #[inline]
    pub fn tell_of_error(&mut self, error: Value<'_>) {
        engine::tell_of_error(self.region.probe, self.op.activity().node, error);
    }

    /// Drops the state of a node that has ended.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn settle<S: Stored<V>>(&mut self, status: Status) {
        if !status.is_running() {
            self.region.slots[self.op.state as usize].drop_value::<S>();
        }
    }

    /// A clone of an input of a node whose children will need the slots. A literal needs none.
    pub fn cloned(&self, port: usize) -> Cloned<'r, V> {
        let (code, operand) = (self.region.code, self.arguments()[port].operand);
        if operand.at.slot() >= self.region.slots.len() {
            return Cloned { code, value: [Slot::UNSET], operand };
        }
        let value = self.region.reader().make(&Source::Copy(operand), operand.ty).unwrap_or(Slot::UNSET);
        Cloned { code, value: [value], operand: Operand { at: Address::of_slot(0), ..operand } }
    }

    /// The same for one of the host's types, on the stack. A literal of one has a slot.
    pub fn cloned_as<T: Stored<V>>(
        &self,
        port: usize,
        clone: impl FnOnce(Lent<'_, T>) -> Option<T>,
    ) -> Option<T> {
        clone(Lent::Shared(self.inputs().get(port)?))
    }

    /// Moves out the state of a node whose children will need the slots.
    pub fn take_state<S: Stored<V> + Default>(&mut self) -> S {
        self.region.slots[self.op.state as usize].take_value().unwrap_or_default()
    }

    /// Puts back the node's state.
    pub fn return_state<S: Stored<V>>(&mut self, state: S) {
        self.region.slots[self.op.state as usize].put(state);
    }

    /// Moves out the memory of a node whose children will need the slots.
    pub fn take_memory<M: Stored<V> + Default>(&mut self) -> M {
        self.region.slots[self.op.memory as usize].take_value().unwrap_or_default()
    }

    /// Puts back the node's memory.
    pub fn return_memory<M: Stored<V>>(&mut self, memory: M) {
        self.region.slots[self.op.memory as usize].put(memory);
    }

    /// The node's children. It is called once a tick.
    pub fn children<E: ?Sized>(&mut self) -> Patient<'_, impl FnMut(usize, Request, &mut E) -> Status>
    where
        V: Host<E>,
    {
        self.region.patient_children(self.op.activity()).1
    }

    /// The result of a node with children whose method gave `status`. If that ends it, they are halted and its
    /// state is dropped.
    pub fn settle_children<E: ?Sized>(&mut self, status: Status, env: &mut E) -> Status
    where
        V: Host<E>,
    {
        let op = self.op;
        let mut deferred = Deferred::new((&mut *self.region, env), |(region, env)| region.rescue(op, env));
        let (region, env) = deferred.parts();
        let status = region.conclude(op, op.activity(), status, env);
        deferred.cancel();
        if !status.is_running() {
            self.region.drop_state(op);
        }
        status
    }

    pub(crate) fn node(&self) -> u32 {
        self.op.activity().node
    }

    pub(crate) fn is_resuming(&self) -> bool {
        self.region.is_resuming(self.op)
    }

    pub(crate) fn arguments(&self) -> &'r [Argument] {
        &self.op.activity().arguments
    }

    /// The first child that is running, or else the first of all.
    pub(crate) fn running_child(&self) -> usize {
        let activity = self.op.activity();
        let is_running = |child: &Child| self.region.words[(activity.words.end + child.at) as usize] != IDLE;
        activity.children.iter().position(is_running).unwrap_or(0)
    }
}

/// The slots before a state's or a memory's, among which are all the variables, and that slot.
#[inline]
fn lend<V>(slots: &mut [Slot<V>], at: u32) -> (&mut [Slot<V>], &mut Slot<V>) {
    match &mut slots[..=at as usize] {
        [before @ .., lent] => (before, lent),
        [] => unreachable!("the range holds `at`"),
    }
}

/// A state or a memory that is not made until every input has been read.
pub struct Lazy<'a, V, T>(&'a mut Slot<V>, std::marker::PhantomData<T>);

impl<'a, V, T> Lazy<'a, V, T> {
    #[inline]
    fn new(slot: &'a mut Slot<V>) -> Self {
        Lazy(slot, std::marker::PhantomData)
    }

    /// The value.
    #[inline]
    pub fn get(self) -> &'a mut T
    where
        T: Stored<V> + Default,
    {
        if T::get(self.0).is_none() {
            self.0.put(T::default());
        }
        T::get_mut(self.0).expect("the slot has just been filled")
    }
}

/// A clone of a value of any type.
pub struct Cloned<'a, V> {
    code: &'a Code,
    value: [Slot<V>; 1],
    operand: Operand,
}

impl<V: Values> Cloned<'_, V> {
    /// The value, unless it is unset or left out.
    pub fn get<T: Stored<V>>(&self) -> Option<&T> {
        read(self.code, &self.value, self.operand.at)
    }

    /// The value, whatever its type.
    pub fn shown(&self) -> Option<Shown<'_>> {
        Reader { code: self.code, slots: &self.value, ask: () }.show_if_set(self.operand)
    }
}

#[inline]
pub(super) fn read<'a, V, T: Stored<V>>(code: &'a Code, slots: &'a [Slot<V>], at: Address) -> Option<&'a T> {
    match slots.get(at.slot()) {
        Some(slot) => T::get(slot),
        None => T::literal(code.literals.get(at.literal())?),
    }
}

/// The inputs of one node.
pub struct Inputs<'a, V> {
    pub(super) code: &'a Code,
    pub(super) slots: &'a [Slot<V>],
    pub(super) op: &'a Op,
}

impl<'a, V: Values> Inputs<'a, V> {
    /// The value on a port, unless it is unset or left out.
    #[inline]
    pub fn get<T: Stored<V>>(&self, port: usize) -> Option<&'a T> {
        read(self.code, self.slots, address(self.op, port))
    }

    /// The value on a port of any type.
    pub fn shown(&self, port: usize) -> Option<Shown<'a>> {
        let operand = self.op.activity().arguments[port].operand;
        Reader { code: self.code, slots: self.slots, ask: () }.show_if_set(operand)
    }
}

/// What a node that is being halted keeps.
pub struct Kept<'a, V> {
    slots: &'a mut [Slot<V>],
    op: &'a Op,
}

impl<'a, V> Kept<'a, V> {
    pub(super) fn new(slots: &'a mut [Slot<V>], op: &'a Op) -> Self {
        Kept { slots, op }
    }

    pub(crate) fn node(&self) -> u32 {
        self.op.activity().node
    }

    /// Its state.
    pub fn state<S: Stored<V> + Default>(self) -> &'a mut S {
        Lazy::new(lend(self.slots, self.op.state).1).get()
    }

    /// Its memory.
    pub fn memory<M: Stored<V> + Default>(self) -> &'a mut M {
        Lazy::new(lend(self.slots, self.op.memory).1).get()
    }

    /// Its state and its memory.
    pub fn both<S: Stored<V> + Default, M: Stored<V> + Default>(self) -> (&'a mut S, &'a mut M) {
        let (rest, memory) = lend(self.slots, self.op.memory);
        (Lazy::new(lend(rest, self.op.state).1).get(), Lazy::new(memory).get())
    }
}
