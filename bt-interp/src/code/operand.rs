//! Where values are, and how they are computed.

use crate::value::Scalar;
use bracetree_compiler::model;
use bracetree_syntax::ast::Operator;

/// One of an agent's slots, or one of the code's literals.
///
/// Literals count down from the top, so the check of a slot's bounds also tells the two apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Address(u32);

impl Address {
    /// A port that is left out reads the first literal, which is unset.
    pub const UNBOUND: Address = Address::of_literal(0);

    pub const fn of_slot(index: u32) -> Address {
        Address(index)
    }

    pub const fn of_literal(index: u32) -> Address {
        Address(u32::MAX - index)
    }

    /// Its place among the slots. That of a literal is past their end.
    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as usize
    }

    /// Its place among the literals. That of a slot is past their end.
    #[inline(always)]
    pub fn literal(self) -> usize {
        (u32::MAX - self.0) as usize
    }
}

/// A value to read or a variable to write.
#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub at: Address,
    /// An index into the host's types, unless its values are always plain.
    pub ty: Option<u32>,
    /// What the node calls it.
    pub name: u32,
}

/// A tag of its own is quicker to test than one folded into a field.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Expr {
    Scalar(Scalar),
    Read(Operand),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Milliseconds(Box<Expr>),
    /// `&&`, or `||` if a true left side decides it.
    Logic(bool, Box<[Expr; 2]>),
    Compare(Operator, Box<[Expr; 2]>),
    /// A comparison of what may be strings.
    CompareText(Operator, Operand, Operand),
    Calculate(Operator, Box<[Expr; 2]>),
    Rich(Box<Rich>),
}

impl Expr {
    /// An operator between scalars.
    pub fn binary(operator: Operator, sides: [Expr; 2]) -> Expr {
        match Box::new(sides) {
            sides if operator.is_logical() => Expr::Logic(operator == Operator::Or, sides),
            sides if operator.is_arithmetic() => Expr::Calculate(operator, sides),
            sides => Expr::Compare(operator, sides),
        }
    }
}

/// An expression of any type, which may need the host.
#[derive(Clone)]
pub(crate) enum Rich {
    Scalar(Expr),
    Read(Operand),
    /// A declared operation, by its place in the model.
    Apply(u32, Box<[Rich]>),
    Intrinsic(Box<Intrinsic>),
    CompareText(Operator, Box<[Rich; 2]>),
    IsVariant(u32, Box<Rich>),
    Part(u32, usize, Box<Rich>),
}

impl Rich {
    /// The variable that a chain of fields starts from.
    pub fn variable(&self) -> Option<Operand> {
        match self {
            Rich::Read(variable) => Some(*variable),
            Rich::Apply(_, operands) => operands.first()?.variable(),
            Rich::Scalar(_)
            | Rich::Intrinsic(_)
            | Rich::CompareText(..)
            | Rich::IsVariant(..)
            | Rich::Part(..) => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Intrinsic {
    pub intrinsic: model::Intrinsic,
    pub operands: Box<[Rich]>,
    /// The host's types of the first two operands, and of the result.
    pub types: [Option<u32>; 3],
    /// A value of the result's type, if that is a number.
    pub zero: Scalar,
}

/// What a slot holds at first.
pub(crate) enum Initial {
    Value(Source),
    Rich(Rich),
    /// Nothing, in the room of a large type.
    Room,
}

/// Where a value to store comes from.
pub(crate) enum Source {
    Compute(Expr),
    Copy(Operand),
    Constant(usize),
    Default,
}
