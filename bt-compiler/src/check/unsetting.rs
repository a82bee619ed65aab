//! A variable that starts with a value is no `Option` to the host, so nothing may unset it.

use super::Checker;
use crate::model::{Node, NodeKind, TreeId, Update, VariableId};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use std::collections::HashSet;

impl Checker<'_> {
    pub(super) fn check_unsetting(&mut self, callees_first: &[TreeId]) {
        // The parameters that their trees may unset.
        let mut parameters = HashSet::new();
        for &id in callees_first {
            let tree = &self.model.trees[id];
            for node in &tree.nodes {
                for (position, span) in self.unset_by(node, &parameters) {
                    let variable = &tree.variables[position];
                    let Some(initial) = &variable.initial else {
                        parameters.extend((position < tree.parameters.len()).then_some((id, position)));
                        continue;
                    };
                    let name = variable.written_name();
                    let error = Diagnostic::error(
                        span,
                        format!("this may unset `{name}`, which starts with a value and so always has one"),
                    );
                    let help = if position < tree.parameters.len() {
                        "remove its default".to_owned()
                    } else {
                        format!("write `{name} = ...` without `var` there, so that it starts unset")
                    };
                    self.report.push(error.related(initial.span, "it starts with this").help(help));
                }
            }
        }
    }

    fn unset_by(&self, node: &Node, parameters: &HashSet<(TreeId, VariableId)>) -> Vec<(VariableId, Span)> {
        if let NodeKind::Update(update) = &node.kind {
            return match **update {
                Update::Unset(variable) | Update::Optional(variable, _) => vec![(variable, node.head)],
                Update::Field(..) => Vec::new(),
            };
        }
        let error_port = node.declaration().and_then(|id| self.model.declarations[id].error_port());
        let unsets = |port| {
            error_port == Some(port)
                || !parameters.is_empty()
                    && node.callee().is_some_and(|callee| parameters.contains(&(callee, port)))
        };
        let arguments = node.arguments.iter().filter(|argument| unsets(argument.port));
        arguments.filter_map(|argument| Some((argument.value.variable()?, argument.value.span))).collect()
    }
}
