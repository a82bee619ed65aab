//! The progress of built-in nodes, as snapshots and edits take it.
//!
//! A snapshot holds only what does not follow from which children are running. So the words of
//! `engine::controls` are no part of the format, and are rebuilt here.

use crate::engine::controls::Progress;
use alloc::{vec, vec::Vec};

/// Where a tree is.
#[derive(Clone, Debug, Default)]
pub struct Position {
    /// The running nodes that have no running child, in rising order.
    pub innermost: Vec<u32>,
    /// The nodes that an edit has left about to start, in rising order: idle children of a control, and innermost
    /// nodes at their thresholds.
    pub starting: Vec<u32>,
}

/// What is saved of a [`Progress`].
pub(crate) enum Recorded {
    Successes(u32),
    CatchesHalt(bool),
    Order(Vec<u32>),
    BodyFailed(bool),
    Failed(Vec<u32>),
    /// The successes, and then each child that has finished.
    Finished(Vec<u32>),
}

/// The progress could not have been saved with these children running.
pub(crate) struct Impossible;

impl Progress {
    /// Calls `visit`, in rising order, with each idle child that it is about to start. Only an edit leaves any.
    #[inline]
    pub fn awaited(
        self,
        words: &[u32],
        children: usize,
        is_running: impl Fn(usize) -> bool,
        visit: impl FnMut(usize),
    ) {
        let word = |at: usize| words.get(at).map_or(usize::MAX, |&word| word as usize);
        let one = |child: usize| child..child.saturating_add(1).min(children);
        let wanted = match self {
            Progress::Parallel | Progress::Race => 0..children,
            Progress::ParallelWithSkips => 0..0,
            Progress::Reactive => 0..usize::from(!(0..children).any(&is_running)),
            Progress::TryCatch | Progress::Pipeline => one(word(0)),
            Progress::Random => one(word(word(0).saturating_add(1))),
            Progress::Utility | Progress::FallThrough => one(word(0).wrapping_sub(1)),
            Progress::Finally => one(word(0).min(1)),
        };
        let has_finished =
            |child: usize| self == Progress::Parallel && word(2 + child / 32) >> (child % 32) & 1 == 1;
        wanted.filter(|&child| !is_running(child) && !has_finished(child)).for_each(visit);
    }

    /// What is saved of its words.
    pub(crate) fn recorded(self, words: &[u32]) -> Option<Recorded> {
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
    pub(crate) fn enter(self, words: &mut [u32], running: &[bool]) -> Result<(), Impossible> {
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

/// Whether a register is the place of a child, or a number of them.
pub fn is_place(name: &str) -> bool {
    matches!(name, "index" | "next" | "failures")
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
