//! Checking the bindings of a node or a subtree call against its ports.

use super::attributes::Lint;
use super::{Checker, expr};
use crate::ast::{self, Binding, Direction};
use crate::diagnostic::{Diagnostic, listed};
use crate::model::{Argument, Expr, Port, Symbol, TreeId};
use crate::types::Type;
use std::collections::HashMap;

/// What all kinds of port have in common.
struct Signature {
    name: String,
    direction: Direction,
    required: bool,
}

impl Checker<'_> {
    fn declared_ports(&self, owner: Symbol) -> &[Port] {
        match owner {
            Symbol::Declaration(id) => &self.model.declarations[id].ports,
            Symbol::Tree(id) => &self.model.trees[id].parameters,
            _ => &[],
        }
    }

    fn signatures(&self, owner: Symbol) -> Vec<Signature> {
        let Symbol::Builtin(builtin) = owner else {
            let signature = |port: &Port| Signature {
                name: port.name.text.clone(),
                direction: port.direction,
                required: port.is_required(),
            };
            return self.declared_ports(owner).iter().map(signature).collect();
        };
        (builtin.info().ports.iter())
            .map(|port| Signature {
                name: port.name.to_owned(),
                direction: port.direction(),
                required: port.default.is_none()
                    && port.direction() == Direction::In
                    && !port.name.starts_with("case_"),
            })
            .collect()
    }

    pub(super) fn port_index(&self, owner: Symbol, name: &str) -> Option<usize> {
        match owner {
            Symbol::Builtin(builtin) => {
                builtin.info().ports.iter().position(|port| port.name == name || port.alias == Some(name))
            }
            _ => self.names.ports.get(&(owner, name.to_owned())).copied(),
        }
    }

    /// Keeps a binding that could not be checked from causing more messages about its variables.
    pub(super) fn lose_binding(&mut self, tree: TreeId, binding: &Binding) {
        binding.value.paths(&mut |path| {
            if let Some(symbol @ Symbol::Variable(_, variable)) = self.value_symbol(Some(tree), path) {
                self.refer(path.span, symbol);
                if !matches!(binding.arrow, Some((Direction::In, _))) {
                    self.trees[tree].maybe_written.push(variable);
                }
            }
        });
    }

    pub(super) fn arguments(&mut self, tree: TreeId, owner: Symbol, used: &ast::Use) -> Vec<Argument> {
        let ports = self.signatures(owner);
        let mut damaged = used.damaged
            || match owner {
                Symbol::Declaration(id) => self.model.declarations[id].damaged,
                Symbol::Tree(id) => self.trees[id].syntax.damaged,
                _ => false,
            };
        let mut bound = HashMap::new();
        let mut meant = Vec::new();
        let mut arguments = Vec::new();
        for binding in &used.bindings {
            let Some(port) = self.port_index(owner, &binding.port.text) else {
                self.lose_binding(tree, binding);
                if !damaged {
                    let nearest = self.unknown_port(owner, used, binding, &ports);
                    // With one port, a wrong name can only have meant that one.
                    damaged |= nearest.is_none() && ports.len() == 1;
                    meant.extend(nearest);
                }
                continue;
            };
            if let Some(first) = bound.insert(port, binding.port.span) {
                self.lose_binding(tree, binding);
                let error =
                    Diagnostic::error(binding.port.span, format!("`{}` is bound twice", ports[port].name));
                self.report.push(error.related(first, "the first is here"));
                continue;
            }
            arguments.push(Argument { port, value: self.argument(tree, owner, port, &ports[port], binding) });
        }
        for (position, port) in ports.iter().enumerate() {
            if port.required && !damaged && !bound.contains_key(&position) && !meant.contains(&port.name) {
                self.missing(tree, owner, used, port);
            }
        }
        arguments
    }

    fn unknown_port(
        &mut self,
        owner: Symbol,
        used: &ast::Use,
        binding: &Binding,
        ports: &[Signature],
    ) -> Option<String> {
        let what = if matches!(owner, Symbol::Tree(_)) { "parameter" } else { "port" };
        let aliases = if let Symbol::Builtin(builtin) = owner { builtin.info().ports } else { &[] };
        let names = || ports.iter().map(|port| port.name.as_str());
        let nearest = self
            .report
            .nearest(&binding.port.text, names().chain(aliases.iter().filter_map(|port| port.alias)));
        let help = if ports.is_empty() {
            format!("it has no {what}s")
        } else {
            format!("its {what}s are {}", listed(names()))
        };
        let message = format!("`{}` has no {what} `{}`", used.path.text(), binding.port.text);
        self.report.push(Diagnostic::error(binding.port.span, message).suggest(nearest.clone()).help(help));
        nearest.and_then(|name| Some(ports[self.port_index(owner, &name)?].name.clone()))
    }

    fn missing(&mut self, tree: TreeId, owner: Symbol, used: &ast::Use, port: &Signature) {
        let (name, is_call) = (&port.name, matches!(owner, Symbol::Tree(_)));
        let what = if is_call { "argument" } else { "input" };
        let value = if port.direction == Direction::In { "value" } else { "variable" };
        let error = Diagnostic::error(
            used.path.span,
            format!("`{}` is missing its {what} `{name}`", used.path.text()),
        )
        .help(format!("bind it with `({name} {} {value})`", port.direction.arrow()));
        if is_call {
            self.trees[tree].levels.raise(Lint::MissingArgument, error, &mut self.report);
        } else {
            self.report.push(error);
        }
    }

    fn argument(
        &mut self,
        tree: TreeId,
        owner: Symbol,
        position: usize,
        port: &Signature,
        binding: &Binding,
    ) -> Expr {
        let symbol = match owner {
            Symbol::Declaration(id) => Symbol::Port(id, position),
            Symbol::Builtin(builtin) => Symbol::BuiltinPort(builtin, position),
            Symbol::Tree(callee) => Symbol::Variable(callee, position),
            other => other,
        };
        self.refer(binding.port.span, symbol);
        let value = &binding.value;
        if let Some((arrow, span)) = binding.arrow.filter(|(arrow, _)| *arrow != port.direction) {
            let (name, keyword, right) = (&port.name, port.direction.keyword(), port.direction.arrow());
            let mut error = Diagnostic::error(
                span,
                format!(
                    "`{name}` is an `{keyword}` port, so its arrow is `{right}`, not `{}`",
                    arrow.arrow()
                ),
            );
            error.replacement = Some(right.to_owned());
            self.report.push(error);
            self.lose_binding(tree, &Binding { arrow: None, ..binding.clone() });
            return expr::error(value.span);
        }
        if port.direction != Direction::In {
            let ast::ExprKind::Path(path) = &value.ungrouped().kind else {
                return self.not_a_variable(port, value);
            };
            let Some(name) = path.single() else { return self.not_a_variable(port, value) };
            if self.writable(tree, name).is_none() {
                return expr::error(value.span);
            }
        }
        match owner {
            Symbol::Builtin(builtin) => self.builtin_argument(tree, &builtin.info().ports[position], binding),
            _ => {
                let ty: Type = self.declared_ports(owner)[position].ty.clone();
                self.port_value(Some(tree), value, &ty, &port.name)
            }
        }
    }

    fn not_a_variable(&mut self, port: &Signature, value: &ast::Expr) -> Expr {
        if !matches!(value.kind, ast::ExprKind::Error) {
            self.report.error(
                value.span,
                format!(
                    "`{}` is an `{}` port, so it needs a variable to write",
                    port.name,
                    port.direction.keyword()
                ),
            );
        }
        expr::error(value.span)
    }
}
