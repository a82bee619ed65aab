//! What stands inside each form. Code that only looks through a tree uses these, and names no forms.

use super::expr::{Expr, ExprKind, Pattern, PatternKind};
use super::name::{Name, Path};
use super::node::{Else, Node, NodeKind};
use super::ty::Type;

impl Node {
    /// The nodes written directly inside this one, in order, with those of its blocks.
    pub fn children(&self) -> Vec<&Node> {
        let mut children = Vec::new();
        self.push_children(&mut children);
        children
    }

    fn push_children<'a>(&'a self, list: &mut Vec<&'a Node>) {
        match &self.kind {
            NodeKind::Use(used) => list.extend(used.block.as_ref().map_or(&[][..], |block| &block.nodes)),
            NodeKind::Not(node) | NodeKind::Group(node) => list.push(node),
            NodeKind::And(nodes) | NodeKind::Or(nodes) => list.extend(nodes),
            NodeKind::If(branch) => {
                list.push(&branch.condition);
                list.extend(&branch.then.nodes);
                match &branch.otherwise {
                    Some(Else::Block(block)) => list.extend(&block.nodes),
                    Some(Else::If(node)) => list.push(node),
                    None => {}
                }
            }
            NodeKind::BareIf(block) => list.extend(&block.nodes),
            NodeKind::While(condition, body) => list.extend([&**condition].into_iter().chain(&body.nodes)),
            NodeKind::For(each) => list.extend(&each.body.nodes),
            NodeKind::Match(choice) => list.extend(choice.arms.iter().flat_map(|arm| arm.body.nodes())),
            NodeKind::Select(select) => {
                list.extend(select.arms.iter().flat_map(|arm| arm.guard.iter().chain(arm.body.nodes())))
            }
            NodeKind::Var(_)
            | NodeKind::Assign(_)
            | NodeKind::Condition(_)
            | NodeKind::Do(_)
            | NodeKind::Error => {}
        }
    }

    /// This node and all beneath it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            let first_child = pending.len();
            node.push_children(&mut pending);
            pending[first_child..].reverse();
            Some(node)
        })
    }

    /// The variable that this node declares, and its type if that is written.
    pub fn declared(&self) -> Option<(&Name, Option<&Type>)> {
        match &self.kind {
            NodeKind::Var(var) => Some((&var.name, var.ty.as_ref())),
            NodeKind::For(each) => Some((&each.variable, None)),
            NodeKind::Use(_)
            | NodeKind::Not(_)
            | NodeKind::And(_)
            | NodeKind::Or(_)
            | NodeKind::Group(_)
            | NodeKind::If(_)
            | NodeKind::BareIf(_)
            | NodeKind::While(..)
            | NodeKind::Match(_)
            | NodeKind::Select(_)
            | NodeKind::Assign(_)
            | NodeKind::Condition(_)
            | NodeKind::Do(_)
            | NodeKind::Error => None,
        }
    }

    /// Calls `visit` on each expression written in this node itself, other than in patterns and attributes.
    pub fn expressions<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        match &self.kind {
            NodeKind::Use(used) => used.bindings.iter().for_each(|binding| visit(&binding.value)),
            NodeKind::For(each) => visit(&each.list),
            NodeKind::Match(choice) => visit(&choice.scrutinee),
            NodeKind::Var(var) => var.value.iter().for_each(visit),
            NodeKind::Assign(assign) => visit(&assign.value),
            NodeKind::Condition(condition) => visit(condition),
            NodeKind::Not(_)
            | NodeKind::And(_)
            | NodeKind::Or(_)
            | NodeKind::Group(_)
            | NodeKind::If(_)
            | NodeKind::BareIf(_)
            | NodeKind::While(..)
            | NodeKind::Select(_)
            | NodeKind::Do(_)
            | NodeKind::Error => {}
        }
    }
}

impl Expr {
    /// The expressions directly inside this one, in order.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (first, rest): (Option<&Expr>, &[Expr]) = match &self.kind {
            ExprKind::Array(elements) => (None, elements),
            ExprKind::Group(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => (Some(inner), &[]),
            ExprKind::Binary(_, left, right)
            | ExprKind::Bits(_, left, right)
            | ExprKind::Index(left, right) => (Some(left), std::slice::from_ref(right)),
            ExprKind::Access(access) => {
                (Some(&access.receiver), access.arguments.as_deref().unwrap_or_default())
            }
            ExprKind::Call(call) => (None, &call.arguments),
            ExprKind::Cast(inner, _) | ExprKind::Let(_, inner) => (Some(inner), &[]),
            ExprKind::Literal(_) | ExprKind::Path(_) | ExprKind::Error => (None, &[]),
        };
        first.into_iter().chain(rest)
    }

    /// How many levels of operands lie beneath it.
    pub fn height(&self) -> usize {
        self.operands().map(|operand| 1 + operand.height()).max().unwrap_or(0)
    }

    /// Calls `visit` on each path in the expression.
    pub fn paths<'a>(&'a self, visit: &mut impl FnMut(&'a Path)) {
        if let ExprKind::Path(path) = &self.kind {
            visit(path);
        }
        self.operands().for_each(|operand| operand.paths(visit));
    }
}

impl Pattern {
    /// The values that it compares with and the names that it binds, in order.
    pub fn values(&self) -> Vec<&Expr> {
        match &self.kind {
            PatternKind::Any => Vec::new(),
            PatternKind::Value(value) => vec![value],
            PatternKind::Range(range) => range.low.iter().chain(&range.high).collect(),
            PatternKind::Variant(variant) => variant.fields.iter().flat_map(Pattern::values).collect(),
            PatternKind::Or(alternatives) => alternatives.iter().flat_map(Pattern::values).collect(),
        }
    }
}
