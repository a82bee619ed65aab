//! Rules and assumptions, with their names resolved.

use super::expr::Expr;
use super::ids::{DeclarationId, TreeId, VariableId};
use crate::builtin::Builtin;
use bracetree_syntax::ast::{Claim, Name};
use bracetree_syntax::source::Span;

/// A rule or an assumption, about one root.
#[derive(Clone, Debug)]
pub struct Rule {
    /// A rule's name with its namespaces, or else the word `assume`.
    pub name: Name,
    /// The root.
    pub tree: TreeId,
    /// What it says. Its variables are the root's.
    pub claim: Claim<Subjects, Expr>,
    /// Where it says that.
    pub said: Span,
}

/// What stands in the parentheses of `start(A | B)`.
#[derive(Clone, Debug)]
pub struct Subjects {
    /// What the names stand for.
    pub names: Vec<Subject>,
    /// From the word before the parentheses to their end.
    pub span: Span,
}

/// What a name in a rule stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// Each use of a user's node.
    Declared(DeclarationId),
    /// Each use of a built-in node.
    Builtin(Builtin),
    /// Each call of a tree, or the root.
    Tree(TreeId),
    /// The node with this label.
    Label(String),
    /// A variable of the root.
    Variable(VariableId),
}
