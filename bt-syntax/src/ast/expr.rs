//! Expressions and patterns.

use super::name::{Name, Path};
use crate::source::Span;
use crate::types;

/// An expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Its place.
    pub span: Span,
}

/// The kinds of [`Expr`].
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A literal.
    Literal(Literal),
    /// A variable, a constant or an enum's variant.
    Path(Path),
    /// `[a, b]`
    Array(Vec<Expr>),
    /// `(a)`
    Group(Box<Expr>),
    /// `!a`
    Not(Box<Expr>),
    /// `-a`
    Negate(Box<Expr>),
    /// `a + b`
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Something that did not parse.
    Error,
}

/// A literal, before it is given a type.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number, and the type of its suffix if it has one such as `u8`.
    Integer(u128, Option<Box<types::Type>>),
    /// A number with a fraction or an exponent, as digits that Rust parses, and the type of its suffix.
    Float(String, Option<Box<types::Type>>),
    /// `500ms`
    Duration(std::time::Duration),
    /// A string, with escapes resolved.
    String(String),
}

/// A binary operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `||`
    Or,
    /// `&&`
    And,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<=`
    LessOrEqual,
    /// `>=`
    GreaterOrEqual,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
}

impl Operator {
    /// Every operator, each before any that its symbol starts with.
    pub const ALL: [Operator; 13] = {
        use Operator::*;
        [
            Or,
            And,
            Equal,
            NotEqual,
            LessOrEqual,
            GreaterOrEqual,
            Less,
            Greater,
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
        ]
    };

    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Or => "||",
            Operator::And => "&&",
            Operator::Equal => "==",
            Operator::NotEqual => "!=",
            Operator::LessOrEqual => "<=",
            Operator::GreaterOrEqual => ">=",
            Operator::Less => "<",
            Operator::Greater => ">",
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
        }
    }

    /// How tightly it binds, from 1 for `||`.
    pub fn precedence(self) -> u8 {
        match self {
            Operator::Or => 1,
            Operator::And => 2,
            Operator::Equal
            | Operator::NotEqual
            | Operator::LessOrEqual
            | Operator::GreaterOrEqual
            | Operator::Less
            | Operator::Greater => 3,
            Operator::Add | Operator::Subtract => 4,
            Operator::Multiply | Operator::Divide | Operator::Remainder => 5,
        }
    }

    /// Whether it compares two values.
    pub fn is_comparison(self) -> bool {
        self.precedence() == 3
    }

    /// Whether it gives a bool from two bools.
    pub fn is_logical(self) -> bool {
        self.precedence() < 3
    }

    /// Whether it applies to a `Duration` and a whole number.
    pub fn may_scale(self) -> bool {
        self == Operator::Multiply || self == Operator::Divide
    }

    /// Whether it gives a number from two numbers.
    pub fn is_arithmetic(self) -> bool {
        self.precedence() > 3
    }
}

impl Expr {
    /// The expression inside any parentheses.
    pub fn ungrouped(&self) -> &Expr {
        if let ExprKind::Group(inner) = &self.kind { inner.ungrouped() } else { self }
    }

    /// The name, if the expression is no more than one.
    pub fn name(&self) -> Option<&Name> {
        if let ExprKind::Path(path) = &self.kind { path.single() } else { None }
    }
}

impl From<&Name> for Expr {
    fn from(name: &Name) -> Self {
        Expr { kind: ExprKind::Path(Path { segments: vec![name.clone()], span: name.span }), span: name.span }
    }
}

/// What an arm of a `match` is chosen by.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// What it is.
    pub kind: PatternKind,
    /// Its place.
    pub span: Span,
}

/// The kinds of [`Pattern`].
#[derive(Clone, Debug)]
pub enum PatternKind {
    /// `_`
    Any,
    /// A literal, a variant or a constant.
    Value(Expr),
    /// `a | b`
    Or(Vec<Pattern>),
}
