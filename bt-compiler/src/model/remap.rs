//! Renumbering the variables of a node that moves to another tree.

use super::expr::{Expr, ExprKind, Pattern};
use super::ids::VariableId;
use super::node::{Node, NodeKind, Update};
use bracetree_syntax::source::Span;

/// Is given each variable, and where it is named.
type Visit<'v> = &'v mut dyn FnMut(&mut VariableId, Span);

impl Node {
    /// Calls `visit` on every variable that this node itself names.
    pub fn variables_mut(&mut self, visit: Visit<'_>) {
        let head = self.head;
        self.rating.iter_mut().for_each(|rating| rating.variables_mut(visit));
        self.arguments.iter_mut().for_each(|argument| argument.value.variables_mut(visit));
        match &mut self.kind {
            NodeKind::Condition(value) => value.variables_mut(visit),
            NodeKind::Assign(variable, value) | NodeKind::For(variable, value) => {
                value.variables_mut(visit);
                visit(variable, head);
            }
            NodeKind::Match(value, patterns) => {
                value.variables_mut(visit);
                patterns.iter_mut().for_each(|pattern| pattern.variables_mut(head, visit));
            }
            NodeKind::Let(value, pattern) => {
                value.variables_mut(visit);
                pattern.variables_mut(head, visit);
            }
            NodeKind::Update(update) => match &mut **update {
                Update::Unset(variable) => visit(variable, head),
                Update::Optional(variable, value) => {
                    value.variables_mut(visit);
                    visit(variable, head);
                }
                Update::Field(place, value) => {
                    [place, value].into_iter().for_each(|side| side.variables_mut(visit))
                }
            },
            NodeKind::Declared(_)
            | NodeKind::Builtin(_)
            | NodeKind::Call(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::Select(_)
            | NodeKind::Do(_)
            | NodeKind::Error => {}
        }
    }
}

impl Expr {
    fn variables_mut(&mut self, visit: Visit<'_>) {
        match &mut self.kind {
            ExprKind::Variable(variable) => visit(variable, self.span),
            ExprKind::Not(inner)
            | ExprKind::Negate(inner)
            | ExprKind::Milliseconds(inner)
            | ExprKind::Field(_, inner) => inner.variables_mut(visit),
            ExprKind::Binary(_, left, right) => {
                [left, right].into_iter().for_each(|side| side.variables_mut(visit))
            }
            ExprKind::Apply(_, operands) | ExprKind::Intrinsic(_, operands) => {
                operands.iter_mut().for_each(|operand| operand.variables_mut(visit))
            }
            ExprKind::Value(_) | ExprKind::Constant(_) | ExprKind::Associated(_) | ExprKind::Error => {}
        }
    }
}

impl Pattern {
    fn variables_mut(&mut self, place: Span, visit: Visit<'_>) {
        match self {
            Pattern::Bind(variable) => visit(variable, place),
            Pattern::Value(value) => value.variables_mut(visit),
            Pattern::Or(parts) | Pattern::Variant(_, parts) => {
                parts.iter_mut().for_each(|part| part.variables_mut(place, visit))
            }
            Pattern::Some(inner) | Pattern::Set(inner) => inner.variables_mut(place, visit),
            Pattern::Any | Pattern::Range(_) | Pattern::None | Pattern::Unset => {}
        }
    }
}
