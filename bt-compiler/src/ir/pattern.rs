//! Matching a value against patterns, which lowering has turned into conditions and assignments.

use super::data::{Expr, Place};
use super::ids::RegisterId;

/// Finds the first arm that matches, and then carries out that arm's assignments.
#[derive(Clone, Debug)]
pub struct Match<'m> {
    /// What [`ExprKind::Subject`](super::ExprKind::Subject) stands for in the arms. It is evaluated once, first.
    pub subject: Option<Expr<'m>>,
    /// The arms, in order.
    pub arms: Vec<Pattern<'m>>,
    /// The count that is set to the arm's place.
    pub chosen: Option<RegisterId>,
}

/// One arm, or a part of one. Its expressions cannot fault.
#[derive(Clone, Debug)]
pub enum Pattern<'m> {
    /// Matches if a `bool` is true.
    Holds(Expr<'m>),
    /// Matches if all do, from left to right.
    All(Vec<Pattern<'m>>),
    /// Matches if any does. Only the first that does assigns.
    Any(Vec<Pattern<'m>>),
    /// Matches. Once the whole arm has, the variable gets a copy of the value and the probe is told.
    Bind(Place<'m>, Expr<'m>),
}

impl Pattern<'_> {
    /// Whether it assigns.
    pub fn binds(&self) -> bool {
        match self {
            Pattern::Holds(_) => false,
            Pattern::All(parts) | Pattern::Any(parts) => parts.iter().any(Pattern::binds),
            Pattern::Bind(..) => true,
        }
    }
}
