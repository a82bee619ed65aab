//! The rules for the ports of built-in nodes.

use super::Checker;
use super::literals::{self, signed};
use super::operators::inapplicable;
use crate::builtin::{Builtin, BuiltinPort, PortKind};
use crate::model::{Argument, Expr, ExprKind, Node, NodeKind, Pattern, TreeId};
use bracetree_syntax::ast::{self, Arity, Literal};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::literal;
use bracetree_syntax::types::{IntType, Type, Value};
use std::time::Duration;

const COUNT: Type = Type::Int(IntType::I64);
pub(super) const POSITION: Type = Type::Int(IntType::I32);

impl Checker<'_> {
    pub(super) fn builtin_argument(
        &mut self,
        tree: TreeId,
        port: &BuiltinPort,
        binding: &ast::Binding,
    ) -> Expr {
        let (value, name) = (&binding.value, binding.port.text.as_str());
        match port.kind {
            PortKind::Flag | PortKind::FlagOutput => self.port_value(Some(tree), value, &Type::Bool, name),
            PortKind::Time if name == port.name => self.port_value(Some(tree), value, &Type::Duration, name),
            PortKind::Time => self.milliseconds(tree, value, name),
            PortKind::Rate => self.port_value(Some(tree), value, &Type::F64, name),
            PortKind::Position => self.port_value(Some(tree), value, &POSITION, name),
            PortKind::Number => self.number(tree, value, name, Type::F64),
            PortKind::Rounds | PortKind::Ticks | PortKind::Threshold => self.number(tree, value, name, COUNT),
            // Typed with the other cases, in `switch`.
            PortKind::Comparable => Expr::error(value.span),
        }
    }

    /// A value of any number type, or any integer type if `literal_type` is one.
    fn number(&mut self, tree: TreeId, value: &ast::Expr, port: &str, literal_type: Type) -> Expr {
        let number = self.loosely_typed(tree, value, port, &literal_type);
        self.require_number(number, port, literal_type == COUNT)
    }

    /// A value of its own type, or of `literal_type` if it is a literal that has none.
    fn loosely_typed(&mut self, tree: TreeId, value: &ast::Expr, port: &str, literal_type: &Type) -> Expr {
        let untyped = matches!(
            signed(value),
            Some((Literal::Integer(_, None) | Literal::Float(_, None) | Literal::String(_), _))
        );
        self.port_value(Some(tree), value, if untyped { literal_type } else { &Type::Unknown }, port)
    }

    fn require_number(&mut self, number: Expr, port: &str, whole: bool) -> Expr {
        if matches!(number.ty, Type::Int(_) | Type::Unknown) || !whole && number.ty.is_number() {
            return number;
        }
        let wanted = if whole { "a whole number" } else { "a number" };
        self.report
            .error(number.span, format!("mismatched types: `{port}` takes {wanted}, found `{}`", number.ty));
        Expr::error(number.span)
    }

    fn milliseconds(&mut self, tree: TreeId, value: &ast::Expr, port: &str) -> Expr {
        let given = self.loosely_typed(tree, value, port, &COUNT);
        if given.ty == Type::Duration {
            return given;
        }
        let count = self.require_number(given, port, true);
        let kind = match count.value().and_then(Value::as_i64).map(u64::try_from) {
            Some(Ok(count)) => ExprKind::Value(Value::Duration(Duration::from_millis(count))),
            Some(Err(_)) => {
                self.report.error(value.span, format!("`{port}` cannot be negative"));
                ExprKind::Error
            }
            None => ExprKind::Milliseconds(Box::new(count)),
        };
        Expr { kind, ty: Type::Duration, span: value.span }
    }

    pub(super) fn rating(&mut self, tree: TreeId, attribute: &str, value: &ast::Expr) -> Expr {
        let rating = self.number(tree, value, attribute, Type::F64);
        let is_negative = matches!(rating.value(), Some(Value::Float(weight)) if *weight < 0.0)
            || matches!(rating.value(), Some(Value::F32(weight)) if *weight < 0.0);
        if attribute == "weight" && is_negative {
            self.report.error(value.span, "a weight cannot be negative");
        }
        rating
    }

    pub(super) fn finish_builtin(
        &mut self,
        tree: TreeId,
        builtin: Builtin,
        used: &ast::Use,
        children: usize,
        node: &mut Node,
    ) {
        if builtin == Builtin::Switch {
            return self.switch(tree, used, children, node);
        }
        if builtin == Builtin::PersistentSequence {
            let known = self.model.positions.len();
            self.model.positions.extend((known..=children).map(|position| Value::Signed(position as _)));
        }
        for (position, port) in builtin.info().ports.iter().enumerate() {
            if let Some(value) = node.argument(position) {
                let is_damaged = self.trees[tree].syntax.damaged;
                self.check_range(port, value, if is_damaged { 0 } else { children });
            } else if let Some(default) = port.default.filter(|_| !port.is_addition) {
                let (value, ty) = match port.kind {
                    PortKind::Flag | PortKind::FlagOutput => {
                        (default.parse().map(Value::Bool).ok(), Type::Bool)
                    }
                    PortKind::Number | PortKind::Rate => (default.parse().map(Value::Float).ok(), Type::F64),
                    PortKind::Time => {
                        let time = literal::number(default).ok().and_then(|time| {
                            literals::exactly(&time, false, &Type::Duration, node.head).ok()
                        });
                        (time, Type::Duration)
                    }
                    PortKind::Rounds
                    | PortKind::Ticks
                    | PortKind::Threshold
                    | PortKind::Position
                    | PortKind::Comparable => (default.parse().map(Value::Signed).ok(), COUNT),
                };
                let kind = value.map_or(ExprKind::Error, ExprKind::Value);
                node.arguments.reserve_exact(1);
                node.arguments.push(Argument { port: position, value: Expr { kind, ty, span: node.head } });
            }
        }
    }

    fn check_range(&mut self, port: &BuiltinPort, value: &Expr, children: usize) {
        if port.kind == PortKind::Rate && matches!(value.value(), Some(Value::Float(rate)) if *rate <= 0.0) {
            return self.report.error(value.span, format!("`{}` must be above 0", port.name));
        }
        let Some(count) = value.value().and_then(Value::as_i64) else { return };
        let most = i64::from(u32::MAX);
        let help = match port.kind {
            PortKind::Rounds if !(-1..=most).contains(&count) => format!("write 0 to {most}, or -1 for ever"),
            PortKind::Ticks if !(0..=most).contains(&count) => format!("write 0 to {most}"),
            PortKind::Threshold if children == 1 && count.unsigned_abs() != 1 => {
                "with 1 child write 1".to_owned()
            }
            PortKind::Threshold if children > 0 && !(1..=children as u64).contains(&count.unsigned_abs()) => {
                format!(
                    "with {children} children write 1 to {children}, or count back from all of them with -1 to -{children}"
                )
            }
            PortKind::Rounds
            | PortKind::Ticks
            | PortKind::Threshold
            | PortKind::Number
            | PortKind::Rate
            | PortKind::Position
            | PortKind::Time
            | PortKind::Flag
            | PortKind::FlagOutput
            | PortKind::Comparable => return,
        };
        self.report.push(
            Diagnostic::error(value.span, format!("{count} is out of range for `{}`", port.name)).help(help),
        );
    }

    /// Turns `Switch2 (variable <- x, case_1 <- a, case_2 <- b) { A B Default }` into a `match`.
    fn switch(&mut self, tree: TreeId, used: &ast::Use, children: usize, node: &mut Node) {
        let (name, ports) = (used.path.text(), Builtin::Switch.info().ports);
        let bound = |port: &BuiltinPort| used.bindings.iter().find(|binding| binding.port.text == port.name);
        let last_bound = ports.iter().rposition(|port| bound(port).is_some()).unwrap_or(0);
        let cases = name.trim_start_matches("Switch").parse().unwrap_or(last_bound.max(1));
        self.check_arity(tree, &name, Arity { min: cases + 1, max: Some(cases + 1) }, children, node.head);
        node.arguments.clear();
        node.kind = NodeKind::Error;
        let Some(variable) = bound(&ports[0]) else { return };
        let scrutinee = self.typed(Some(tree), &variable.value, &Type::Unknown);
        if !self.is_comparable(&scrutinee.ty) {
            return self.report.push(inapplicable(&name, &scrutinee.ty, scrutinee.span));
        }
        let mut arms = Vec::new();
        for (position, port) in ports.iter().enumerate().skip(1) {
            match (bound(port), position <= cases) {
                (Some(case), true) => arms.push(Pattern::Value(self.port_value(
                    Some(tree),
                    &case.value,
                    &scrutinee.ty,
                    port.name,
                ))),
                (Some(case), false) => {
                    self.report.error(case.port.span, format!("`{name}` has no port `{}`", port.name))
                }
                (None, true) if !used.damaged => {
                    self.report.error(node.head, format!("`{name}` is missing its input `{}`", port.name))
                }
                (None, _) => {}
            }
        }
        arms.push(Pattern::Any);
        node.kind = NodeKind::Match(scrutinee.into(), arms);
    }
}
