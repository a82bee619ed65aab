//! The guards of a `select` end within their tick.

use super::Checker;
use super::outcomes::{Outcomes, runs_by_itself};
use crate::model::{Node, NodeIndex, NodeKind, TreeId};
use bracetree_syntax::ast::Returns;
use bracetree_syntax::diagnostic::Diagnostic;

impl Checker<'_> {
    /// Where nothing declares what a leaf returns, standing in a guard does: an inferred node returns
    /// `bool`, and rustc holds a `do` leaf to the same.
    pub(super) fn settle_guards(&mut self, callees_first: &[TreeId]) {
        let model = &mut self.model;
        let mut is_guard = vec![false; model.trees.len()];
        for &id in callees_first.iter().rev() {
            let nodes = &model.trees[id].nodes;
            let guards = nodes.iter().flat_map(Node::select_arms).filter_map(|arm| arm.guard);
            let mut pending: Vec<_> = guards.chain(is_guard[id].then_some(0)).collect();
            let mut seen = vec![false; if pending.is_empty() { 0 } else { nodes.len() }];
            while let Some(index) = pending.pop() {
                let node = &nodes[index];
                if std::mem::replace(&mut seen[index], true) {
                    continue;
                }
                if let Some(declaration) = node.declaration().map(|id| &mut model.declarations[id]) {
                    if declaration.inferred {
                        declaration.returns = Returns::Bool;
                    }
                } else if let NodeKind::Do(leaf) = &node.kind {
                    model.guards_in_rust.insert(leaf.body);
                } else if let Some(callee) = node.callee() {
                    is_guard[callee] = true;
                } else {
                    pending.extend(&node.children);
                }
            }
        }
    }

    pub(super) fn check_guards(&mut self, outcomes: &[Vec<Outcomes>]) {
        for (id, tree) in self.model.trees.iter().enumerate() {
            for guard in tree.nodes.iter().flat_map(Node::select_arms).filter_map(|arm| arm.guard) {
                if outcomes[id][guard].runs && !self.report.is_full() {
                    let error = self.running_guard(id, guard, outcomes);
                    self.report.push(error);
                }
            }
        }
    }

    /// The node at or beneath `index`, within its tree, that the `Running` comes from.
    fn source_of_running(&self, tree: TreeId, mut index: NodeIndex, outcomes: &[Vec<Outcomes>]) -> &Node {
        loop {
            let node = &self.model.trees[tree].nodes[index];
            match node.children.iter().find(|&&child| outcomes[tree][child].runs) {
                Some(&child) if !runs_by_itself(&self.model, node) => index = child,
                _ => return node,
            }
        }
    }

    fn running_guard(&self, mut tree: TreeId, guard: NodeIndex, outcomes: &[Vec<Outcomes>]) -> Diagnostic {
        let written = self.source_of_running(tree, guard, outcomes);
        let message = format!(
            "a guard must end within its tick, but `{}` can give `Running`",
            self.sources.text(written.head)
        );
        let mut error = Diagnostic::error(written.head, message);
        let mut source = written;
        while let Some(callee) = source.callee() {
            (tree, source) = (callee, self.source_of_running(callee, 0, outcomes));
        }
        let name = self.model.title(&self.model.trees[tree], source);
        if written.callee().is_some() {
            error = error.related(source.head, format!("it runs `{name}` here"));
        }
        error.help(match source.declaration().map(|id| &self.model.declarations[id]) {
            Some(declaration) if !declaration.winds_down => format!(
                "if `{name}` only tests something, add `-> bool` to its declaration; otherwise move it after `=>`"
            ),
            _ => format!("move `{name}` after `=>`; to test something less often, put the test in `Every (time <- ...) {{ ... }}`"),
        })
    }
}
