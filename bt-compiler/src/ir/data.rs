//! What a program stores and computes.

use super::ids::VariableId;
use crate::model::{Intrinsic, Operation, OperationId, OperationKind};
use bracetree_syntax::ast::{Operator, VariantShape};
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
    /// Whether a pattern binds it, which keeps it out of the blackboard.
    pub is_bound: bool,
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
    /// A declared operation: a field, a function, a query and so on.
    Apply(Box<Applied<'m>>),
    /// What needs no declaration.
    Intrinsic(Intrinsic, Box<[Expr<'m>]>),
    /// In the arms of a [`Match`](super::Match), its subject.
    Subject,
    /// Whether a value is this variant.
    IsVariant(OperationId, Box<Expr<'m>>),
    /// A field of a value that is this variant, or with no variant what a `Some` holds.
    Part(Option<OperationId>, usize, Box<Expr<'m>>),
}

/// An operation with an operand for each of its parameters.
#[derive(Clone, Debug)]
pub struct Applied<'m> {
    /// Its place in the model.
    pub id: OperationId,
    /// Its declaration.
    pub operation: &'m Operation,
    /// Its operands.
    pub operands: Box<[Expr<'m>]>,
    /// Where it is written.
    pub span: Span,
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
        matches!(
            self.kind,
            ExprKind::Value(_) | ExprKind::Constant(_) | ExprKind::Intrinsic(Intrinsic::None, _)
        ) || matches!(
            self.operation(),
            Some(OperationKind::Const | OperationKind::Variant(VariantShape::Unit))
        )
    }

    /// The kind of declared operation that it is, if it is one.
    pub fn operation(&self) -> Option<OperationKind> {
        if let ExprKind::Apply(applied) = &self.kind { Some(applied.operation.kind) } else { None }
    }

    /// The variable that it is, or that it lies in as a field or an element, at any depth.
    pub fn lender(&self) -> Option<Place<'m>> {
        let is_part = self.operation() == Some(OperationKind::Field)
            || matches!(self.kind, ExprKind::Intrinsic(Intrinsic::Index, _));
        if is_part { self.operands().next()?.lender() } else { self.place() }
    }

    /// The expressions directly inside it, in order.
    pub fn operands(&self) -> impl Iterator<Item = &Expr<'m>> {
        let (first, rest): (Option<&Expr<'m>>, &[Expr<'m>]) = match &self.kind {
            ExprKind::Value(_) | ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Subject => {
                (None, &[])
            }
            ExprKind::Not(inner)
            | ExprKind::Negate(inner)
            | ExprKind::Milliseconds(inner)
            | ExprKind::IsVariant(_, inner)
            | ExprKind::Part(_, _, inner) => (Some(inner), &[]),
            ExprKind::Binary(_, left, right) => (Some(left), std::slice::from_ref(right)),
            ExprKind::Apply(applied) => (None, &applied.operands),
            ExprKind::Intrinsic(_, operands) => (None, operands),
        };
        first.into_iter().chain(rest)
    }

    /// Whether any part of it is a query.
    pub fn asks(&self) -> bool {
        self.operation() == Some(OperationKind::Query) || self.operands().any(Expr::asks)
    }

    /// Whether any part of it is more than the language's operators on variables, literals and constants.
    pub fn is_rich(&self) -> bool {
        match self.kind {
            ExprKind::Value(_) | ExprKind::Constant(_) | ExprKind::Variable(_) => false,
            ExprKind::Not(_) | ExprKind::Negate(_) | ExprKind::Milliseconds(_) | ExprKind::Binary(..) => {
                self.operands().any(Expr::is_rich)
            }
            ExprKind::Apply(_)
            | ExprKind::Intrinsic(..)
            | ExprKind::Subject
            | ExprKind::IsVariant(..)
            | ExprKind::Part(..) => true,
        }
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
