//! The constraints of a program, before they are solved.

use super::unify::{Table, Term};
use crate::check::Checker;
use bracetree_syntax::ast::Infix;
use bracetree_syntax::source::Span;

/// A constraint that depends on a type which may not be known yet.
pub(super) enum Rule {
    /// `variable = value`, in a program that has `Option`s.
    Assignment {
        variable: Term,
        value: Term,
    },
    /// `Some(inner)`, as a value or a pattern.
    Some {
        outer: Term,
        inner: Term,
        span: Span,
    },
    Access(Box<Access>),
    /// `*` or `/`, or an operator that some type lists with another type.
    Operation(Infix, Operands),
}

/// A field or a method.
pub(super) struct Access {
    pub name: String,
    pub is_call: bool,
    /// The receiver, and then the arguments.
    pub operands: Vec<Term>,
    pub result: Term,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Operands {
    pub left: Term,
    pub right: Term,
    pub result: Term,
    pub span: Span,
}

impl Operands {
    pub fn terms(self) -> [Term; 3] {
        [self.left, self.right, self.result]
    }
}

pub(super) struct Solver<'c, 'a> {
    pub checker: &'c Checker<'a>,
    pub table: Table,
    /// The first type wins, and a place that disagrees is blamed. Outputs are heard at once, then
    /// these, and then the `equalities` of expressions and calls.
    pub inputs: Vec<(Term, Term)>,
    pub equalities: Vec<(Term, Term)>,
    /// Each with the rank of its tree among the guesses.
    pub rules: Vec<(usize, Rule)>,
    /// What a `Duration` is multiplied or divided by.
    pub factors: Vec<(Term, Span)>,
}

impl<'c, 'a> Solver<'c, 'a> {
    pub fn new(checker: &'c Checker<'a>) -> Self {
        let (table, inputs, equalities, rules, factors) = Default::default();
        Solver { checker, table, inputs, equalities, rules, factors }
    }
}
