//! A name in a node's place, and its number of children.

use super::Checker;
use super::scope::{Named, Owner};
use crate::builtin::Builtin;
use crate::model::{Node, NodeKind, TreeId};
use bracetree_syntax::ast::{self, Arity};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

impl Checker<'_> {
    pub(super) fn used(&mut self, tree: TreeId, used: &ast::Use, children: usize, node: &mut Node) {
        const LEAF: Arity = Arity { min: 0, max: Some(0) };
        let owner = match self.node_named(tree, used) {
            Some(Named::Node(owner)) => owner,
            Some(Named::Value(_)) => {
                let value = ast::Expr { kind: ast::ExprKind::Path(used.path.clone()), span: used.path.span };
                node.kind = NodeKind::Condition(self.typed(Some(tree), &value, &Type::Bool).into());
                return;
            }
            None => {
                self.unknown_node(tree, used);
                node.kind = NodeKind::Error;
                return used.bindings.iter().for_each(|binding| self.lose_binding(tree, binding));
            }
        };
        let (kind, arity) = match owner {
            Owner::Declaration(id) => {
                let declaration = &self.model.declarations[id];
                (
                    NodeKind::Declared(id),
                    Some(declaration.children.unwrap_or(LEAF)).filter(|_| !declaration.damaged),
                )
            }
            Owner::Builtin(builtin) => (NodeKind::Builtin(builtin), Some(builtin.info().children)),
            Owner::Tree(callee) => (
                NodeKind::Call(callee),
                Some(self.trees[callee].syntax.children.map_or(LEAF, |_| Arity { min: 1, max: None })),
            ),
        };
        node.kind = kind;
        self.refer(used.path.last().span, owner.symbol());
        if let Some(error) = self.children_in_parentheses(tree, owner, used) {
            self.report.push(error);
            node.kind = NodeKind::Error;
            return;
        }
        if let Some(arity) = arity.filter(|_| owner != Owner::Builtin(Builtin::Switch)) {
            self.check_arity(tree, &used.path.key(), arity, children, node.head);
        }
        // A child that did not parse may have been meant as a port.
        let excused = used
            .block
            .iter()
            .flat_map(|block| &block.nodes)
            .any(|child| matches!(child.kind, ast::NodeKind::Error));
        node.arguments = self.arguments(tree, owner, used, excused);
        if let Owner::Builtin(builtin) = owner {
            self.finish_builtin(tree, builtin, used, children, node);
        }
    }

    pub(super) fn check_arity(&mut self, tree: TreeId, name: &str, arity: Arity, count: usize, span: Span) {
        // A missing brace moves children from one node to another.
        if arity.allows(count) || self.trees[tree].syntax.damaged {
            return;
        }
        let children = |count| if count == 1 { "1 child".to_owned() } else { format!("{count} children") };
        let takes = match arity.max {
            Some(0) => "no children".to_owned(),
            Some(max) if max == arity.min => children(max),
            Some(max) => format!("{} to {}", arity.min, children(max)),
            None => format!("at least {}", children(arity.min)),
        };
        let mut error = Diagnostic::error(span, format!("`{name}` takes {takes}, but has {count}"));
        if name == Builtin::Finally.name() && self.user_node(tree, name).is_none() {
            error = error.help("write `Finally { Body  Cleanup }`; if either is several nodes, put them in a `Sequence { ... }`");
        } else if arity.max == Some(1) && count > 1 {
            error = error.help("put them in a `Sequence { ... }`");
        } else if count == 0
            && Builtin::named(name).is_some_and(Builtin::needs_clock)
            && self.user_node(tree, name).is_none()
        {
            error = error.help(format!(
                "give the built-in its child in braces, or hide it by declaring your own `node {name}`"
            ));
        } else if count == 0 {
            error = error.help(format!("children follow in braces: `{name} {{ ... }}`"));
        } else if arity.max == Some(0) && self.names.declarations.contains_key(name) {
            error =
                error.help(format!("to make it a control node, declare `node {name} {{ children: 1.. }}`"));
        }
        if arity.max == Some(0) && matches!(self.user_node(tree, name), Some(Owner::Tree(_))) {
            error = error.help(format!(
                "add `children` to the parameters of `{name}`, and write it where they should run"
            ));
        }
        self.report.push(error);
    }
}
