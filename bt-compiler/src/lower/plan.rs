//! Which subtrees are shared, and where a large tree is split, so that generated code builds quickly.
//!
//! rustc's time grows faster than a function's size, and it overflows its stack at about 700 nested
//! labelled blocks. A node's weight is about the blocks that it adds to its function.

use super::Engine;
use crate::builtin::Builtin;
use crate::model::{Model, Node, NodeIndex, NodeKind, Tree, TreeId};

/// A subtree of at most this many nodes costs less inlined than called.
const TINY_SUBTREE: u32 = 4;
/// A node that weighs more has its children split off.
const HEAVY: usize = 256;
/// The weight of a group, unless there would be more than `MOST_GROUPS`.
const GROUP: usize = 64;
const MOST_GROUPS: usize = 32;
/// A loop's own weight. A child this light is not worth a function.
const LOOP: usize = 4;

#[derive(Default)]
pub(super) struct Plan {
    /// Empty for the interpreter.
    trees: Vec<TreePlan>,
}

#[derive(Clone, Default)]
struct TreePlan {
    calls: usize,
    shared: bool,
    weights: Vec<usize>,
    apart: Vec<bool>,
}

impl Plan {
    pub fn new(model: &Model, root: TreeId, engine: Engine) -> Plan {
        if engine == Engine::Interpreted {
            return Plan::default();
        }
        let mut plan = Plan { trees: vec![TreePlan::default(); model.trees.len()] };
        let reached = model.reached_from(root);
        for callee in reached.iter().flat_map(|&tree| model.trees[tree].callees()) {
            plan.trees[callee].calls += 1;
        }
        for id in reached {
            let tree = &model.trees[id];
            plan.trees[id].shared = plan.trees[id].calls > 1 && tree.nodes[0].size > TINY_SUBTREE;
            plan.weigh(id, tree);
        }
        plan
    }

    fn weigh(&mut self, id: TreeId, tree: &Tree) {
        self.trees[id].weights = vec![0; tree.nodes.len()];
        self.trees[id].apart = vec![false; tree.nodes.len()];
        for (index, node) in tree.nodes.iter().enumerate().rev() {
            let own = match node.kind {
                NodeKind::Call(callee) if !self.is_shared(callee) => self.trees[callee].weights[0],
                NodeKind::For(..)
                | NodeKind::Builtin(Builtin::Repeat | Builtin::Retry | Builtin::SequenceWithMemory) => LOOP,
                NodeKind::Declared(_)
                | NodeKind::Builtin(_)
                | NodeKind::Call(_)
                | NodeKind::If
                | NodeKind::While
                | NodeKind::Match(..)
                | NodeKind::Select(_)
                | NodeKind::Condition(_)
                | NodeKind::Assign(..)
                | NodeKind::Let(..)
                | NodeKind::Update(_)
                | NodeKind::Do(_)
                | NodeKind::Error => 1,
            };
            let parts = if is_list(node) {
                self.parts(id, &node.children)
            } else {
                node.children.chunks(1).collect()
            };
            let plan = &mut self.trees[id];
            let is_heavy = node.children.iter().map(|&child| plan.weights[child]).sum::<usize>() > HEAVY;
            plan.weights[index] = own;
            for part in parts {
                plan.apart[part[0]] = is_heavy && part.len() == 1 && plan.weights[part[0]] > LOOP;
                plan.weights[index] +=
                    if part.len() > 1 || plan.apart[part[0]] { 1 } else { plan.weights[part[0]] };
            }
        }
    }

    pub fn is_shared(&self, tree: TreeId) -> bool {
        self.trees.get(tree).is_some_and(|plan| plan.shared)
    }

    /// Whether a node is a group by itself.
    pub fn is_apart(&self, tree: TreeId, node: NodeIndex) -> bool {
        self.trees.get(tree).is_some_and(|plan| plan.apart[node])
    }

    /// Splits children of a sequence or a fallback. A part of more than one is a group.
    pub fn parts<'c>(&self, tree: TreeId, children: &'c [NodeIndex]) -> Vec<&'c [NodeIndex]> {
        let weight = |&child: &NodeIndex| self.trees.get(tree).map_or(0, |plan| plan.weights[child]);
        let total: usize = children.iter().map(weight).sum();
        let most = if total > HEAVY { GROUP.max(total / MOST_GROUPS) } else { 0 };
        let mut filled = children.first().map_or(0, weight);
        let fits = |_: &NodeIndex, next: &NodeIndex| {
            let fits = most > 0 && filled + weight(next) <= most;
            filled = weight(next) + if fits { filled } else { 0 };
            fits
        };
        children.chunk_by(fits).collect()
    }
}

fn is_list(node: &Node) -> bool {
    use Builtin::*;
    matches!(node.kind, NodeKind::Builtin(Sequence | Fallback | ReactiveSequence | ReactiveFallback))
}

impl Tree {
    /// The tree that each of its calls runs.
    pub fn callees(&self) -> impl Iterator<Item = TreeId> {
        self.nodes
            .iter()
            .filter_map(|node| if let NodeKind::Call(callee) = node.kind { Some(callee) } else { None })
    }
}

impl Model {
    /// A tree and all that it calls, each after those that it calls.
    pub fn reached_from(&self, root: TreeId) -> Vec<TreeId> {
        let mut seen = vec![false; self.trees.len()];
        let (mut order, mut path) = (Vec::new(), vec![(root, self.trees[root].callees())]);
        while let Some((tree, callees)) = path.last_mut() {
            match callees.find(|&callee| !std::mem::replace(&mut seen[callee], true)) {
                Some(callee) => path.push((callee, self.trees[callee].callees())),
                None => {
                    order.push(*tree);
                    path.pop();
                }
            }
        }
        order
    }
}
