//! `idle_rate`: a `RateController` that its parent starts anew each time.

use super::Linter;
use crate::builtin::Builtin;
use crate::check::levels::Lint;
use crate::model::TreeId;
use bracetree_syntax::diagnostic::Diagnostic;

impl Linter<'_, '_> {
    pub(super) fn idle_rates(&mut self, id: TreeId) {
        let nodes = &self.model.trees[id].nodes;
        let forgetful = nodes.iter().filter(|parent| !parent.builtin().is_some_and(Builtin::keeps_succeeded));
        let unkept = nodes
            .first()
            .into_iter()
            .chain(forgetful.flat_map(|parent| &parent.children).map(|&child| &nodes[child]));
        for node in unkept.filter(|node| node.builtin() == Some(Builtin::RateController)) {
            let message = "this `RateController` limits nothing, because it starts anew after each success";
            let help = "put it directly in a `PipelineSequence`, or write `Every (time <- ...) { ... }`";
            self.raise(id, Lint::IdleRate, Diagnostic::warning(node.head, message).help(help));
        }
    }
}
