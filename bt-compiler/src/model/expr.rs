//! Typed expressions and patterns.

use super::ids::VariableId;
use bracetree_syntax::ast::Operator;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};

/// A typed expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Its type.
    pub ty: Type,
    /// Its place.
    pub span: Span,
}

/// The kinds of [`Expr`].
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A literal.
    Value(Value),
    /// A variable.
    Variable(VariableId),
    /// An index into `Model::constants`.
    Constant(usize),
    /// `!a`
    Not(Box<Expr>),
    /// `-a`
    Negate(Box<Expr>),
    /// `a + b`. Both sides have one type, except that a `Duration` is scaled by a `u32` on its right.
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// A whole number of milliseconds as a `Duration`.
    Milliseconds(Box<Expr>),
    /// An expression with a mistake.
    Error,
}

impl Expr {
    /// The variable, if the expression is no more than one.
    pub fn variable(&self) -> Option<VariableId> {
        if let ExprKind::Variable(variable) = self.kind { Some(variable) } else { None }
    }

    /// The value, if the expression is a literal.
    pub fn value(&self) -> Option<&Value> {
        if let ExprKind::Value(value) = &self.kind { Some(value) } else { None }
    }

    /// Whether it is a literal or a constant.
    pub fn is_fixed(&self) -> bool {
        matches!(self.kind, ExprKind::Value(_) | ExprKind::Constant(_))
    }

    /// Stands for an expression whose mistake has been reported.
    pub fn error(span: Span) -> Expr {
        Expr { kind: ExprKind::Error, ty: Type::Unknown, span }
    }

    /// Whether its mistake has been reported.
    pub fn is_error(&self) -> bool {
        matches!(self.kind, ExprKind::Error)
    }
}

/// What an arm of a `match` is chosen by.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// `_`
    Any,
    /// A value to equal: a literal or a constant, or for a `Switch` any expression.
    Value(Expr),
    /// `a | b`
    Or(Vec<Pattern>),
}
