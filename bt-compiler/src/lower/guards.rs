//! Faults beneath a `select`'s guard, which are neither true nor false.
//!
//! Within a region a fault is an exit of its own. A region itself has only two, so one beneath a guard sets a flag
//! and fails. Its siblings then fail untried, and the node that runs them leaves by its own exit for faults.

use super::builder::OUT;
use super::flags::Flag;
use super::{Exits, Lowerer};
use crate::ir::Edge;

pub(super) const FAULTED: &str = "faulted";

impl Lowerer<'_> {
    /// A flag for a node that runs regions, if these exits are beneath a guard.
    pub(super) fn faulted(&mut self, node: u32, exits: &Exits) -> Option<Flag> {
        exits.fault.map(|_| self.flag(node, FAULTED))
    }

    /// The exits of the whole of the open region.
    pub(super) fn region_exits(&mut self, faulted: Option<Flag>, skipped: Option<Flag>) -> Exits {
        let fault = faulted.map(|flag| self.set_flag(flag, true, OUT.failure));
        Exits { fault, skip: skipped.map_or(OUT.skip, |flag| self.set_flag(flag, true, OUT.skip)), ..OUT }
    }

    /// Fails a region, in place of `start`, once another of the same node has met a fault.
    pub(super) fn unless_faulted(&mut self, faulted: Option<Flag>, start: Edge) -> Edge {
        faulted.map_or(start, |flag| self.if_flag(flag, OUT.failure, start))
    }
}
