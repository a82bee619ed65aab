//! The lints that need the whole model: `never_written`, `unreachable` and `unused_tree`.

use super::levels::Lint;
use super::outcomes::Outcomes;
use super::{Checker, Purpose};
use crate::builtin::Gives;
use crate::model::{Expr, NodeKind, TreeId, VariableId};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

/// How a tree uses each of its variables.
#[derive(Clone, Default)]
struct Usage {
    first_read: Vec<Option<Span>>,
    /// An `inout` port or a `+=` does not count: it fails until something else has set the variable.
    written: Vec<bool>,
}

impl Usage {
    fn read(&mut self, value: &Expr) {
        value.walk(&mut |part| {
            if let Some(variable) = part.variable() {
                self.first_read[variable].get_or_insert(part.span);
            }
        });
    }
}

impl Checker<'_> {
    pub(super) fn lint(&mut self, callees_first: &[TreeId], outcomes: &[Vec<Outcomes>]) {
        let mut usages = vec![Usage::default(); self.trees.len()];
        let mut called = vec![false; self.trees.len()];
        for &id in callees_first {
            usages[id] = self.usage(id, &usages);
            for node in &self.model.trees[id].nodes {
                if let NodeKind::Call(callee) = node.kind {
                    called[callee] = true;
                }
            }
            if !self.trees[id].syntax.damaged {
                self.lint_unreachable(id, &outcomes[id]);
                self.lint_never_written(id, &usages[id]);
            }
        }
        // After an error a call may be missing only because it could not be read.
        if !self.report.has_errors() {
            self.lint_unused(&called);
            self.settle_unknown_types(&usages);
        }
    }

    fn usage(&self, id: TreeId, usages: &[Usage]) -> Usage {
        let tree = &self.model.trees[id];
        let mut usage = Usage {
            first_read: vec![None; tree.variables.len()],
            written: vec![false; tree.variables.len()],
        };
        for &variable in &self.trees[id].maybe_written {
            usage.written[variable] = true;
        }
        for node in &tree.nodes {
            node.own_expressions().for_each(|value| usage.read(value));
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
                    Some(variable) if writes => usage.written[variable] = true,
                    _ => usage.read(&argument.value),
                }
            }
        }
        usage
    }

    fn lint_never_written(&mut self, id: TreeId, usage: &Usage) {
        if self.trees[id].levels.allows(Lint::NeverWritten) {
            return;
        }
        let tree = &self.model.trees[id];
        for (position, variable) in tree.variables.iter().enumerate().skip(tree.parameters.len()) {
            let Some(span) = usage.first_read[position].filter(|_| !usage.written[position]) else {
                continue;
            };
            let name = &variable.name.text;
            if self.user_node(id, name).is_some() {
                let error = Diagnostic::error(span, format!("`{name}` is a node, so it has no value"));
                let help = format!(
                    "test its result with `if ({name})`; to make it the next child, put `;` before it"
                );
                self.trees[id].levels.raise(Lint::NeverWritten, error.help(help), &mut self.report);
                continue;
            }
            let is_constant = name.chars().any(char::is_uppercase) && !name.chars().any(char::is_lowercase);
            if is_constant && self.incomplete {
                continue;
            }
            let set_it = format!(
                "set it with `var {name} = ...` or an output (`port -> {name}`), or make it a parameter of `{}`",
                tree.name.text
            );
            let help = if self.sources[span.file].text()[span.end as usize..].starts_with('(') {
                bracetree_syntax::parser::NO_CALLS.to_owned()
            } else if is_constant {
                format!("if it is a Rust constant, declare it with `const {name}: {};`", variable.ty)
            } else if variable.ty == Type::String {
                format!("if it is text, write `\"{name}\"`; otherwise {set_it}")
            } else {
                set_it
            };
            let error = Diagnostic::error(span, format!("`{name}` is read but never written"));
            let error = error.suggest(self.nearest_value(id, position, usage)).help(help);
            self.trees[id].levels.raise(Lint::NeverWritten, error, &mut self.report);
        }
    }

    fn nearest_value(&self, id: TreeId, unwritten: VariableId, usage: &Usage) -> Option<String> {
        let tree = &self.model.trees[id];
        let variable = &tree.variables[unwritten];
        let variant = self.enum_of(&variable.ty).and_then(|known| {
            let same = known
                .variants
                .iter()
                .find(|variant| variant.name.text.eq_ignore_ascii_case(&variable.name.text))?;
            Some(format!("{}::{}", known.name.text, same.name.text))
        });
        let set = tree
            .variables
            .iter()
            .enumerate()
            .filter(|&(position, _)| position < tree.parameters.len() || usage.written[position]);
        let names = set
            .map(|(_, other)| &other.name)
            .chain(self.model.constants.iter().map(|constant| &constant.name));
        variant.or_else(|| self.report.nearest(&variable.name.text, names.map(|name| name.text.as_str())))
    }

    fn lint_unreachable(&mut self, id: TreeId, outcomes: &[Outcomes]) {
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

    fn lint_unused(&mut self, called: &[bool]) {
        for ((tree, facts), &called) in self.model.trees.iter().zip(&self.trees).zip(called) {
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

    /// The engines need every variable to have a type. One that nothing types is a flag, unless it
    /// is a parameter that the host sets.
    fn settle_unknown_types(&mut self, usages: &[Usage]) {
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
                    let name = &variable.name.text;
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
