//! What the ops that read values do.

use super::operand::{Expr, Operand, Rich, Source};
use super::point::Edge;

/// Something that is done for a node, and may meet a fault.
pub(crate) struct Check<T> {
    pub node: u32,
    pub fault: Edge,
    pub test: T,
}

/// The operands of an op that the host does straight from slot to slot.
pub(crate) struct Touched {
    pub reads: Box<[Operand]>,
    pub writes: Box<[Operand]>,
}

/// A test that needs the host.
pub(crate) enum RichTest {
    /// Only its expressions do.
    Plain(Test),
    Assign(Operand, Rich),
    Bind(Operand, Rich),
    /// A chain of fields, its new value, and the host's type of both.
    AssignField(Rich, Rich, Option<u32>),
    Unset(Operand),
    HasElement {
        count: u32,
        list: Rich,
        ty: Option<u32>,
        variable: Option<Operand>,
    },
    Match(Match),
}

pub(crate) struct Match {
    /// With the slot in which the arms find it, unless they can find it where it lies.
    pub subject: Option<(Rich, Option<Operand>)>,
    pub arms: Box<[Pattern]>,
    pub chosen: Option<u32>,
}

pub(crate) enum Pattern {
    Holds(Expr),
    All(Box<[Pattern]>),
    Any(Box<[Pattern]>),
    Bind(Operand, Rich),
}

#[repr(u8)]
pub(crate) enum Test {
    Holds(Expr),
    Evaluate(Expr),
    Assign(Operand, Source),
    Bind(Operand, Expr),
    ReadRounds(u32, Expr),
    HasRounds(u32, u32),
    HasTicks(u32, Expr),
    HasElement(u32, Operand, Option<Operand>),
    StartTimer(u32, Expr),
    HasPassed(u32, Expr),
    HasCooled(u32, Expr),
    IsNewPeriod(u32, [Expr; 2]),
}
