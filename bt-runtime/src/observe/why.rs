//! Which leaf or expression decided a failure.
//!
//! When a node ends, its chain is the node followed by the chain of the child that decided it. Chains are
//! copied and not linked, because that child may have ended ticks ago and may run again before anyone asks.

use super::text::{Heading, OneLine};
use super::{KeptCause, opens_tick};
use crate::description::kept::Kept;
use crate::{Cause, Description, Event, Node, NodeId, NodeKind, Observer, Status};
use alloc::{collections::BTreeMap, vec::Vec};
use core::{fmt, mem};

/// Explains the last failure of the tree, or of any node in it.
///
/// It follows one agent, and should see each of its ticks. It starts afresh when it is shown another
/// tree, as after a reload.
#[derive(Clone, Default)]
pub struct Why {
    tree: Kept,
    nodes: BTreeMap<NodeId, Known>,
    ticks: u64,
}

#[derive(Clone, Default)]
struct Known {
    /// The chains of its last success and its last failure, innermost node first.
    chains: [Vec<Ending>; 2],
    run: Run,
}

#[derive(Clone, Debug)]
struct Ending {
    node: NodeId,
    status: Status,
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
    /// The last child to end on this tick.
    latest: Option<(NodeId, Status)>,
}

impl Run {
    /// The child whose result made `node` end with `status`, and that result.
    fn decider(&self, node: Node<'_>, status: Status) -> Option<(NodeId, Status)> {
        let alike = self.last[status as usize].map(|child| (child, status));
        match (node.kind(), node.title()) {
            _ if self.cause.is_some() => None,
            (NodeKind::Decorator, "ForceSuccess" | "ForceFailure") => None,
            (NodeKind::Decorator, "RunOnce") => Some((node.children().next()?.id(), status)),
            (NodeKind::Composite, "Parallel" | "ParallelAll") => alike,
            (NodeKind::Composite, "TryCatch") if status.is_failure() => Some((self.first_failed?, status)),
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
        let run = &mut self.nodes.entry(event.node()).or_default().run;
        match event {
            Event::Start(_) | Event::Halt(_) => *run = Run::default(),
            Event::Resume(_) => run.latest = None,
            Event::Fault(_, cause) => run.cause = Some(KeptCause::new(cause)),
            Event::Result(_, Status::Running) | Event::Write(..) => {}
            Event::Result(id, status) => {
                let run = mem::take(run);
                if let Some(node) = tree.node(id) {
                    self.end(node, status, run);
                }
            }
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
        let chain = &self.nodes.get(&node)?.chains[Status::Failure as usize];
        (!chain.is_empty()).then_some(Explanation { why: self, chain })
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

    fn end(&mut self, node: Node<'_>, status: Status, run: Run) {
        let id = node.id();
        let mut chain = mem::take(&mut self.nodes.entry(id).or_default().chains[status as usize]);
        chain.clear();
        if let Some((child, result)) = run.decider(node, status) {
            chain.extend_from_slice(
                self.nodes.get(&child).map_or(&[], |child| &child.chains[result as usize]),
            );
        }
        chain.push(Ending { node: id, status, cause: run.cause, tick: self.ticks });
        self.nodes.entry(id).or_default().chains[status as usize] = chain;
        if let Some(parent) = node.parent() {
            let run = &mut self.nodes.entry(parent.id()).or_default().run;
            (run.last[status as usize], run.latest) = (Some(id), Some((id, status)));
            run.first_failed = run.first_failed.or(status.is_failure().then_some(id));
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
        self.ending.status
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
        let verb = match (self.node.kind(), self.status(), self.cause()) {
            (NodeKind::Condition, Status::Success, _) => "was true",
            (NodeKind::Condition, _, None) => "was false",
            (_, Status::Success, _) => "succeeded",
            _ => "failed",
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
