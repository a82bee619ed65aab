//! Follows a tree's events, and holds them to the rules of running, halting and stopping.

use crate::play::{Mark, Seen};
use bracetree::{Description, Node, NodeId, NodeKind};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Ledger {
    running: BTreeSet<NodeId>,
    stopping: BTreeSet<NodeId>,
    /// The `Finally`s that have started, and whose cleanup has not.
    owed: BTreeSet<NodeId>,
}

fn is_cleanup(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.title() == "Finally" && node.id().get() > parent.id().get() + 1)
}

impl Ledger {
    fn active(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.running.union(&self.stopping).copied()
    }

    fn is_quiet_beneath(&self, node: Node<'_>) -> bool {
        self.active().all(|other| other == node.id() || !node.contains(other))
    }

    /// Whether it has left nothing active, and owes no cleanup.
    fn may_end(&self, node: Node<'_>) -> bool {
        self.is_quiet_beneath(node) && !self.owed.contains(&node.id())
    }

    /// Follows one step's events.
    pub fn follow(&mut self, tree: &Description<'_>, seen: &Seen) -> Result<(), String> {
        let (mut open, mut ticks) = (Vec::new(), vec![0u64; tree.node_count()]);
        let (mut unstepped, mut stepped) = (self.stopping.clone(), BTreeSet::new());
        for (place, &(id, mark)) in seen.marks.iter().enumerate() {
            let node = tree.node(id).ok_or("an id is out of range")?;
            let ensure = |holds: bool, rule: &str| {
                if holds { Ok(()) } else { Err(format!("{node:?}, {mark:?}: {rule}")) }
            };
            let parent = node.parent();
            let is_parent = |title: &str| parent.is_some_and(|parent| parent.title() == title);
            match mark {
                Mark::Start | Mark::Resume => {
                    ensure(!self.stopping.contains(&id), "a node finishes stopping before it is ticked")?;
                    ensure(
                        self.running.insert(id) == (mark == Mark::Start),
                        "a node resumes if it is running, and otherwise starts",
                    )?;
                    ensure(
                        open.last().copied() == parent.map(|parent| parent.id())
                            || is_parent("TryCatch")
                            || is_cleanup(node),
                        "a node is ticked by its parent",
                    )?;
                    ensure(
                        seen.is_tick
                            || node.path().any(|above| is_cleanup(above) || above.title() == "TryCatch"),
                        "a stop starts nothing else",
                    )?;
                    let mut siblings =
                        parent.iter().flat_map(Node::children).filter(|sibling| sibling.id() != id);
                    let is_alone = siblings.all(|sibling| self.active().all(|other| other != sibling.id()));
                    let is_arm = is_parent("select") && matches!(node.role(), Some("then" | "_"));
                    ensure(is_alone || !is_arm && !is_cleanup(node), "no other arm, or body, is active")?;
                    if mark == Mark::Start && is_cleanup(node) {
                        ensure(
                            parent.is_some_and(|parent| self.owed.remove(&parent.id())),
                            "a cleanup runs once",
                        )?;
                    }
                    self.owed.extend((mark == Mark::Start && node.title() == "Finally").then_some(id));
                    open.push(id);
                    ticks[id.index()] += 1;
                }
                Mark::Result(status) => {
                    ensure(open.pop() == Some(id), "ticks nest")?;
                    ensure(
                        status.is_running() || self.running.remove(&id) && self.may_end(node),
                        "nothing is active beneath a finished node",
                    )?;
                }
                Mark::Halt => {
                    ensure(self.running.remove(&id), "a halt reaches a running node once")?;
                    ensure(!is_cleanup(node), "no halt cuts a cleanup short")?;
                    match seen.marks.get(place + 1) {
                        Some(&(next, Mark::Stopping | Mark::Stopped)) if next == id => {
                            self.stopping.insert(id);
                        }
                        _ => ensure(self.may_end(node), "a node is halted after its children")?,
                    }
                }
                Mark::Stopping => {
                    ensure(
                        self.stopping.contains(&id) && stepped.insert(id),
                        "a stopping node has one step",
                    )?;
                    unstepped.remove(&id);
                }
                Mark::Stopped => {
                    ensure(
                        self.stopping.remove(&id) && self.may_end(node),
                        "a node stops after its children",
                    )?;
                    stepped.remove(&id);
                    unstepped.remove(&id);
                }
            }
        }
        if !unstepped.is_empty() {
            return Err(format!("{unstepped:?} had no step"));
        }
        check_pace(tree, &ticks)?;
        let innermost: Vec<_> =
            self.active().filter(|&id| self.is_quiet_beneath(tree.node(id).unwrap())).collect();
        // A node that a user's control node has passed over keeps its place after it has stopped.
        let is_kept = |(&id, &listed): (&NodeId, &NodeId)| {
            id == listed
                || tree.node(id).is_some_and(|node| {
                    node.contains(listed) && node.path().any(|above| above.kind() == NodeKind::Control)
                })
        };
        let listed_above = |listed: &NodeId| {
            innermost.iter().any(|id| is_kept((id, listed)))
                || tree
                    .node(*listed)
                    .is_some_and(|node| node.path().any(|above| above.kind() == NodeKind::Control))
        };
        let is_listed = |id: &NodeId| seen.running.iter().any(|listed| is_kept((id, listed)));
        if open.is_empty() && innermost.iter().all(is_listed) && seen.running.iter().all(listed_above) {
            Ok(())
        } else {
            Err(format!("{innermost:?} are active, but it says {:?}", seen.running))
        }
    }
}

/// A loop runs at most two rounds in a tick, a `RecoveryNode` here retries at most three times, and the users' nodes
/// here tick a child at most three times.
fn check_pace(tree: &Description<'_>, ticks: &[u64]) -> Result<(), String> {
    let repeats = |above: &Node<'_>| match above.kind() {
        NodeKind::Control => 4,
        _ if above.title() == "RecoveryNode" => 4,
        NodeKind::Loop => 2,
        _ => 1 + u64::from(["Repeat", "Retry", "TryCatch"].contains(&above.title()) || is_cleanup(*above)),
    };
    let is_too_fast = |node: &Node<'_>| {
        let ticks = ticks[node.id().index()];
        ticks > 1 && ticks > node.path().map(|above| repeats(&above)).product()
    };
    tree.nodes().find(is_too_fast).map_or(Ok(()), |node| Err(format!("{node:?} is ticked too often")))
}
