//! Where an agent has each thing that the IR says it holds between ticks. Snapshots and comparisons go by it.

use super::op::STOP_WORDS;
use crate::moment;
use bracetree_runtime::engine::controls::Progress;
use std::ops::Range;

/// The name of a progress or a stop, whose values the snapshot format names for itself.
pub(crate) const PROGRESS: &str = "progress";

pub(crate) struct Holding {
    pub node: Option<u32>,
    /// An index into the code's names.
    pub name: u32,
    pub place: Place,
    /// If it is held only during a run, the points of one region that keep it.
    pub points: Option<Range<u32>>,
}

#[derive(Clone)]
#[cfg_attr(
    not(feature = "serde"),
    expect(dead_code, reason = "only snapshots need to know what a place holds")
)]
pub(crate) enum Place {
    /// The variable with this slot.
    Variable(u32),
    /// A node's state or memory, and its type among the host's.
    Kept {
        slot: u32,
        ty: Option<u32>,
    },
    Count(u32),
    Moment {
        at: u32,
        is_optional: bool,
    },
    /// The words of a built-in control.
    Progress(Progress, Range<u32>),
    /// The stop of a lingering node's region, which is the first of its words, and that node's progress.
    Stop {
        at: u32,
        control: Option<Progress>,
        words: Range<u32>,
    },
}

impl Place {
    pub fn slot(&self) -> Option<usize> {
        if let Place::Variable(slot) | Place::Kept { slot, .. } = self { Some(*slot as usize) } else { None }
    }

    pub fn progress(&self) -> Option<Progress> {
        match *self {
            Place::Progress(progress, _) => Some(progress),
            Place::Stop { control, .. } => control,
            Place::Variable(_) | Place::Kept { .. } | Place::Count(_) | Place::Moment { .. } => None,
        }
    }

    pub fn stop_words(&self) -> Range<usize> {
        if let Place::Stop { at, .. } = *self { at as usize..at as usize + STOP_WORDS } else { 0..0 }
    }

    pub fn words(&self) -> Range<usize> {
        match *self {
            Place::Variable(_) | Place::Kept { .. } => 0..0,
            Place::Count(at) => at as usize..at as usize + 1,
            Place::Moment { at, .. } => at as usize..at as usize + moment::WORDS,
            Place::Progress(_, ref words) | Place::Stop { ref words, .. } => {
                words.start as usize..words.end as usize
            }
        }
    }
}
