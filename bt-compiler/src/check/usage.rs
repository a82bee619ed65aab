//! How each tree uses its variables, and the type of those that nothing types.

use super::{Checker, Purpose};
use crate::model::{Expr, NodeKind, Pattern, TreeId};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

#[derive(Clone, Default)]
pub(super) struct Usage {
    pub first_read: Vec<Option<Span>>,
    /// An `inout` port or a `+=` does not count: it fails until something else has set the variable.
    pub written: Vec<bool>,
    /// Whether it is bound to a parameter that the subtree both writes and reads.
    pub lent: Vec<bool>,
}

impl Usage {
    fn read(&mut self, value: &Expr) {
        value.variables(|variable, span| _ = self.first_read[variable].get_or_insert(span));
    }
}

impl Checker<'_> {
    pub(super) fn usages(&self, callees_first: &[TreeId]) -> Vec<Usage> {
        let mut usages = vec![Usage::default(); self.trees.len()];
        for &id in callees_first {
            usages[id] = self.usage(id, &usages);
        }
        usages
    }

    fn usage(&self, id: TreeId, usages: &[Usage]) -> Usage {
        let tree = &self.model.trees[id];
        let mut usage = Usage {
            first_read: vec![None; tree.variables.len()],
            lent: vec![false; tree.variables.len()],
            written: vec![false; tree.variables.len()],
        };
        for &variable in &self.trees[id].maybe_written {
            usage.written[variable] = true;
        }
        for node in &tree.nodes {
            node.own_expressions().for_each(|value| usage.read(value));
            node.patterns()
                .iter()
                .flat_map(Pattern::bound)
                .for_each(|variable| usage.written[variable] = true);
            if let Some((variable, value)) = node.assignment() {
                let mut needs_itself = false;
                value.variables(|read, _| needs_itself |= read == variable);
                usage.written[variable] |= !needs_itself;
            }
            for argument in &node.arguments {
                let writes = match (self.model.port_of(node, argument.port), &node.kind) {
                    (Some((_, Direction::InOut)), NodeKind::Call(callee)) => {
                        usages[*callee].written[argument.port]
                    }
                    (port, _) => matches!(port, Some((_, Direction::Out))),
                };
                match argument.value.variable() {
                    Some(variable) if writes => {
                        usage.written[variable] = true;
                        usage.lent[variable] |= node.callee().is_some_and(|callee| {
                            usages[callee].first_read[argument.port].is_some()
                                || usages[callee].lent[argument.port]
                        });
                    }
                    _ => usage.read(&argument.value),
                }
            }
        }
        usage
    }

    /// A member of a value of no known type is an error, unless another explains that.
    pub(super) fn refuse_untyped_receivers(&mut self) {
        for (receiver, member) in std::mem::take(&mut self.untyped) {
            let (receiver_text, member) = (self.sources.text(receiver), self.sources.text(member));
            let error = Diagnostic::error(
                receiver,
                format!("nothing gives `{receiver_text}` a type, so it has no `{member}`"),
            );
            self.report.push(error.help("write its type where it is declared, or on the port that sets it"));
        }
    }

    /// The engines need every variable to have a type. One that nothing types is a flag, unless it
    /// is a parameter that the host sets.
    pub(super) fn settle_unknown_types(&mut self, usages: &[Usage]) {
        let all_typed = self
            .model
            .declarations
            .iter()
            .flat_map(|declaration| &declaration.ports)
            .all(|port| port.ty.is_known());
        if self.options.purpose == Purpose::Tool && !all_typed {
            return;
        }
        for (tree, usage) in self.model.trees.iter_mut().zip(usages) {
            for (position, variable) in
                tree.variables.iter_mut().enumerate().filter(|(_, variable)| !variable.ty.is_known())
            {
                let is_parameter = position < tree.parameters.len();
                let is_used = usage.first_read[position].is_some() || usage.written[position];
                if !(is_used || is_parameter && tree.exported) {
                    variable.ty = Type::Bool;
                } else if all_typed {
                    let name = variable.written_name();
                    let example = if is_parameter {
                        format!("`{name}: Type` in the tree's parameters")
                    } else {
                        format!("`var {name}: Type`")
                    };
                    let error =
                        Diagnostic::error(variable.name.span, format!("nothing gives `{name}` a type"));
                    self.report.push(error.help(format!("write {example}")));
                }
            }
        }
    }
}
