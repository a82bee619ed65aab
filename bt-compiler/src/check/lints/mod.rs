//! The lints that need the whole model.

mod cleanup;
mod idle_rate;
mod never_read;
mod never_written;
mod open_guard;
mod reactive;
mod unreachable;

use super::levels::Lint;
use super::outcomes::Outcomes;
use super::{Checker, TreeFacts};
use crate::model::{Model, Node, TreeId};
use bracetree_syntax::diagnostic::{Diagnostic, Report, brief};
use bracetree_syntax::source::{Sources, Span};
use std::cell::Cell;

impl Checker<'_> {
    pub(super) fn lint(&mut self, callees_first: &[TreeId], outcomes: &[Vec<Outcomes>]) {
        let usages = self.usages(callees_first);
        for &id in callees_first {
            if !self.is_partial(id) {
                self.lint_unreachable(id, &outcomes[id]);
                self.lint_never_written(id, &usages[id]);
            }
        }
        if !self.report.has_errors() {
            self.refuse_untyped_receivers();
        }
        // After an error a call or a binding may be missing only because it could not be read.
        if self.report.has_errors() {
            return;
        }
        self.lint_unused();
        let Checker { model, trees, sources, report, .. } = self;
        let mut linter = Linter { model, trees, sources, report, outcomes, budget: Budget::default() };
        for &id in callees_first {
            linter.reactive_lists(id);
            linter.idle_rates(id);
            linter.never_read(id, &usages[id]);
        }
        linter.open_guards(callees_first);
        linter.overwritten_before_cleanups(callees_first);
        self.settle_unknown_types(&usages);
    }
}

/// What the lints on a model without errors work with.
struct Linter<'c, 'a> {
    model: &'c Model,
    trees: &'c [TreeFacts<'a>],
    sources: &'c Sources,
    outcomes: &'c [Vec<Outcomes>],
    report: &'c mut Report,
    budget: Budget,
}

/// Bounds the searches that look at a node more than once, so that no program takes quadratic time.
#[derive(Default)]
struct Budget(Cell<usize>);

impl Budget {
    /// Whether one more step may be taken.
    fn spend(&self) -> bool {
        const STEPS: usize = 10_000_000;
        self.0.update(|spent| spent + 1);
        self.0.get() <= STEPS
    }
}

impl Linter<'_, '_> {
    fn allows(&self, tree: TreeId, lint: Lint) -> bool {
        self.trees[tree].levels.allows(lint)
    }

    fn raise(&mut self, tree: TreeId, lint: Lint, warning: Diagnostic) {
        self.trees[tree].levels.raise(lint, warning, self.report);
    }

    fn name(&self, tree: TreeId, node: &Node) -> String {
        let tree = &self.model.trees[tree];
        // Braces have no name, so what they start with stands for them.
        let first = node.children.first().filter(|_| self.sources.text(node.head) == "{");
        brief(&self.model.title(tree, first.map_or(node, |&first| &tree.nodes[first]))).into_owned()
    }

    /// A node as it is written, to stand in a rewrite. One that is long or has several lines is cut to its start.
    fn quote(&self, node: &Node) -> String {
        self.quote_span(node.span, node.head)
    }

    fn quote_span(&self, whole: Span, head: Span) -> String {
        const LONGEST: usize = 60;
        let text = self.sources.text(whole);
        if text.len() <= LONGEST && !text.contains(['\n', '\r']) {
            text.to_owned()
        } else {
            format!("{} ...", brief(self.sources.text(head)))
        }
    }
}
