//! The progress of built-in nodes.
//!
//! A snapshot holds only what does not follow from which children are running. So the words of
//! `engine::controls` are no part of the format, and are rebuilt here.

use crate::engine::controls::Progress;
use alloc::{vec, vec::Vec};

/// What is saved of a [`Progress`].
pub(super) enum Recorded {
    Successes(u32),
    CatchesHalt(bool),
    Order(Vec<u32>),
}

/// The progress could not have been saved with these children running.
pub(super) struct Impossible;

impl Progress {
    /// The name of its saved value.
    pub(super) fn name(self) -> Option<&'static str> {
        match self {
            Progress::Parallel => Some("successes"),
            Progress::TryCatch => Some("catches_halt"),
            Progress::Random => Some("order"),
            Progress::Race | Progress::Utility => None,
        }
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
            (Progress::Race, _) if !running.contains(&false) => {}
            (Progress::TryCatch, [current, _]) => *current = only(running)?,
            (Progress::Random, _) => drop(only(running)?),
            (Progress::Utility, [child]) => *child = only(running)? + 1,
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
            _ => return Err(Impossible),
        }
        Ok(())
    }
}

/// Checks a register that is a count. Most can hold any number.
pub(super) fn check_count(name: &str, count: u32, running: &[bool]) -> Result<(), Impossible> {
    let current = running.iter().position(|&runs| runs);
    let is_possible = match name {
        "index" => current.map_or((count as usize) < running.len(), |child| child == count as usize),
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
