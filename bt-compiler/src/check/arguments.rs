//! Checking the bindings of a node or a subtree call against its ports.

use super::Checker;
use super::levels::Lint;
use super::scope::{Owner, ValueName};
use crate::builtin::{Builtin, BuiltinPort};
use crate::model::{Argument, Expr, Port, Symbol, TreeId};
use bracetree_syntax::ast::{self, Binding, Direction};
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::types::Type;

/// What all kinds of port have in common.
pub(super) struct Signature<'a> {
    pub name: &'a str,
    pub direction: Direction,
    pub required: bool,
}

fn builtin_ports(owner: Owner) -> &'static [BuiltinPort] {
    if let Owner::Builtin(builtin) = owner { builtin.info().ports } else { &[] }
}

fn noun(owner: Owner) -> &'static str {
    if matches!(owner, Owner::Tree(_)) { "parameter" } else { "port" }
}

impl Checker<'_> {
    fn declared_ports(&self, owner: Owner) -> &[Port] {
        match owner {
            Owner::Declaration(id) => &self.model.declarations[id].ports,
            Owner::Tree(id) => &self.model.trees[id].parameters,
            Owner::Builtin(_) => &[],
        }
    }

    /// The ports of a built-in, a user's node or a tree.
    pub(super) fn signatures(&self, owner: Owner) -> impl Iterator<Item = Signature<'_>> {
        let declared = self.declared_ports(owner).iter().map(|port| Signature {
            name: &port.name.text,
            direction: port.direction,
            required: port.is_required(),
        });
        declared.chain(builtin_ports(owner).iter().map(|port| Signature {
            name: port.name,
            direction: port.direction(),
            required: port.is_required(),
        }))
    }

    pub(super) fn port_index(&self, owner: Owner, name: &str) -> Option<usize> {
        (self.declared_ports(owner).iter().position(|port| port.name.text == name)).or_else(|| {
            builtin_ports(owner).iter().position(|port| port.name == name || port.alias == Some(name))
        })
    }

    fn is_damaged(&self, owner: Owner) -> bool {
        match owner {
            Owner::Declaration(id) => self.model.declarations[id].damaged,
            Owner::Tree(id) => self.trees[id].syntax.damaged,
            Owner::Builtin(_) => false,
        }
    }

    /// Keeps a binding that could not be checked from causing more messages about its variables.
    pub(super) fn lose_binding(&mut self, tree: TreeId, binding: &Binding) {
        binding.value.paths(&mut |path| {
            if let Some(ValueName::Variable(_, variable)) = self.value_named(Some(tree), path) {
                self.refer(path.span, Symbol::Variable(tree, variable));
                if !matches!(binding.arrow, Some((Direction::In, _))) {
                    self.trees[tree].maybe_written.push(variable);
                }
            }
        });
    }

    /// `excused` says that a mistake which explains any missing input has been reported.
    pub(super) fn arguments(
        &mut self,
        tree: TreeId,
        owner: Owner,
        used: &ast::Use,
        excused: bool,
    ) -> Vec<Argument> {
        let damaged = used.damaged || self.is_damaged(owner);
        let mut bound = vec![None; self.declared_ports(owner).len() + builtin_ports(owner).len()];
        let mut unknown = Vec::new();
        let mut arguments = Vec::with_capacity(used.bindings.len());
        let mut bindings = used.bindings.iter().peekable();
        while let Some(binding) = bindings.next() {
            let Some(port) = self.port_index(owner, &binding.port.text) else {
                self.lose_binding(tree, binding);
                // As in `time <- 5 s`, a bare name after a faulty value is part of that value.
                let after_error = arguments.last().is_some_and(|last: &Argument| last.value.is_error());
                unknown.extend((!after_error || binding.arrow.is_some()).then_some(binding));
                continue;
            };
            if let Some(first) = bound[port].replace(binding.port.span) {
                self.lose_binding(tree, binding);
                let error =
                    Diagnostic::error(binding.port.span, format!("`{}` is bound twice", binding.port.text));
                self.report.push(error.related(first, "the first is here"));
                continue;
            }
            if bindings
                .next_if(|next| !damaged && self.refuse_missing_arrow(tree, owner, binding, next))
                .is_some()
            {
                continue;
            }
            arguments.push(Argument { port, value: self.argument(tree, owner, port, binding) });
        }
        if damaged || self.report.is_full() {
            return arguments;
        }
        let mut missing: Vec<_> = (self.signatures(owner).zip(bound).enumerate())
            .filter(|(_, (port, bound))| port.required && bound.is_none() && !excused)
            .map(|(position, _)| position)
            .collect();
        for binding in unknown {
            let (error, meant) = self.unknown_port(tree, owner, used, binding, &missing);
            self.report.push(error);
            missing.retain(|&position| Some(position) != meant);
        }
        for position in missing {
            self.missing(tree, owner, used, position);
        }
        arguments
    }

    /// The error, and the port that was probably meant.
    fn unknown_port(
        &self,
        tree: TreeId,
        owner: Owner,
        used: &ast::Use,
        binding: &Binding,
        missing: &[usize],
    ) -> (Diagnostic, Option<usize>) {
        let (what, name) = (noun(owner), &binding.port.text);
        let names = || self.signatures(owner).map(|port| port.name);
        let nearest = self
            .report
            .nearest(name, names().chain(builtin_ports(owner).iter().filter_map(|port| port.alias)));
        let meant = match (&nearest, missing) {
            (Some(nearest), _) => self.port_index(owner, nearest),
            (None, &[only]) => Some(only),
            _ => None,
        };
        let help = match (binding.arrow, meant.and_then(|position| self.signatures(owner).nth(position))) {
            (None, Some(port)) => format!("write `{} {} {name}`", port.name, port.direction.arrow()),
            (None, _)
                if used.bindings.len() == 1
                    && (names().next().is_none() || self.user_node(tree, name).is_some()) =>
            {
                format!("to make `({name})` the next child, put `;` before it")
            }
            _ if names().next().is_none() => format!("it has no {what}s"),
            _ => format!("its {what}s are {}", listed(names())),
        };
        let message = format!("`{}` has no {what} `{name}`", used.path.key());
        (Diagnostic::error(binding.port.span, message).suggest(nearest).help(help), meant)
    }

    fn missing(&mut self, tree: TreeId, owner: Owner, used: &ast::Use, position: usize) {
        let Some(Signature { name, direction, .. }) = self.signatures(owner).nth(position) else { return };
        let is_call = matches!(owner, Owner::Tree(_));
        let what = if is_call { "argument" } else { "input" };
        let value = if direction == Direction::In { "value" } else { "variable" };
        let message = format!("`{}` is missing its {what} `{name}`", used.path.key());
        let error = Diagnostic::error(used.path.span, message)
            .help(format!("bind it with `({name} {} {value})`", direction.arrow()));
        if is_call {
            self.trees[tree].levels.raise(Lint::MissingArgument, error, &mut self.report);
        } else {
            self.report.push(error);
        }
    }

    fn argument(&mut self, tree: TreeId, owner: Owner, position: usize, binding: &Binding) -> Expr {
        let name = &binding.port.text;
        let direction = self.signatures(owner).nth(position).map_or(Direction::In, |port| port.direction);
        self.refer(binding.port.span, owner.port_symbol(position));
        let value = &binding.value;
        if let Some((arrow, span)) = binding.arrow.filter(|(arrow, _)| *arrow != direction) {
            let (what, keyword, right) = (noun(owner), direction.keyword(), direction.arrow());
            let mut error = Diagnostic::error(
                span,
                format!(
                    "`{name}` is an `{keyword}` {what}, so its arrow is `{right}`, not `{}`",
                    arrow.arrow()
                ),
            );
            error.replacement = Some(right.to_owned());
            if !self.is_damaged(owner) {
                self.report.push(error);
            }
            self.lose_binding(tree, &Binding { arrow: None, ..binding.clone() });
            return Expr::error(value.span);
        }
        if direction != Direction::In {
            let variable = value.place();
            let is_whole = matches!(owner, Owner::Tree(_) | Owner::Builtin(Builtin::PersistentSequence))
                || matches!(owner, Owner::Declaration(id) if self.model.declarations[id].error_port() == Some(position));
            if is_whole && variable.is_some() && value.ungrouped().name().is_none() {
                let error = Diagnostic::error(
                    value.span,
                    format!("`{name}` stands for a whole variable, so it cannot be bound to a field"),
                );
                self.report.push(error.help("bind a variable, and assign that to the field afterwards"));
                return Expr::error(value.span);
            }
            if variable.is_none() && !matches!(value.kind, ast::ExprKind::Error) {
                let (what, keyword) = (noun(owner), direction.keyword());
                self.report.error(
                    value.span,
                    format!("`{name}` is an `{keyword}` {what}, so it needs a variable to write"),
                );
            }
            if variable.and_then(|variable| self.writable(tree, variable)).is_none() {
                return Expr::error(value.span);
            }
        }
        match owner {
            Owner::Builtin(builtin) => self.builtin_argument(tree, &builtin.info().ports[position], binding),
            Owner::Declaration(_) | Owner::Tree(_) => {
                let ty: Type = self.declared_ports(owner)[position].ty.clone();
                self.port_value(Some(tree), value, &ty, name)
            }
        }
    }
}
