//! What the ticks so far have left on each node.

use crate::format::outline::Outline;
use crate::format::tick::Body;
use bracetree_runtime::observe::Why;
use bracetree_runtime::{Event, Node, NodeId, NodeKind, Observer, Status};
use std::collections::{BTreeMap, HashMap};
use std::iter;

/// About what a node takes here and in [`Why`], and what it adds to the chains of each node above it.
const NODE_BYTES: usize = 400;
const LINK_BYTES: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Scene {
    marks: BTreeMap<NodeId, Mark>,
    pub why: Why,
    bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub frame: u64,
    pub tick: u64,
}

/// A node's last result.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// `None` if it was halted.
    pub status: Option<Status>,
    pub when: Moment,
    pub last_failed: Option<Moment>,
}

impl Scene {
    /// Takes in a tick, and gives a hash of its results.
    pub fn apply(&mut self, frame: u64, tick: Body, tree: &Outline) -> u64 {
        let (description, when, mut pattern) = (tree.description(), Moment { frame, tick: tick.number }, 0);
        if self.bytes == 0 {
            // `Why` keeps a copy of the tree.
            self.bytes = tree.bytes();
        }
        tick.events(tree, |event| {
            self.why.event(&description, event);
            let (node, status) = match event {
                Event::Result(node, status) => (node, Some(status)),
                Event::Halt(node) => (node, None),
                _ => return,
            };
            let mark = self.marks.entry(node).or_insert_with(|| {
                self.bytes +=
                    NODE_BYTES + LINK_BYTES * iter::successors(description.node(node), Node::parent).count();
                Mark { status, when, last_failed: None }
            });
            let last_failed = if status == Some(Status::Failure) { Some(when) } else { mark.last_failed };
            *mark = Mark { status, when, last_failed };
            // A node that resumes does not tick its earlier children again, which is no change worth a stop.
            if status == Some(Status::Running) || tick.status != Some(Status::Running) {
                let result = u64::from(node.get()) * 4 + status.map_or(3, |status| status as u64) + 1;
                pattern = (pattern ^ result).wrapping_mul(0x100_0000_01b3);
            }
        });
        pattern
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The marks in order of id, as they stand in `frame`, which was the last to be applied.
    ///
    /// A halt goes unseen if the host does it on the tree itself or a tick is skipped. So a node that was
    /// not ticked in this frame counts as halted, unless it is beneath a user's node that may have let it rest.
    pub fn marks(&self, frame: u64, tree: &Outline) -> impl Iterator<Item = (NodeId, Mark)> {
        let mut lets_rest = HashMap::new();
        self.marks.iter().map(move |(&id, &(mut mark))| {
            if let (Some(Status::Running), Some(node)) = (mark.status, tree.description().node(id)) {
                let rests = mark.when.frame != frame;
                if rests && node.parent().is_none_or(|parent| lets_rest.get(&parent.id()) != Some(&true)) {
                    mark.status = None;
                } else {
                    lets_rest.insert(id, rests || node.kind() == NodeKind::Control);
                }
            }
            (id, mark)
        })
    }
}
