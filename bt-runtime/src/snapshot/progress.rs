//! The progress of built-in nodes.
//!
//! A snapshot holds only what does not follow from which children are running. So the words of
//! `engine::controls` are no part of the format, and are rebuilt here.

use crate::engine::controls::Progress;
use crate::engine::{Phase, Plan, Stop, WHOLE};
use crate::{Node, NodeKind};
use alloc::{vec, vec::Vec};

/// What is saved of a [`Progress`].
pub(super) enum Recorded {
    Successes(u32),
    CatchesHalt(bool),
    Order(Vec<u32>),
    BodyFailed(bool),
    Failed(Vec<u32>),
    /// The successes, and then each child that has finished.
    Finished(Vec<u32>),
}

/// The progress could not have been saved with these children running.
pub(super) struct Impossible;

impl Progress {
    /// The name of its saved value.
    pub(super) fn name(self) -> Option<&'static str> {
        match self {
            Progress::Parallel => Some("successes"),
            Progress::ParallelWithSkips => Some("finished"),
            Progress::TryCatch => Some("catches_halt"),
            Progress::Random => Some("order"),
            Progress::Finally => Some("body_failed"),
            Progress::FallThrough => Some("failed"),
            Progress::Race | Progress::Reactive | Progress::Utility | Progress::Pipeline => None,
        }
    }

    /// What is saved of its words.
    pub(super) fn recorded(self, words: &[u32]) -> Option<Recorded> {
        let (first, rest) = words.split_first()?;
        Some(match self {
            Progress::Parallel => Recorded::Successes(*first),
            Progress::TryCatch => Recorded::CatchesHalt(rest != [0]),
            Progress::Random => Recorded::Order(rest.into()),
            Progress::Finally => Recorded::BodyFailed(*first == 2),
            Progress::FallThrough => Recorded::Failed(marked(rest).collect()),
            Progress::ParallelWithSkips => {
                Recorded::Finished([*first].into_iter().chain(marked(rest.get(1..)?)).collect())
            }
            Progress::Race | Progress::Reactive | Progress::Utility | Progress::Pipeline => return None,
        })
    }

    /// Fills the words that follow from which children are running.
    pub(super) fn enter(self, words: &mut [u32], running: &[bool]) -> Result<(), Impossible> {
        words.fill(0);
        match (self, words) {
            (Progress::Parallel, [_, _, finished @ ..]) if running.contains(&true) => {
                for (word, children) in finished.iter_mut().zip(running.chunks(32)) {
                    *word = children.iter().rev().fold(0, |word, &runs| word << 1 | u32::from(!runs));
                }
            }
            (Progress::ParallelWithSkips, _) => {}
            (Progress::Pipeline, [furthest]) => {
                *furthest = running.iter().rposition(|&runs| runs).ok_or(Impossible)? as u32;
            }
            (Progress::Race, _) if !running.contains(&false) => {}
            (Progress::TryCatch, [current, _]) => *current = only(running)?,
            (Progress::Random, _) => drop(only(running)?),
            (Progress::Utility | Progress::FallThrough, [child, ..]) => *child = only(running)? + 1,
            (Progress::Reactive, _) if running.contains(&true) => {}
            (Progress::Finally, [body]) => *body = only(running)?,
            _ => return Err(Impossible),
        }
        Ok(())
    }
}

impl Recorded {
    /// Fills the words that [`Progress::enter`] could not.
    pub fn restore(self, words: &mut [u32], running: &[bool]) -> Result<(), Impossible> {
        match (self, words) {
            (Recorded::Successes(saved), [successes, failures, ..]) => {
                let finished = running.iter().filter(|&&runs| !runs).count() as u32;
                (*successes, *failures) = (saved, finished.checked_sub(saved).ok_or(Impossible)?);
            }
            (Recorded::CatchesHalt(saved), [_, catches]) if !(saved && running.last() == Some(&true)) => {
                *catches = saved.into();
            }
            (Recorded::Order(saved), [place, order @ ..]) if is_order(&saved, order.len()) => {
                let child = only(running)?;
                *place = saved.iter().position(|&drawn| drawn == child).ok_or(Impossible)? as u32;
                order.copy_from_slice(&saved);
            }
            (Recorded::BodyFailed(saved), [body]) if !saved || *body == 1 => *body += u32::from(saved),
            (Recorded::Failed(saved), [_, failed @ ..]) => mark(failed, &saved, running)?,
            (Recorded::Finished(saved), [successes, failures, finished @ ..]) => {
                let (&succeeded, children) = saved.split_first().ok_or(Impossible)?;
                mark(finished, children, running)?;
                let count = marked(finished).count() as u32;
                (*successes, *failures) = (succeeded, count.checked_sub(succeeded).ok_or(Impossible)?);
            }
            _ => return Err(Impossible),
        }
        Ok(())
    }
}

/// The children whose bits are set.
fn marked(bits: &[u32]) -> impl Iterator<Item = u32> {
    (0..32 * bits.len() as u32).filter(|child| bits[*child as usize / 32] >> (child % 32) & 1 == 1)
}

/// Sets the bits of some children, none of which may be running.
fn mark(bits: &mut [u32], children: &[u32], running: &[bool]) -> Result<(), Impossible> {
    for child in children.iter().map(|&child| child as usize) {
        let word = bits.get_mut(child / 32).filter(|_| running.get(child) == Some(&false));
        *word.ok_or(Impossible)? |= 1 << (child % 32);
    }
    Ok(())
}

/// The name of the value that a node has while it stops, in place of its progress.
pub(super) const STOPPING: &str = "stopping";

/// The lowest id that was halted, the plan of the node that waits, the phase, and 1 if something has failed.
pub(super) fn saved_stop(stop: Stop) -> [u32; 4] {
    [stop.from(), stop.plan().number(), stop.phase() as u32, stop.has_failed().into()]
}

/// The stop that was saved for `node`.
pub(super) fn restored_stop(
    [from, plan, phase, failed]: [u32; 4],
    node: Node<'_>,
) -> Result<Stop, Impossible> {
    let can_wait = |above: Node<'_>| match above.kind() {
        _ if above.id() == node.id() => true,
        NodeKind::Branch => !matches!(above.title(), "if" | "IfThenElse"),
        NodeKind::Composite => above.title() == "PersistentSequence",
        kind => kind == NodeKind::Decorator && matches!(above.title(), "Timeout" | "Repeat" | "Retry"),
    };
    let mut path = core::iter::successors(Some(node), Node::parent);
    let has_issuer = from == WHOLE || path.find(|above| above.id().get() == from - 1).is_some_and(can_wait);
    let phase = Phase::numbered(phase).filter(|_| has_issuer && plan <= Stop::LAST_PLAN && failed <= 1);
    Ok(Stop::new(from, Plan::numbered(plan), phase.ok_or(Impossible)?, failed == 1))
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

/// The one child that is running.
fn only(running: &[bool]) -> Result<u32, Impossible> {
    let mut children = (0..).zip(running).filter(|(_, runs)| **runs);
    match (children.next(), children.next()) {
        (Some((child, _)), None) => Ok(child),
        _ => Err(Impossible),
    }
}

/// Whether `order` names each of so many children once.
fn is_order(order: &[u32], children: usize) -> bool {
    let mut seen = vec![false; children];
    let is_new =
        |&child: &u32| seen.get_mut(child as usize).is_some_and(|seen| !core::mem::replace(seen, true));
    order.len() == children && order.iter().all(is_new)
}
