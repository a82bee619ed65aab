//! What an engine tells of a tick.
//!
//! Most nodes leave no trace in the lowered program, so each jump names a list of notes that says which
//! nodes start and end on the way.

use super::stop::{Order, Stop};
use crate::wake::Wake;
use crate::{Cause, Status, Value};
use core::time::Duration;

/// Is told what an engine does. Every method of `()` is empty, so an unobserved tick pays nothing.
///
/// Node ids count from the root of the shared subtree that was last entered.
pub trait Probe {
    /// Whether anyone listens.
    const LISTENS: bool;
    /// Whether it may work out when the next tick is needed.
    const SLEEPS: bool;
    /// A [`Wake`] that does not borrow the probe, which a control node's children need.
    type Wake: LendWake;

    /// The engine takes a jump with these notes.
    #[inline(always)]
    fn note(&mut self, _notes: u32) {}

    /// A resume point with this path has been halted, and its ancestors with it as far up as id `from`.
    #[inline(always)]
    fn halted(&mut self, _path: u32, _from: u32) {}

    /// A lingering point with this path, whose region's stop was `before`, has followed an order and given `status`.
    #[inline(always)]
    fn obeyed(&mut self, _path: u32, _before: Stop, _order: Order, _status: Status) {}

    /// Whether a leaf that is about to be ticked succeeds, if a debugger has forced its result.
    #[inline(always)]
    fn forced(&mut self, _leaf: u32) -> Option<bool> {
        None
    }

    /// A node wrote a variable.
    #[inline(always)]
    fn wrote(&mut self, _node: u32, _variable: &str, _value: Value<'_>) {}

    /// The same, for a probe that does not listen, where the value costs something to show.
    #[inline(always)]
    fn changed(&mut self, _node: u32) {}

    /// A node is about to fail.
    #[inline(always)]
    fn fault(&mut self, _node: u32, _cause: Cause<'_>) {}

    /// The engine enters the shared subtree that is called at this node.
    #[inline(always)]
    fn enter(&mut self, _call: u32) {}

    /// The engine leaves the shared subtree that is called at this node.
    #[inline(always)]
    fn leave(&mut self, _call: u32) {}

    /// A timer's answer will change at this time, if ever.
    #[inline(always)]
    fn timer(&mut self, _node: u32, _deadline: Option<Duration>) {}

    /// What a node that sleeps is given.
    fn wake(&self, node: u32) -> Self::Wake;
}

impl Probe for () {
    const LISTENS: bool = false;
    const SLEEPS: bool = false;
    type Wake = Wake<'static>;

    #[inline(always)]
    fn wake(&self, _: u32) -> Wake<'static> {
        Wake::default()
    }
}

/// A [`Wake`] of any lifetime.
pub trait LendWake {
    /// The same, for as long as this is borrowed.
    fn lend(&self) -> Wake<'_>;
}

impl LendWake for Wake<'_> {
    #[inline(always)]
    fn lend(&self) -> Wake<'_> {
        *self
    }
}
