//! Which nodes stand beneath which, whatever their ports and types.

use super::Checker;
use super::roots::Roots;
use super::scope::Owner;
use crate::builtin::Builtin;
use crate::model::{Node, NodeIndex, NodeKind, TreeId};
use bracetree_syntax::ast;
use bracetree_syntax::source::Span;

/// What stands beneath a node. It is lent mutably so that it can be let go.
pub(super) enum Child<'a> {
    Node(&'a mut ast::Node),
    /// Braces that make a Sequence.
    Block(&'a mut ast::Block),
    /// A node whose mistake has been reported.
    Faulty(&'a mut ast::Node),
}

/// How a node's children are written.
pub(super) enum Children<'a> {
    /// In its own braces, among any bare `var`s.
    InBraces(&'a mut ast::Block),
    Listed(Vec<Child<'a>>),
}

pub(super) fn children(syntax: &mut ast::Node) -> Children<'_> {
    use ast::NodeKind::*;
    Children::Listed(match &mut syntax.kind {
        Use(used) => {
            return used.block.as_deref_mut().map_or(Children::Listed(Vec::new()), Children::InBraces);
        }
        BareIf(block) => return Children::InBraces(block),
        Group(inner) => return children(inner),
        Not(inner) => vec![Child::Node(inner)],
        And(nodes) | Or(nodes) => nodes.iter_mut().map(Child::Node).collect(),
        If(branch) => {
            let branch = &mut **branch;
            let otherwise = branch.otherwise.as_mut().map(|otherwise| match otherwise {
                ast::Else::Block(block) => Child::Block(block),
                ast::Else::If(node) => Child::Node(node),
            });
            [Child::Node(&mut branch.condition), Child::Block(&mut branch.then)]
                .into_iter()
                .chain(otherwise)
                .collect()
        }
        While(condition, body) => vec![Child::Node(condition), Child::Block(body)],
        For(each) => vec![Child::Block(&mut each.body)],
        Match(choice) => choice.arms.iter_mut().map(|arm| body(&mut arm.body)).collect(),
        Select(select) => (select.arms.iter_mut())
            .flat_map(|arm| arm.guard.iter_mut().map(Child::Node).chain([body(&mut arm.body)]))
            .collect(),
        Var(_) | Assign(_) | Condition(_) | Do(_) | Error => Vec::new(),
    })
}

fn body(body: &mut ast::ArmBody) -> Child<'_> {
    match body {
        ast::ArmBody::Node(node) => Child::Node(node),
        ast::ArmBody::Block(block) => Child::Block(block),
    }
}

pub(super) fn is_bare_var(node: &ast::Node) -> bool {
    matches!(&node.kind, ast::NodeKind::Var(var) if var.value.is_none())
}

/// A Sequence with no children yet.
pub(super) fn blank(span: Span) -> Node {
    Node {
        kind: NodeKind::Builtin(Builtin::Sequence),
        children: Vec::new(),
        arguments: Vec::new(),
        label: None,
        rating: None,
        span,
        head: Span { end: span.end.min(span.start + 1), ..span },
        id: 0,
        size: 1,
    }
}

impl Checker<'_> {
    /// Adds a node that will have `children` children.
    pub(super) fn attach(
        &mut self,
        tree: TreeId,
        parent: Option<NodeIndex>,
        node: Node,
        children: usize,
    ) -> NodeIndex {
        let nodes = &mut self.model.trees[tree].nodes;
        let index = nodes.len();
        nodes.push(Node { children: Vec::with_capacity(children), ..node });
        if let Some(parent) = parent {
            nodes[parent].children.push(index);
        }
        index
    }

    /// Measures the trees from their shapes alone, and reports those that pass a limit once expanded.
    pub(super) fn refuse_by_shape(&mut self, roots: &mut Roots) -> bool {
        (0..self.trees.len()).for_each(|tree| self.sketch(tree, roots.of_mut(self.trees[tree].syntax)));
        let earlier = std::mem::take(&mut self.report);
        let refused = self.check_calls().past_a_limit;
        let found = std::mem::replace(&mut self.report, earlier);
        if refused {
            found.finish().into_iter().for_each(|error| self.report.push(error));
        }
        self.model.trees.iter_mut().for_each(|tree| tree.nodes = Vec::new());
        refused
    }

    /// Gives a tree blank nodes and its calls.
    fn sketch(&mut self, tree: TreeId, root: &mut ast::Node) {
        let mut pending = vec![(vec![Child::Node(root)].into_iter(), None)];
        while let Some(&mut (ref mut siblings, parent)) = pending.last_mut() {
            let Some(child) = siblings.next() else {
                pending.pop();
                continue;
            };
            let (node, written) = match child {
                Child::Node(syntax) | Child::Faulty(syntax) => {
                    (self.blank_or_call(tree, syntax), children(syntax))
                }
                Child::Block(block) => (blank(block.span), Children::InBraces(block)),
            };
            let children = match written {
                Children::InBraces(block) => {
                    block.nodes.iter_mut().filter(|node| !is_bare_var(node)).map(Child::Node).collect()
                }
                Children::Listed(children) => children,
            };
            let index = self.attach(tree, parent, node, children.len());
            pending.push((children.into_iter(), Some(index)));
        }
    }

    fn blank_or_call(&self, tree: TreeId, syntax: &ast::Node) -> Node {
        let syntax = syntax.ungrouped();
        if let ast::NodeKind::Use(used) = &syntax.kind
            && let Some(Owner::Tree(callee)) = self.user_node(tree, &used.path.key())
        {
            return Node { kind: NodeKind::Call(callee), head: used.path.span, ..blank(syntax.span) };
        }
        blank(syntax.span)
    }
}
