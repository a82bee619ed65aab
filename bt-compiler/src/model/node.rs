//! The nodes of a tree.

use super::expr::{Expr, Pattern};
use super::ids::{DeclarationId, NodeIndex, TreeId, VariableId};
use crate::builtin::Builtin;
use bracetree_syntax::ast::ArmKind;
use bracetree_syntax::source::Span;

/// A node of a tree. Its expressions are boxed, since the size of this decides how fast a large tree loads.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it does.
    pub kind: NodeKind,
    /// Its children. An `if` has its condition and one or two branches; a `while` its condition and body.
    pub children: Vec<NodeIndex>,
    /// The ports or parameters that it binds, in the order written.
    pub arguments: Vec<Argument>,
    /// Its `#[name = ...]`.
    pub label: Option<String>,
    /// Its `#[weight = ...]` or `#[score = ...]`.
    pub rating: Option<Box<Expr>>,
    /// Its whole text.
    pub span: Span,
    /// Its name or its first token.
    pub head: Span,
    /// Its id when this tree is the root: its place in preorder, with subtrees expanded.
    pub id: u32,
    /// How many ids it covers: its own and those of everything beneath it.
    pub size: u32,
}

impl Node {
    /// What is bound to a port.
    pub fn argument(&self, port: usize) -> Option<&Expr> {
        self.arguments.iter().find(|argument| argument.port == port).map(|argument| &argument.value)
    }

    /// The built-in node that this is, if it is one.
    pub fn builtin(&self) -> Option<Builtin> {
        if let NodeKind::Builtin(builtin) = self.kind { Some(builtin) } else { None }
    }

    /// The user's node that this is, if it is one.
    pub fn declaration(&self) -> Option<DeclarationId> {
        if let NodeKind::Declared(id) = self.kind { Some(id) } else { None }
    }

    /// The tree that it calls, if it is a call.
    pub fn callee(&self) -> Option<TreeId> {
        if let NodeKind::Call(callee) = self.kind { Some(callee) } else { None }
    }

    /// Its arms, if it is a `select`.
    pub fn select_arms(&self) -> impl Iterator<Item = SelectArm> {
        let kinds = if let NodeKind::Select(kinds) = &self.kind { &kinds[..] } else { &[] };
        let mut children = self.children.iter().copied();
        kinds.iter().map_while(move |&kind| {
            let guard = kind.has_guard().then(|| children.next()).flatten();
            Some(SelectArm { kind, guard, body: children.next()? })
        })
    }
}

/// An arm of a `select`.
#[derive(Clone, Copy, Debug)]
pub struct SelectArm {
    /// When it needs its guard.
    pub kind: ArmKind,
    /// Its guard, unless it is `_`.
    pub guard: Option<NodeIndex>,
    /// What it runs.
    pub body: NodeIndex,
}

/// The kinds of [`Node`].
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// A user's node.
    Declared(DeclarationId),
    /// A built-in node, or the sugar for one. It has an argument for every port with a default, but for
    /// those that are [additions](crate::builtin::BuiltinPort::is_addition).
    Builtin(Builtin),
    /// A call of a subtree.
    Call(TreeId),
    /// `if`
    If,
    /// `while`
    While,
    /// `for`, with its variable and its list.
    For(VariableId, Box<Expr>),
    /// `match`, with the pattern of each arm.
    Match(Box<Expr>, Vec<Pattern>),
    /// `select`, with the kind of each arm. Its children are each arm's guard, if it has one, and then its body.
    Select(Vec<ArmKind>),
    /// An expression as a condition.
    Condition(Box<Expr>),
    /// An assignment. `x += 1` is `x = x + 1`.
    Assign(VariableId, Box<Expr>),
    /// `let pattern = value` as a condition. It sets the pattern's variables if it succeeds.
    Let(Box<Expr>, Box<Pattern>),
    /// An assignment that does other than give a whole variable a value.
    Update(Box<Update>),
    /// A leaf written in Rust.
    Do(Box<bracetree_syntax::ast::Do>),
    /// A node that could not be read or resolved.
    Error,
}

/// The kinds of [`NodeKind::Update`]. Each succeeds unless a value faults.
#[derive(Clone, Debug)]
pub enum Update {
    /// `x = None`
    Unset(VariableId),
    /// `x = option`: sets it to what a `Some` holds, or unsets it.
    Optional(VariableId, Expr),
    /// `x.a.b = value`. The place is a chain of fields from a variable, which must be set.
    Field(Expr, Expr),
}

/// A bound port or parameter.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The index of the port or parameter.
    pub port: usize,
    /// What is bound: a variable, or for a node a field of one, unless the port is an input.
    pub value: Expr,
}
