//! How trees call each other: cycles, the limits on their expansion, and node ids.
//!
//! A node's id is its place in preorder when every call has its subtree beneath it, so a node and all
//! beneath it are one range of ids. Sizes are added up callees first; nothing is expanded.

use super::Checker;
use crate::builtin::Builtin;
use crate::model::{NodeIndex, NodeKind, TreeId};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::limits;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    size: usize,
    depth: usize,
    /// Over a limit, which has been reported.
    refused: bool,
}

pub(super) struct Calls {
    pub callees_first: Vec<TreeId>,
    pub past_a_limit: bool,
}

impl Checker<'_> {
    /// A call that closes a cycle becomes an `Error` node.
    pub(super) fn check_calls(&mut self) -> Calls {
        let mut visits = vec![Visit::New; self.trees.len()];
        let mut extents = vec![Extent::default(); self.trees.len()];
        let mut order = Vec::new();
        for start in 0..self.trees.len() {
            let mut path: Vec<(TreeId, NodeIndex)> = Vec::new();
            if visits[start] == Visit::New {
                path.push((start, 0));
            }
            while let Some((tree, next)) = path.last_mut() {
                let (tree, index) = (*tree, std::mem::replace(next, *next + 1));
                visits[tree] = Visit::Open;
                match self.model.trees[tree].nodes.get(index).map(|node| &node.kind) {
                    Some(&NodeKind::Call(callee)) if visits[callee] == Visit::New => path.push((callee, 0)),
                    Some(&NodeKind::Call(callee)) if visits[callee] == Visit::Open => {
                        self.refuse_cycle(&path, callee, index)
                    }
                    Some(_) => {}
                    None => {
                        extents[tree] = self.measure(tree, &extents);
                        visits[tree] = Visit::Done;
                        order.push(tree);
                        path.pop();
                    }
                }
            }
        }
        Calls { callees_first: order, past_a_limit: extents.iter().any(|extent| extent.refused) }
    }

    fn refuse_cycle(&mut self, path: &[(TreeId, NodeIndex)], callee: TreeId, call: NodeIndex) {
        let Some(&(caller, _)) = path.last() else { return };
        let node = &mut self.model.trees[caller].nodes[call];
        node.kind = NodeKind::Error;
        let span = node.head;
        self.trees[caller]
            .maybe_written
            .extend(node.arguments.drain(..).filter_map(|argument| argument.value.variable()));
        if self.report.is_full() {
            return;
        }
        let cycle = path.iter().map(|&(tree, _)| tree).skip_while(|&tree| tree != callee).chain([callee]);
        let names: Vec<_> = cycle.map(|tree| self.model.trees[tree].path.as_str()).collect();
        let error = Diagnostic::error(
            span,
            format!("the subtree `{}` is recursive: {}", names[0], names.join(" -> ")),
        );
        self.report.push(error.help("a tree has a fixed size; loop with `while`, `for` or `Repeat` instead"));
    }

    fn measure(&mut self, id: TreeId, extents: &[Extent]) -> Extent {
        let count = self.model.trees[id].nodes.len();
        let mut measured = vec![Extent::default(); count];
        let (mut needs_clock, mut needs_random) = (false, false);
        for (index, node) in self.model.trees[id].nodes.iter().enumerate().rev() {
            let mut extent = Extent { size: 1, ..Extent::default() };
            // Braces that make a Sequence belong to the level of the `if` or loop that has them.
            let level = usize::from(!self.sources.text(node.head).starts_with('{'));
            for &child in &node.children {
                extent.add(measured[child], level);
            }
            if let Some(callee) = node.callee() {
                let tree = &self.model.trees[callee];
                extent.add(extents[callee], usize::from(tree.nodes[0].children.is_empty()));
                (needs_clock, needs_random) =
                    (needs_clock | tree.needs_clock, needs_random | tree.needs_random);
            }
            needs_clock |= node.builtin().is_some_and(Builtin::needs_clock);
            needs_random |= node.builtin().is_some_and(Builtin::needs_random);
            measured[index] = extent;
        }
        let tree = &mut self.model.trees[id];
        (tree.needs_clock, tree.needs_random) = (needs_clock, needs_random);
        let mut whole = measured[0];
        if whole.size > limits::EXPANDED_NODES || whole.depth > limits::NESTING {
            let excess = if whole.size > limits::EXPANDED_NODES {
                "has more nodes than the limit of 1,000,000".to_owned()
            } else {
                format!("is nested deeper than the limit of {} levels", limits::NESTING)
            };
            if !whole.refused && !self.trees[id].syntax.damaged {
                self.report
                    .error(tree.name.span, format!("with its subtrees expanded, `{}` {excess}", tree.path));
            }
            whole.refused = true;
            return whole;
        }
        for index in 0..count {
            tree.nodes[index].size = measured[index].size as u32;
            let mut next = tree.nodes[index].id + 1;
            for position in 0..tree.nodes[index].children.len() {
                let child = tree.nodes[index].children[position];
                tree.nodes[child].id = next;
                next += measured[child].size as u32;
            }
        }
        whole
    }
}

impl Extent {
    fn add(&mut self, inner: Extent, levels: usize) {
        self.size = self.size.saturating_add(inner.size);
        self.depth = self.depth.max(inner.depth + levels);
        self.refused |= inner.refused;
    }
}
