//! Points that only an edit leaves a tree at: just before a node that is to start again.
//!
//! No op suspends there. A node needs one where starting its parent again would not do, since that would repeat a
//! step or lose a timer.

use super::{Lowerer, Site};
use crate::builtin::{Builtin, Class, Holds, Pace};
use crate::ir::Edge;
use crate::model::{Model, Node, NodeIndex, NodeKind, TreeId};
use bracetree_syntax::ast::ArmKind;

/// The nodes that get a threshold, unless they cannot run or have a point of their own. By default none does.
#[derive(Default)]
pub(super) struct Thresholds(Vec<Vec<bool>>);

impl Thresholds {
    pub fn new(model: &Model, root: TreeId) -> Thresholds {
        let mut trees = vec![Vec::new(); model.trees.len()];
        for id in model.reached_from(root) {
            let nodes = &model.trees[id].nodes;
            let mut wanted = vec![false; nodes.len()];
            // A call may be an activity on one engine only, so the subtree's root stands in for it.
            wanted[0] = id != root;
            for node in nodes {
                let later = node.children.get(first_with_threshold(node)..).unwrap_or_default();
                let latched = node.select_arms().filter(|arm| arm.kind == ArmKind::If).map(|arm| arm.body);
                later.iter().copied().chain(latched).for_each(|child| wanted[child] = true);
            }
            trees[id] = wanted;
        }
        Thresholds(trees)
    }

    fn has(&self, tree: TreeId, node: NodeIndex) -> bool {
        self.0.get(tree).is_some_and(|nodes| nodes[node])
    }
}

/// The position from which a node's children need a threshold.
fn first_with_threshold(node: &Node) -> usize {
    use Builtin::{Finally, Parallel, ParallelAll, Race, RandomFallback, RandomSequence, TryCatch, Utility};
    const NONE: usize = usize::MAX;
    match node.kind {
        NodeKind::If | NodeKind::While => 1,
        // Their children are regions, which start when they are ticked idle.
        NodeKind::Builtin(
            Finally | Parallel | ParallelAll | Race | RandomFallback | RandomSequence | TryCatch | Utility,
        ) => NONE,
        NodeKind::Builtin(builtin) => match (builtin.info().pace, builtin.info().holds) {
            (Pace::Reacts | Pace::Pauses, _) => NONE,
            (Pace::Follows, Holds::History) if builtin.info().class == Class::Decorator => NONE,
            (Pace::Follows, Holds::Nothing) => 1,
            (Pace::Follows, Holds::Progress | Holds::History) | (Pace::Waits, _) => 0,
        },
        NodeKind::Declared(_)
        | NodeKind::Call(_)
        | NodeKind::For(..)
        | NodeKind::Match(..)
        | NodeKind::Select(_)
        | NodeKind::Condition(_)
        | NodeKind::Assign(..)
        | NodeKind::Let(..)
        | NodeKind::Update(_)
        | NodeKind::Do(_)
        | NodeKind::Error => NONE,
    }
}

impl<'m> Lowerer<'m> {
    /// Gives a node that has been lowered its threshold, if it is to have one. The region had `points` before it.
    #[inline(never)]
    pub(super) fn threshold(&mut self, site: &Site<'_, 'm>, index: NodeIndex, points: usize, start: Edge) {
        if !self.thresholds.has(site.frame.id, index) || site.node.callee().is_some() {
            return;
        }
        let added = &self.open.region.points.raw[points..];
        if added.is_empty() || added.iter().any(|point| point.node == site.id) {
            return;
        }
        if let Some(barrier) = self.open.arms.last_mut().filter(|arm| arm.ids.start == site.id) {
            barrier.ids.start += 1;
        }
        let point = self.suspension_at(site.id, "Before", None, &site.exits).point;
        self.arm_at_pause(site, point, None, start);
        self.unit.thresholds.insert(site.id);
    }
}
