//! What caused each halt.
//!
//! No event says so, but it follows from them. The node that halts is the innermost whose tick is open, and it
//! does so for the last thing that happened in that tick: a fault of its own, or a child's result.

use super::text::{OneLine, verb};
use super::{KeptCause, opens_tick};
use crate::{Cause, Description, Event, Node, NodeId, NodeKind, Status};
use alloc::vec::Vec;
use core::fmt;

/// Works out the cause of each halt, for an observer that shows it every event.
#[derive(Clone, Debug, Default)]
pub struct Halts {
    /// The ticks that have opened and not closed, outermost first.
    open: Vec<Open>,
    /// The ticks that have closed directly within those.
    closed: Vec<Closed>,
}

#[derive(Clone, Debug)]
struct Open {
    node: NodeId,
    fault: Option<KeptCause>,
    /// Where its part of `closed` starts.
    first: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Closed {
    node: NodeId,
    status: Status,
    leaf: Option<Leaf>,
}

/// The leaf to name for a node's result: the last that ended or, if the node runs on, the first, which let it start.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Leaf {
    node: NodeId,
    status: Status,
    fault: Option<KeptCause>,
}

impl Halts {
    /// One that has seen no event. It serves any number of agents, one tick at a time.
    #[must_use]
    pub fn new() -> Self {
        Halts::default()
    }

    /// Takes the next event, and gives its cause if it is a `Halt`.
    pub fn follow(&mut self, tree: &Description<'_>, event: Event<'_>) -> Option<HaltCause> {
        if opens_tick(&event) {
            self.forget();
        }
        match event {
            Event::Start(node) | Event::Resume(node) => {
                self.open.push(Open { node, fault: None, first: self.closed.len() });
            }
            Event::Fault(node, cause) => {
                self.open.last_mut().filter(|open| open.node == node)?.fault = Some(KeptCause::new(cause));
            }
            Event::Result(node, status) => self.close(tree, node, status),
            Event::Halt(node) => return Some(HaltCause(self.blame(tree, node))),
            Event::Stopping(_) | Event::Stopped(..) | Event::Skipped(_) | Event::Write(..) => {}
        }
        None
    }

    /// Closes what a leaf's panic left open.
    fn forget(&mut self) {
        self.open.clear();
        self.closed.clear();
    }

    fn close(&mut self, tree: &Description<'_>, node: NodeId, status: Status) {
        let Some(Open { fault, first, .. }) = self.open.pop() else { return };
        let decides = || match status {
            Status::Running => false,
            Status::Failure => true,
            Status::Success => tree.node(node).is_some_and(|node| node.kind() != NodeKind::Assignment),
        };
        let is_own = fault.is_some() || first == self.closed.len();
        let mut leaves = self.closed[first..].iter_mut().filter_map(|child| child.leaf.take());
        let leaf = match (is_own, status) {
            (true, _) => decides().then_some(Leaf { node, status, fault }),
            (false, Status::Running) => leaves.next(),
            (false, _) => leaves.next_back(),
        };
        self.closed.truncate(first);
        if !self.open.is_empty() {
            self.closed.push(Closed { node, status, leaf });
        }
    }

    fn blame(&mut self, tree: &Description<'_>, halted: NodeId) -> Option<(NodeId, Reason)> {
        let open = self.open.last()?;
        let Some(by) = tree.node(open.node).filter(|by| by.id() != halted && by.contains(halted)) else {
            self.forget();
            return None;
        };
        let reason = match &open.fault {
            Some(fault) => Reason::Fault(fault.clone()),
            None => decider(tree, by, &self.closed[open.first..], halted)
                .map_or(Reason::Choice, |child| Reason::Child(child.clone())),
        };
        Some((by.id(), reason))
    }
}

/// Of the ticks that have closed within the tick of `by`, the one that made it halt a node.
fn decider<'a>(
    tree: &Description<'_>,
    by: Node<'_>,
    closed: &'a [Closed],
    halted: NodeId,
) -> Option<&'a Closed> {
    let arm = core::iter::successors(tree.node(halted), Node::parent)
        .find(|node| node.parent().is_some_and(|parent| parent.id() == by.id()))?;
    // The cleanups beneath it are ticked here too.
    let mut children = closed.iter().rev().filter_map(|closed| {
        let node = tree.node(closed.node)?;
        (node.parent()?.id() == by.id()).then_some((node, closed))
    });
    let last = children.clone().next()?.1;
    match (by.kind(), by.title()) {
        // When an arm's own guard fails, the lower guards are tried before the arm is halted.
        (NodeKind::Branch, "select") if arm.role() == Some("then") => {
            let before_arm = NodeId::new(arm.id().get() - 1);
            Some(children.find(|(guard, _)| guard.contains(before_arm)).map_or(last, |(_, guard)| guard))
        }
        // A user's rule is unknown, so a child that merely runs on is not blamed.
        (NodeKind::Control, _) if last.status.is_running() => None,
        _ => Some(last).filter(|last| last.node != arm.id()),
    }
}

/// Who halted a node, and why. All the nodes that one decision halts have equal causes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HaltCause(Option<(NodeId, Reason)>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Reason {
    Fault(KeptCause),
    Child(Closed),
    Choice,
}

impl HaltCause {
    /// The node that issued the halt, or `None` if the host did, by a halt, a stop or a reload.
    ///
    /// If that node has no [`fault`](Self::fault) and no [`child`](Self::child) to blame, it made a new choice
    /// of its own, as a `match`, a `Utility` and a user's control node do.
    #[must_use]
    pub fn by(&self) -> Option<NodeId> {
        self.0.as_ref().map(|&(by, _)| by)
    }

    /// The fault that made it do so, such as its timer or an unset variable.
    #[must_use]
    pub fn fault(&self) -> Option<Cause<'_>> {
        if let Some((_, Reason::Fault(fault))) = &self.0 { Some(fault.get()) } else { None }
    }

    /// The guard or sibling whose result made it do so, and that result.
    #[must_use]
    pub fn child(&self) -> Option<(NodeId, Status)> {
        if let Some((_, Reason::Child(child))) = &self.0 { Some((child.node, child.status)) } else { None }
    }

    /// Displays as what follows the word "halted": `by select because EStop succeeded`.
    #[must_use]
    pub fn describe<'a>(&'a self, tree: &Description<'a>) -> impl fmt::Display + use<'a> {
        OneLine(Described(self, *tree))
    }
}

struct Described<'a>(&'a HaltCause, Description<'a>);

impl fmt::Display for Described<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Described(HaltCause(Some((by, reason))), tree) = self else { return f.write_str("by the host") };
        let node = |id| tree.node(id).unwrap_or(tree.root());
        write!(f, "by {}", node(*by))?;
        let child = match reason {
            Reason::Fault(fault) => return write!(f, " because {}", fault.get()),
            Reason::Choice => return f.write_str(" because it made a new choice"),
            Reason::Child(child) => child,
        };
        let result = |id, status, fault: Option<&KeptCause>, f: &mut fmt::Formatter<'_>| {
            write!(f, "{} {}", node(id), verb(node(id), status, fault.is_some()))?;
            fault.map_or(Ok(()), |fault| write!(f, " ({})", fault.get()))
        };
        f.write_str(" because ")?;
        if child.leaf.as_ref().is_none_or(|leaf| leaf.node != child.node) {
            result(child.node, child.status, None, f)?;
            f.write_str(if child.leaf.is_some() { " after " } else { "" })?;
        }
        child.leaf.as_ref().map_or(Ok(()), |leaf| result(leaf.node, leaf.status, leaf.fault.as_ref(), f))
    }
}
