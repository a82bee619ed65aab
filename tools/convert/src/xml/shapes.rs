//! Small arrangements of nodes that several translations use.

use crate::draft::{Kind, Node};
use bracetree_compiler::builtin::Builtin;
use bracetree_syntax::ast::ArmKind;
use bracetree_syntax::source::Span;

pub fn leaf(builtin: Builtin, span: Span) -> Node {
    Node::builtin(builtin, span, Vec::new())
}

pub fn skip(span: Span) -> Node {
    leaf(Builtin::Skip, span)
}

pub fn branch(condition: Node, branches: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Kind::If, condition.span, [condition].into_iter().chain(branches).collect())
}

/// Runs `node` if, or while, `guard` succeeds. Otherwise it runs the other node, or fails.
pub fn select(kind: ArmKind, guard: Node, node: Node, otherwise: Option<Node>) -> Node {
    Node::new(Kind::Select(kind), guard.span, [guard, node].into_iter().chain(otherwise).collect())
}

/// Runs `first`, and then `node` unless that fails. A Sequence would hide that `node` was skipped.
pub fn preceded(first: Node, node: Node, can_skip: bool) -> Node {
    let builtin = if can_skip { Builtin::IfThenElse } else { Builtin::Sequence };
    Node::builtin(builtin, node.span, vec![first, node])
}
