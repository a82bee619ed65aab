//! Typed expressions and patterns.

use super::ids::VariableId;
use super::rust::OperationId;
use bracetree_syntax::ast::{BitOperator, Operator};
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
    /// A constant or a variant without data of a Rust type.
    Associated(OperationId),
    /// `a.x`
    Field(OperationId, Box<Expr>),
    /// Any other operation, with an operand for each of its parameters.
    Apply(OperationId, Box<[Expr]>),
    /// What needs no declaration, with any receiver first.
    Intrinsic(Intrinsic, Box<[Expr]>),
    /// An expression with a mistake.
    Error,
}

/// The operations that the language has for its own types, beyond [`ExprKind::Binary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// `list.len()`, a `usize`.
    Len,
    /// `list.is_empty()`
    IsEmpty,
    /// `list.contains(x)`
    Contains,
    /// `list[i]`, with any integer type. It faults out of range.
    Index,
    /// `a.abs()`
    Abs,
    /// `a.min(b)`
    Min,
    /// `a.max(b)`
    Max,
    /// `a.clamp(low, high)`
    Clamp,
    /// `a as T`, to the expression's type.
    Cast,
    /// `a & b`, of integers. A shift's right side has any integer type.
    Bits(BitOperator),
    /// `!a`, of an integer.
    BitNot,
    /// `a + b`, of strings.
    Join,
    /// A `Duration` multiplied or divided by the float on its right.
    Scale(Operator),
    /// `x != None`, of a variable that is no `Option`. It never faults.
    IsSet,
    /// `a != None`, of an `Option`.
    IsSome,
    /// `Some(a)`
    Some,
    /// `None`, as a value of an `Option`.
    None,
}

impl Intrinsic {
    /// The methods of lists.
    pub const OF_LISTS: [Intrinsic; 3] = [Intrinsic::Len, Intrinsic::IsEmpty, Intrinsic::Contains];
    /// The methods of numbers.
    pub const OF_NUMBERS: [Intrinsic; 4] = [Intrinsic::Abs, Intrinsic::Min, Intrinsic::Max, Intrinsic::Clamp];

    /// The methods that a type has without a declaration.
    pub fn methods(ty: &Type) -> &'static [Intrinsic] {
        if ty.is_number() {
            &Self::OF_NUMBERS
        } else if ty.element().is_some() {
            &Self::OF_LISTS
        } else {
            &[]
        }
    }

    /// The one of those that has this name.
    pub fn method(name: &str, ty: &Type) -> Option<Intrinsic> {
        Self::methods(ty).iter().copied().find(|method| method.method_name() == Some(name))
    }

    /// Its name, if it is written as a method.
    pub fn method_name(self) -> Option<&'static str> {
        Some(match self {
            Intrinsic::Len => "len",
            Intrinsic::IsEmpty => "is_empty",
            Intrinsic::Contains => "contains",
            Intrinsic::Abs => "abs",
            Intrinsic::Min => "min",
            Intrinsic::Max => "max",
            Intrinsic::Clamp => "clamp",
            Intrinsic::Index
            | Intrinsic::Cast
            | Intrinsic::Bits(_)
            | Intrinsic::BitNot
            | Intrinsic::Join
            | Intrinsic::Scale(_)
            | Intrinsic::IsSet
            | Intrinsic::IsSome
            | Intrinsic::Some
            | Intrinsic::None => return None,
        })
    }

    /// How many operands it has.
    pub fn arity(self) -> usize {
        match self {
            Intrinsic::None => 0,
            Intrinsic::Len
            | Intrinsic::IsEmpty
            | Intrinsic::Abs
            | Intrinsic::Cast
            | Intrinsic::BitNot
            | Intrinsic::IsSet
            | Intrinsic::IsSome
            | Intrinsic::Some => 1,
            Intrinsic::Contains
            | Intrinsic::Index
            | Intrinsic::Min
            | Intrinsic::Max
            | Intrinsic::Bits(_)
            | Intrinsic::Join
            | Intrinsic::Scale(_) => 2,
            Intrinsic::Clamp => 3,
        }
    }
}

impl Expr {
    /// The variable, if the expression is no more than one.
    pub fn variable(&self) -> Option<VariableId> {
        if let ExprKind::Variable(variable) = self.kind { Some(variable) } else { None }
    }

    /// The variable that this is, or that it is a field of, at any depth.
    pub fn place(&self) -> Option<VariableId> {
        if let ExprKind::Field(_, of) = &self.kind { of.place() } else { self.variable() }
    }

    /// The value, if the expression is a literal.
    pub fn value(&self) -> Option<&Value> {
        if let ExprKind::Value(value) = &self.kind { Some(value) } else { None }
    }

    /// Whether it is a literal or a constant.
    pub fn is_fixed(&self) -> bool {
        matches!(
            self.kind,
            ExprKind::Value(_)
                | ExprKind::Constant(_)
                | ExprKind::Associated(_)
                | ExprKind::Intrinsic(Intrinsic::None, _)
        )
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
    /// `1..=5`
    Range(Box<Range>),
    /// A name, which takes a copy of the value if the whole pattern matches.
    Bind(VariableId),
    /// A variant of a Rust enum, with a pattern for each of its fields.
    Variant(OperationId, Vec<Pattern>),
    /// `Some(x)`, of an `Option`.
    Some(Box<Pattern>),
    /// `None`, of an `Option`.
    None,
    /// `Some(x)`, of a variable that is no `Option`. If any arm is this or `Unset`, being unset is no fault.
    Set(Box<Pattern>),
    /// `None`, of such a variable.
    Unset,
}

/// A range of numbers or durations, whose ends are literals or constants.
#[derive(Clone, Debug)]
pub struct Range {
    /// Its least value.
    pub low: Option<Expr>,
    /// Its upper end.
    pub high: Option<Expr>,
    /// Whether `high` belongs to it.
    pub is_inclusive: bool,
}
