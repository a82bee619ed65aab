//! Stops and counts as they are saved, and which of them a node can have.

use crate::engine::progress::Impossible;
use crate::engine::{Phase, Plan, Stop, WHOLE};
use crate::{Node, NodeKind};

/// The name of the value that a node has while it stops, in place of its progress.
pub(super) const STOPPING: &str = "stopping";

/// The lowest id that was halted, the plan of the node that waits, the phase, and 1 if something has failed.
pub(super) fn saved_stop(stop: Stop) -> [u32; 4] {
    [stop.from(), stop.plan().number(), stop.phase() as u32, stop.has_failed().into()]
}

/// The stop that was saved so, if any is.
pub(super) fn read_stop([from, plan, phase, failed]: [u32; 4]) -> Option<Stop> {
    let phase = Phase::numbered(phase).filter(|_| plan <= Stop::LAST_PLAN && failed <= 1)?;
    Some(Stop::new(from, Plan::numbered(plan), phase, failed == 1))
}

/// The stop that was saved for `node`.
pub(super) fn restored_stop(saved: [u32; 4], node: Node<'_>) -> Result<Stop, Impossible> {
    let from = saved[0];
    let can_wait = |above: Node<'_>| match above.kind() {
        _ if above.id() == node.id() => true,
        NodeKind::Branch => !matches!(above.title(), "if" | "IfThenElse"),
        NodeKind::Composite => above.title() == "PersistentSequence",
        kind => kind == NodeKind::Decorator && matches!(above.title(), "Timeout" | "Repeat" | "Retry"),
    };
    let mut path = core::iter::successors(Some(node), Node::parent);
    let has_issuer = from == WHOLE || path.find(|above| above.id().get() == from - 1).is_some_and(can_wait);
    read_stop(saved).filter(|_| has_issuer).ok_or(Impossible)
}

/// Checks a register that is a count. Most can hold any number.
pub(super) fn check_count(name: &str, count: u32, running: &[bool]) -> Result<(), Impossible> {
    let current = running.iter().position(|&runs| runs);
    let is_possible = match name {
        "index" => current.map_or((count as usize) < running.len(), |child| child == count as usize),
        "next" => count == 0 || current.is_none() && (count as usize) < running.len(),
        "failures" => (count as usize) < running.len(),
        "result" => count <= if current.is_some() { 0 } else { 2 },
        _ => true,
    };
    if is_possible { Ok(()) } else { Err(Impossible) }
}
