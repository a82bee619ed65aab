//! Expressions and patterns.

use super::name::{Name, Path, Segments};
use super::operator::{BitOperator, Infix, Operator};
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
    /// `a & b`
    Bits(BitOperator, Box<Expr>, Box<Expr>),
    /// `a.x` or `a.length()`
    Access(Box<Access>),
    /// `Vec3::new(a, b)`, `Job::Haul(a)` or `Job::Build { at }`
    Call(Box<Call>),
    /// `list[i]`
    Index(Box<Expr>, Box<Expr>),
    /// `a as f32`
    Cast(Box<Expr>, Box<types::Type>),
    /// `let Some(x) = a`, which is always a whole condition.
    Let(Box<Pattern>, Box<Expr>),
    /// Something that did not parse.
    Error,
}

/// A field, a method or a query.
#[derive(Clone, Debug)]
pub struct Access {
    /// What stands before the dot.
    pub receiver: Expr,
    /// What follows it.
    pub name: Name,
    /// What stands in its parentheses, if it has any.
    pub arguments: Option<Vec<Expr>>,
}

/// A path with arguments.
#[derive(Clone, Debug)]
pub struct Call {
    /// The function or the variant.
    pub path: Path,
    /// The arguments.
    pub arguments: Vec<Expr>,
    /// The name of each, if they stand in braces.
    pub fields: Option<Vec<Name>>,
}

/// A literal, before it is given a type.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number, and the type of its suffix if it has one such as `u8`.
    Integer(Magnitude, Option<Box<types::Type>>),
    /// A number with a fraction or an exponent, as digits that Rust parses, and the type of its suffix.
    Float(String, Option<Box<types::Type>>),
    /// `500ms`
    Duration(std::time::Duration),
    /// A string, with escapes resolved.
    String(String),
}

/// A whole number without its sign. A bare `u128` would pad every expression to 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(8))]
pub struct Magnitude(pub u128);

impl Expr {
    /// `left` and `right` joined by an operator.
    pub fn joined(infix: Infix, left: Expr, right: Expr) -> Expr {
        let (span, left, right) = (left.span.to(right.span), Box::new(left), Box::new(right));
        let kind = match infix {
            Infix::Plain(operator) => ExprKind::Binary(operator, left, right),
            Infix::Bits(operator) => ExprKind::Bits(operator, left, right),
        };
        Expr { kind, span }
    }

    /// The name that a chain of fields such as `a.b.c` starts from, or the name itself.
    pub fn place(&self) -> Option<&Name> {
        let ExprKind::Access(access) = &self.ungrouped().kind else { return self.ungrouped().name() };
        access.receiver.place().filter(|_| access.arguments.is_none())
    }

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
        Expr {
            kind: ExprKind::Path(Path { segments: Segments::One(name.clone()), span: name.span }),
            span: name.span,
        }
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
    /// A literal, a variant or a constant, or inside a variant a name to bind.
    Value(Expr),
    /// `1..=5`
    Range(Box<Range>),
    /// `Job::Haul(item)`, `Job::Build { at, .. }` or `Some(x)`
    Variant(Box<VariantPattern>),
    /// `a | b`
    Or(Vec<Pattern>),
}

/// A range in a pattern. It has at least one end.
#[derive(Clone, Debug)]
pub struct Range {
    /// Its least value.
    pub low: Option<Expr>,
    /// Its upper end.
    pub high: Option<Expr>,
    /// Whether `high` belongs to it.
    pub is_inclusive: bool,
}

/// A variant with data in a pattern.
#[derive(Clone, Debug)]
pub struct VariantPattern {
    /// The variant.
    pub path: Path,
    /// The patterns of its fields.
    pub fields: Vec<Pattern>,
    /// The name of each, if they stand in braces.
    pub names: Option<Vec<Name>>,
    /// Whether `..` stands for the other fields.
    pub has_rest: bool,
}
