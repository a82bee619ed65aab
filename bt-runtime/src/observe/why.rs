//! Which leaf or expression decided a failure.
//!
//! When a node ends, its chain is the node followed by the chain of the child that decided it. Chains are
//! copied and not linked, because that child may have ended ticks ago and may run again before anyone asks.

use super::text::{Heading, OneLine, verb};
use super::{HaltCause, Halts, KeptCause, opens_tick};
use crate::description::kept::Kept;
use crate::{Cause, Description, Event, Node, NodeId, NodeKind, Observer, Status};
use alloc::{collections::BTreeMap, vec::Vec};
use core::{fmt, mem};

/// Explains the last failure of the tree, or of any node in it, and the last halt of any node.
///
/// It follows one agent, and should see each of its ticks. It starts afresh when it is shown another
/// tree, as after a reload.
#[derive(Clone, Default)]
pub struct Why {
    tree: Kept,
    nodes: BTreeMap<NodeId, Known>,
    ticks: u64,
    halts: Halts,
}

#[derive(Clone, Default)]
struct Known {
    /// The chain of its last [`End`] of each kind, innermost node first.
    chains: [Vec<Ending>; 3],
    run: Run,
    /// The child whose wind-down or cleanup has failed. That may be told before this node's own halt.
    stuck: Option<(NodeId, End)>,
    halt: Option<HaltCause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    Success,
    Failure,
    /// It was halted, and its stop failed.
    Stuck,
}

#[derive(Clone, Debug)]
struct Ending {
    node: NodeId,
    end: End,
    cause: Option<KeptCause>,
    tick: u64,
}

/// What has happened since a node started.
#[derive(Clone, Default)]
struct Run {
    cause: Option<KeptCause>,
    /// The last child to succeed, and the last to fail.
    last: [Option<NodeId>; 2],
    first_failed: Option<NodeId>,
    /// The last child to end on this tick, or before the wait for a stop.
    latest: Option<(NodeId, End)>,
    /// Whether a child was left stopping, so that the node may have a result that it has not given yet.
    waits: bool,
    /// Whether it is skipped, and so decides nothing.
    is_skipped: bool,
}

impl Run {
    /// The child whose result made `node` end so, and that result.
    fn decider(&self, node: Node<'_>, end: End) -> Option<(NodeId, End)> {
        let alike = self.last[end as usize].map(|child| (child, end));
        let first_child = || Some((node.children().next()?.id(), end));
        match (node.kind(), node.title()) {
            _ if self.cause.is_some() => None,
            (NodeKind::Decorator, "ForceSuccess" | "ForceFailure") => None,
            (NodeKind::Decorator, "RunOnce" | "Every") => first_child(),
            (NodeKind::Composite, "Finally") if end == End::Success => first_child(),
            (NodeKind::Composite, "Parallel" | "ParallelAll" | "Finally") => alike,
            (NodeKind::Composite, "TryCatch") if end == End::Failure => Some((self.first_failed?, end)),
            // A user's rule is unknown, and most pass on a child's result.
            (NodeKind::Control, _) => alike.or(self.latest),
            _ => self.latest,
        }
    }
}

impl Observer for Why {
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        if self.tree.follow(tree) {
            self.nodes.clear();
        }
        self.ticks += u64::from(opens_tick(&event));
        let halt = self.halts.follow(tree, event);
        let known = self.known(event.node());
        match event {
            Event::Start(_) => (known.run, known.stuck) = (Run::default(), None),
            Event::Halt(_) => (known.run, known.halt) = (Run::default(), halt),
            Event::Resume(_) if mem::take(&mut known.run.waits) => {}
            Event::Resume(_) => known.run.latest = None,
            Event::Fault(_, cause) => known.run.cause = Some(KeptCause::new(cause)),
            Event::Stopping(id) => {
                if let Some(parent) = tree.node(id).and_then(|node| node.parent()) {
                    self.known(parent.id()).run.waits = true;
                }
            }
            Event::Skipped(_) => known.run.is_skipped = true,
            Event::Result(_, Status::Success) if known.run.is_skipped => known.run = Run::default(),
            Event::Result(id, Status::Success) => self.end(tree, id, End::Success),
            Event::Result(id, Status::Failure) => self.end(tree, id, End::Failure),
            Event::Stopped(id, Status::Failure) => self.end(tree, id, End::Stuck),
            Event::Result(_, Status::Running) | Event::Stopped(..) | Event::Write(..) => {}
        }
    }
}

impl Why {
    /// An observer that has seen no failure.
    #[must_use]
    pub fn new() -> Self {
        Why::default()
    }

    /// The last failure of the whole tree.
    #[must_use]
    pub fn failure(&self) -> Option<Explanation<'_>> {
        self.failure_of(NodeId::ROOT)
    }

    /// The last failure of one node, which the tree may have gone on from.
    #[must_use]
    pub fn failure_of(&self, node: NodeId) -> Option<Explanation<'_>> {
        let chain = &self.nodes.get(&node)?.chains[End::Failure as usize];
        (!chain.is_empty()).then_some(Explanation { why: self, chain })
    }

    /// What caused the last halt of one node.
    #[must_use]
    pub fn halt_of(&self, node: NodeId) -> Option<&HaltCause> {
        self.nodes.get(&node)?.halt.as_ref()
    }

    /// The last failure of any node with this name or label, such as a call of a subtree.
    #[must_use]
    pub fn failure_named(&self, name: &str) -> Option<Explanation<'_>> {
        (self.nodes.keys().filter_map(|&node| self.failure_of(node)))
            .filter(|failure| {
                let node = failure.failed().node;
                node.title() == name || node.label() == Some(name)
            })
            .max_by_key(|failure| failure.failed().ending.tick)
    }

    fn known(&mut self, node: NodeId) -> &mut Known {
        self.nodes.entry(node).or_default()
    }

    fn end(&mut self, tree: &Description<'_>, id: NodeId, end: End) {
        let Some(node) = tree.node(id) else { return };
        // A failed stop of the whole tree is what its `stop` or `tick` then fails with.
        let slot = if end == End::Stuck && id == NodeId::ROOT { End::Failure } else { end } as usize;
        let known = self.known(id);
        let (run, mut chain) = (mem::take(&mut known.run), mem::take(&mut known.chains[slot]));
        let is_stuck = end == End::Stuck || run.cause == Some(KeptCause::Other(Cause::StopFailed));
        chain.clear();
        if let Some((child, end)) = if is_stuck { known.stuck } else { run.decider(node, end) } {
            chain.extend_from_slice(&self.known(child).chains[end as usize]);
        }
        chain.push(Ending { node: id, end, cause: run.cause, tick: self.ticks });
        self.known(id).chains[slot] = chain;

        let Some(parent) = node.parent() else { return };
        let Known { run, stuck, .. } = self.known(parent.id());
        if end == End::Stuck || (end == End::Failure && node.role() == Some("cleanup")) {
            stuck.get_or_insert((id, end));
        }
        if end != End::Stuck {
            (run.last[end as usize], run.latest) = (Some(id), Some((id, end)));
            run.first_failed = run.first_failed.or((end == End::Failure).then_some(id));
        }
    }
}

impl fmt::Debug for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Why").field("failure", &self.failure()).finish_non_exhaustive()
    }
}

/// The chain from a node that failed down to the node that decided it. It displays as one node a line.
///
/// ```text
/// Sequence failed, at guard.btc:3:13
///   Inverter failed, at guard.btc:4:5
///     IsHurt succeeded, at guard.btc:4:6
/// ```
#[derive(Clone, Copy)]
pub struct Explanation<'a> {
    why: &'a Why,
    /// Never empty.
    chain: &'a [Ending],
}

impl<'a> Explanation<'a> {
    /// The links, from the node that failed down to the decider.
    pub fn chain(&self) -> impl DoubleEndedIterator<Item = Link<'a>> + use<'a> {
        let this = *self;
        self.chain.iter().rev().map(move |ending| this.link(ending))
    }

    /// The first link: the node that was asked about.
    #[must_use]
    pub fn failed(&self) -> Link<'a> {
        self.link(&self.chain[self.chain.len() - 1])
    }

    /// The last link: a leaf, an expression, or a node that ended for a reason of its own.
    #[must_use]
    pub fn decider(&self) -> Link<'a> {
        self.link(&self.chain[0])
    }

    fn link(&self, ending: &'a Ending) -> Link<'a> {
        let tree = self.why.tree.get();
        let node = tree.node(ending.node).unwrap_or(tree.root());
        Link { node, ending, ticks_ago: self.why.ticks - ending.tick }
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, link) in self.chain().enumerate() {
            write!(f, "{}{:indent$}{link}", if depth == 0 { "" } else { "\n" }, "", indent = 2 * depth)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.chain()).finish()
    }
}

/// How one node of an [`Explanation`] ended.
#[derive(Clone, Copy, Debug)]
pub struct Link<'a> {
    node: Node<'a>,
    ending: &'a Ending,
    ticks_ago: u64,
}

impl<'a> Link<'a> {
    /// The node, which knows where it is written.
    #[must_use]
    pub fn node(&self) -> Node<'a> {
        self.node
    }

    /// What it gave. Beneath an inverter, a success decides a failure.
    #[must_use]
    pub fn status(&self) -> Status {
        Status::from(self.ending.end == End::Success)
    }

    /// Whether it had been halted, and what failed was its stop: its wind-down, or a cleanup.
    #[must_use]
    pub fn was_stopping(&self) -> bool {
        self.ending.end == End::Stuck
    }

    /// Why the engine failed it, if it did.
    #[must_use]
    pub fn cause(&self) -> Option<Cause<'a>> {
        self.ending.cause.as_ref().map(KeptCause::get)
    }

    /// When it ended: 0 for the last tick that the observer saw.
    #[must_use]
    pub fn ticks_ago(&self) -> u64 {
        self.ticks_ago
    }
}

impl fmt::Display for Link<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.was_stopping() {
            true => "failed to stop",
            false => verb(self.node, self.status(), self.cause().is_some()),
        };
        write!(f, "{} {verb}", Heading(self.node))?;
        match self.ticks_ago {
            0 => {}
            1 => f.write_str(" 1 tick ago")?,
            ticks => write!(f, " {ticks} ticks ago")?,
        }
        if let Some(cause) = self.cause() {
            write!(f, " because {}", OneLine(cause))?;
        }
        write!(f, ", at {}", OneLine(self.node.position()))
    }
}
