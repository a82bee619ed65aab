//! `unreachable` and `unused_tree`: what can never run.

use crate::builtin::Gives;
use crate::check::Checker;
use crate::check::levels::Lint;
use crate::check::outcomes::Outcomes;
use crate::model::{Node, TreeId};
use bracetree_syntax::diagnostic::Diagnostic;

impl Checker<'_> {
    pub(super) fn lint_unreachable(&mut self, id: TreeId, outcomes: &[Outcomes]) {
        let tree = &self.model.trees[id];
        for node in &tree.nodes {
            if let Some(arm) = node.select_arms().skip_while(|arm| arm.kind.has_guard()).nth(1) {
                let place = tree.nodes[arm.guard.unwrap_or(arm.body)].head;
                let warning = Diagnostic::warning(
                    place,
                    "this arm is never reached, because a `_` arm comes before it",
                );
                self.trees[id].levels.raise(
                    Lint::Unreachable,
                    warning.help("put the `_` arm last"),
                    &mut self.report,
                );
            }
            let Some(rule @ (Gives::Sequence | Gives::Fallback)) =
                node.builtin().map(|builtin| builtin.info().gives)
            else {
                continue;
            };
            let Some(pair) = node.children.windows(2).find(|pair| !outcomes[pair[0]].ever.lets_go_on(rule))
            else {
                continue;
            };
            let (blocker, next) = (&tree.nodes[pair[0]], &tree.nodes[pair[1]]);
            let never = if rule == Gives::Sequence { "succeeds" } else { "fails" };
            let message = format!(
                "`{}` is never reached, because `{}` before it never {never}",
                self.model.title(tree, next),
                self.model.title(tree, blocker)
            );
            self.trees[id].levels.raise(
                Lint::Unreachable,
                Diagnostic::warning(next.head, message),
                &mut self.report,
            );
        }
    }

    pub(super) fn lint_unused(&mut self) {
        let mut called = vec![false; self.trees.len()];
        self.model
            .trees
            .iter()
            .flat_map(|tree| &tree.nodes)
            .filter_map(Node::callee)
            .chain(self.model.trees.iter().filter_map(|tree| tree.instance_of))
            .for_each(|callee| called[callee] = true);
        for ((tree, facts), called) in self.model.trees.iter().zip(&self.trees).zip(called) {
            if !tree.exported && !facts.included && !called {
                let warning =
                    Diagnostic::warning(tree.name.span, format!("the tree `{}` is never used", tree.path));
                facts.levels.raise(
                    Lint::UnusedTree,
                    warning.help("call it from another tree, or write `pub tree` to give it a Rust type"),
                    &mut self.report,
                );
            }
        }
    }
}
