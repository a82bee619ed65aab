//! What stands inside each form. Code that only looks through a tree uses these, and names no forms.

use super::expr::{Expr, ExprKind, Pattern};
use super::ids::VariableId;
use super::node::{Node, NodeKind};
use super::program::Model;
use bracetree_syntax::ast::Direction;
use bracetree_syntax::source::Span;

impl Node {
    /// Its rating, and the expressions that its kind holds.
    pub fn own_expressions(&self) -> impl Iterator<Item = &Expr> {
        let (value, patterns): (Option<&Expr>, &[Pattern]) = match &self.kind {
            NodeKind::Condition(value) | NodeKind::Assign(_, value) | NodeKind::For(_, value) => {
                (Some(value), &[])
            }
            NodeKind::Match(value, patterns) => (Some(value), patterns),
            NodeKind::Declared(_)
            | NodeKind::Builtin(_)
            | NodeKind::Call(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::Select(_)
            | NodeKind::Do(_)
            | NodeKind::Error => (None, &[]),
        };
        self.rating.as_deref().into_iter().chain(value).chain(patterns.iter().flat_map(Pattern::values))
    }

    /// Its own expressions, and then what is bound to its ports.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.own_expressions().chain(self.arguments.iter().map(|argument| &argument.value))
    }

    /// The variable that it sets other than through a port, and the expression that the value comes from.
    pub fn assignment(&self) -> Option<(VariableId, &Expr)> {
        match &self.kind {
            NodeKind::Assign(variable, value) | NodeKind::For(variable, value) => Some((*variable, value)),
            NodeKind::Declared(_)
            | NodeKind::Builtin(_)
            | NodeKind::Call(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Condition(_)
            | NodeKind::Do(_)
            | NodeKind::Error => None,
        }
    }
}

impl Model {
    /// What a node has bound to ports of these directions.
    pub fn bound<'n>(&self, node: &'n Node, directions: &[Direction]) -> impl Iterator<Item = &'n Expr> {
        (node.arguments.iter())
            .filter(|argument| {
                self.port_of(node, argument.port).is_some_and(|(_, way)| directions.contains(&way))
            })
            .map(|argument| &argument.value)
    }

    /// The expressions that a node itself reads.
    pub fn reads<'n>(&self, node: &'n Node) -> impl Iterator<Item = &'n Expr> {
        node.own_expressions().chain(self.bound(node, &[Direction::In, Direction::InOut]))
    }

    /// The variables that a node itself may write, and where.
    pub fn writes(&self, node: &Node) -> impl Iterator<Item = (VariableId, Span)> {
        let bound = self.bound(node, &[Direction::Out, Direction::InOut]);
        let assigned = node.assignment().map(|(variable, _)| (variable, node.head));
        bound.filter_map(|value| Some((value.variable()?, value.span))).chain(assigned)
    }
}

impl Expr {
    /// The expressions directly inside this one, in order.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (first, second): (Option<&Expr>, Option<&Expr>) = match &self.kind {
            ExprKind::Not(inner) | ExprKind::Negate(inner) | ExprKind::Milliseconds(inner) => {
                (Some(inner), None)
            }
            ExprKind::Binary(_, left, right) => (Some(left), Some(right)),
            ExprKind::Value(_) | ExprKind::Variable(_) | ExprKind::Constant(_) | ExprKind::Error => {
                (None, None)
            }
        };
        first.into_iter().chain(second)
    }

    /// Calls `visit` on this expression and each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.operands().for_each(|operand| operand.walk(visit));
    }

    /// Calls `visit` on each variable in the expression, and its place.
    pub fn variables(&self, mut visit: impl FnMut(VariableId, Span)) {
        self.walk(&mut |part| part.variable().into_iter().for_each(|variable| visit(variable, part.span)));
    }
}

impl Pattern {
    /// The values that it compares with, in order.
    pub fn values(&self) -> Vec<&Expr> {
        match self {
            Pattern::Any => Vec::new(),
            Pattern::Value(value) => vec![value],
            Pattern::Or(alternatives) => alternatives.iter().flat_map(Pattern::values).collect(),
        }
    }

    /// Whether it matches every value.
    pub fn is_irrefutable(&self) -> bool {
        match self {
            Pattern::Any => true,
            Pattern::Value(_) => false,
            Pattern::Or(alternatives) => alternatives.iter().any(Pattern::is_irrefutable),
        }
    }
}
