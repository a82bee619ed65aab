//! What a program stores and computes.

use super::ids::VariableId;
use bracetree_syntax::ast::Operator;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};

/// A place for one value. A subtree's parameter that is bound to a variable or a literal has none of its own.
#[derive(Clone, Debug)]
pub struct Variable<'m> {
    /// Its name.
    pub name: &'m str,
    /// The id of the node that calls its subtree, unless it is the unit's own.
    pub call: Option<u32>,
    /// Its type.
    pub ty: &'m Type,
    /// Where it is.
    pub home: Home<'m>,
    /// Whether lowering has made it for use within a tick. It is then no part of what the tree shows or saves.
    pub is_scratch: bool,
}

/// Where a [`Variable`] is.
#[derive(Clone, Debug)]
pub enum Home<'m> {
    /// In this unit, with the literal or constant that it starts with. One that has none starts unset.
    Owned(Option<Expr<'m>>),
    /// In the caller of this shared subtree, which lends it to be read.
    Borrowed,
    /// In the caller of this shared subtree, which lends it to be written.
    Lent {
        /// Whether it has an initial value there.
        always_set: bool,
    },
}

impl Variable<'_> {
    /// Whether it is a `T` and not an `Option<T>`.
    pub fn is_always_set(&self) -> bool {
        matches!(self.home, Home::Owned(Some(_)) | Home::Lent { always_set: true })
    }

    /// Whether its unit stores it.
    pub fn is_owned(&self) -> bool {
        matches!(self.home, Home::Owned(_))
    }
}

/// A variable as one node names it.
#[derive(Clone, Copy, Debug)]
pub struct Place<'m> {
    /// The variable.
    pub variable: VariableId,
    /// Its name at that node, for the probe.
    pub name: &'m str,
    /// Where it is named.
    pub span: Span,
}

/// A typed expression. Its parts are evaluated left to right, and `&&` and `||` stop early.
#[derive(Clone, Debug)]
pub struct Expr<'m> {
    /// What it is.
    pub kind: ExprKind<'m>,
    /// Its type.
    pub ty: &'m Type,
}

/// The kinds of [`Expr`].
#[derive(Clone, Debug)]
pub enum ExprKind<'m> {
    /// A literal.
    Value(&'m Value),
    /// An index into the model's constants.
    Constant(usize),
    /// A variable.
    Variable(Place<'m>),
    /// `!a`
    Not(Box<Expr<'m>>),
    /// `-a`
    Negate(Box<Expr<'m>>),
    /// `a + b`. Both sides have one type, except that a `Duration` is scaled by a `u32` on its right.
    Binary(Operator, Box<Expr<'m>>, Box<Expr<'m>>),
    /// A whole number of milliseconds as a `Duration`.
    Milliseconds(Box<Expr<'m>>),
}

impl<'m> Expr<'m> {
    /// The variable, if the expression is no more than one.
    pub fn place(&self) -> Option<Place<'m>> {
        if let ExprKind::Variable(place) = self.kind { Some(place) } else { None }
    }

    /// The value, if the expression is a literal.
    pub fn value(&self) -> Option<&'m Value> {
        if let ExprKind::Value(value) = self.kind { Some(value) } else { None }
    }

    /// Whether it is a literal or a constant.
    pub fn is_fixed(&self) -> bool {
        matches!(self.kind, ExprKind::Value(_) | ExprKind::Constant(_))
    }
}

/// A counter, a timer or a flag of one built-in node. A node has at most one that outlives a tick.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// The node's id.
    pub node: u32,
    /// Its name, which snapshots use.
    pub name: &'static str,
    /// What it holds.
    pub kind: RegisterKind,
    /// How long it lasts.
    pub life: Life,
}

/// What a [`Register`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterKind {
    /// A `u32`, at first 0.
    Count,
    /// A `bool`.
    Flag,
    /// A `Duration` read from the clock. One that lasts as long as the tree is an `Option`, at first `None`.
    Moment,
}

/// How long a [`Register`] lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// Within one tick.
    Tick,
    /// While its node runs: the points beneath the node keep it.
    Run,
    /// As long as the tree.
    Tree,
}
