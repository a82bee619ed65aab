//! What the ticks so far have left on each node.

use super::state::State;
use crate::format::outline::Outline;
use crate::format::tick::Body;
use bracetree_runtime::observe::Why;
use bracetree_runtime::{Event, Node, NodeId, NodeKind, Observer, Status};
use std::collections::{BTreeMap, HashMap};
use std::{fmt, iter};

/// About what a node takes here and in [`Why`], and what it adds to the chains of each node above it.
const NODE_BYTES: usize = 600;
const LINK_BYTES: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Scene {
    marks: BTreeMap<NodeId, Mark>,
    pub why: Why,
    bytes: usize,
    /// The last frame that would have reached every running node. An update halts only some.
    last_whole: u64,
}

/// It displays as two fields of JSON.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Moment {
    pub frame: u64,
    pub tick: u64,
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#""frame":{},"tick":{}"#, self.frame, self.tick)
    }
}

/// How a node was last left.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    pub state: State,
    pub when: Moment,
    pub last_failed: Option<Moment>,
    pub last_halted: Option<Moment>,
    /// Whether the stop that followed its last halt failed.
    pub is_stuck: bool,
}

impl Scene {
    /// Takes in a tick, and gives a hash of its results and whether it halted anything.
    pub fn apply(&mut self, frame: u64, tick: Body, tree: &Outline) -> (u64, bool) {
        let (description, when, mut pattern) = (tree.description(), Moment { frame, tick: tick.number }, 0);
        if self.bytes == 0 {
            // `Why` keeps a copy of the tree.
            self.bytes = tree.bytes();
        }
        let (mut halts, mut skipped) = (false, None);
        tick.events(tree, |event| {
            self.why.event(&description, event);
            let (node, state) = match event {
                Event::Skipped(node) => return skipped = Some(node),
                Event::Result(node, _) if skipped.take() == Some(node) => (node, State::Skipped),
                Event::Result(node, status) => (node, State::of(Some(status))),
                Event::Halt(node) | Event::Stopped(node, _) => (node, State::Halted),
                Event::Stopping(node) => (node, State::Stopping),
                _ => return,
            };
            let mark = self.marks.entry(node).or_insert_with(|| {
                self.bytes +=
                    NODE_BYTES + LINK_BYTES * iter::successors(description.node(node), Node::parent).count();
                Mark { state, when, last_failed: None, last_halted: None, is_stuck: false }
            });
            (mark.state, mark.when) = (state, when);
            match event {
                Event::Result(_, Status::Failure) => mark.last_failed = Some(when),
                Event::Halt(_) => (mark.last_halted, mark.is_stuck, halts) = (Some(when), false, true),
                Event::Stopped(_, Status::Failure) => {
                    mark.is_stuck = true;
                    mark.last_failed = if node == NodeId::ROOT { Some(when) } else { mark.last_failed };
                }
                _ => {}
            }
            // A node that resumes does not tick its earlier children again, which is no change worth a stop.
            if matches!(state, State::Running | State::Stopping) || tick.status != Some(Status::Running) {
                let result = u64::from(node.get()) * 8 + state as u64 + 1;
                pattern = (pattern ^ result).wrapping_mul(0x100_0000_01b3);
            }
        });
        if tick.status.is_some() || !halts {
            self.last_whole = frame;
        }
        (pattern, halts)
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The marks in order of id, as the last frame left them.
    ///
    /// A halt goes unseen if the host does it on the tree itself or a tick is skipped. So a node that was
    /// not reached by the last tick counts as halted, unless it is beneath a user's node that may have let it rest.
    pub fn marks(&self, tree: &Outline) -> impl Iterator<Item = (NodeId, Mark)> {
        let mut lets_rest = HashMap::new();
        self.marks.iter().map(move |(&id, &(mut mark))| {
            if let (State::Running | State::Stopping, Some(node)) = (mark.state, tree.description().node(id))
            {
                let rests = mark.when.frame < self.last_whole;
                if rests && node.parent().is_none_or(|parent| lets_rest.get(&parent.id()) != Some(&true)) {
                    mark.state = State::Halted;
                } else {
                    lets_rest.insert(id, rests || node.kind() == NodeKind::Control);
                }
            }
            (id, mark)
        })
    }
}
