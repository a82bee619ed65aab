//! What a code remembers of how agents come over to it. `update` works it out.

use super::Code;
use super::holding::Place;
use bracetree_runtime::edit::Report;
use bracetree_runtime::edit::engine::Matching;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, Weak};

/// The edits that lead to one code. They hold no code themselves, so an old one is freed with its last agent.
#[derive(Default)]
pub(crate) struct Arrivals(pub Mutex<Known>);

#[derive(Default)]
pub(crate) struct Known {
    pub edits: Vec<Arrival>,
    /// Room for the place of the agent that is being looked up.
    pub place: Vec<Mention>,
}

pub(crate) struct Arrival {
    pub from: Weak<Code>,
    pub edit: Arc<Edit>,
    pub moves: BTreeMap<Box<[Mention]>, Arc<Move>>,
}

/// One thing about where an agent is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mention {
    Point(u32),
    /// The child at this position of the last point's control is about to start.
    Starting(u32),
    Stopping,
}

pub(crate) struct Edit {
    pub matching: Matching,
    /// The transfers of what outlasts a run, to the new code and to its twin.
    pub lasting: [OnceLock<Arc<[Transfer]>>; 2],
}

/// How the agents at one place go over.
pub(crate) struct Move {
    pub edit: Arc<Edit>,
    pub report: Report,
    pub stops_all: bool,
    /// The old points to halt, each with the outermost node that is halted with it.
    pub cuts: Box<[(u32, u32)]>,
    /// The new points that are running.
    pub points: Box<[u32]>,
    /// Whether one of those is a threshold. They are then points of the new code's twin.
    pub is_at_threshold: bool,
    /// For what outlasts a run.
    pub lasting: Arc<[Transfer]>,
    /// For what is held during a run.
    pub running: Box<[Transfer]>,
}

/// The copying of one thing from an old machine to a new one.
pub(crate) enum Transfer {
    Slot {
        from: usize,
        to: usize,
    },
    /// A variable whose enum only the text knows, and its place among the old tree's values.
    Variants {
        from: usize,
        to: usize,
        value: usize,
    },
    Words {
        from: Range<usize>,
        to: usize,
    },
    /// The child that an old node has reached.
    Place {
        from: usize,
        to: usize,
        node: u32,
    },
    /// The progress and the stop of a running node, from the old node if it goes on.
    Control {
        from: Option<(u32, Place)>,
        to: Place,
        busy: Box<[bool]>,
    },
}
