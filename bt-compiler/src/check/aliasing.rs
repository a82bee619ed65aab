//! One variable lent twice: on a node's `inout` port and any other, or on two outputs.
//!
//! A subtree's parameters alias the caller's variables, so each tree passes up the pairs of its
//! parameters that must not be the same variable.

use super::Checker;
use crate::model::{Expr, ExprKind, Intrinsic, Node, NodeKind, TreeId, VariableId};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use std::collections::BTreeMap;

/// Pairs of parameters, each with the node that is lent both.
type Conflicts = BTreeMap<(VariableId, VariableId), Span>;

const RULE: &str = "within one node a variable may be on any inputs and one output, or on one `inout` alone";

/// The variable that an argument is, or that it lends a part of.
fn lent(value: &Expr) -> Option<VariableId> {
    let is_part = matches!(value.kind, ExprKind::Field(..) | ExprKind::Intrinsic(Intrinsic::Index, _));
    if is_part { lent(value.operands().next()?) } else { value.variable() }
}

/// Whether two parts of one variable are different fields.
fn are_apart(first: &Expr, second: &Expr) -> bool {
    let [first, second] = [first, second].map(|value| {
        let steps = std::iter::successors(Some(value), |part| part.operands().next())
            .filter(|part| part.variable().is_none());
        steps
            .map(|part| if let ExprKind::Field(field, _) = part.kind { Some(field) } else { None })
            .collect::<Vec<_>>()
    });
    first
        .iter()
        .rev()
        .zip(second.iter().rev())
        .any(|(one, other)| one.is_some() && other.is_some() && one != other)
}

/// Whether a node binds one variable twice, or two parameters.
fn may_alias(node: &Node, parameters: usize) -> bool {
    if node.arguments.len() < 2 {
        return false;
    }
    let mut variables: Vec<_> = node.arguments.iter().filter_map(|argument| lent(&argument.value)).collect();
    variables.sort_unstable();
    variables.windows(2).any(|pair| pair[0] == pair[1] || pair[1] < parameters)
}

impl Checker<'_> {
    pub(super) fn check_aliasing(&mut self, callees_first: &[TreeId]) {
        let mut conflicts = vec![Conflicts::new(); self.trees.len()];
        for &id in callees_first {
            let tree = &self.model.trees[id];
            let mut own = Conflicts::new();
            for node in tree.nodes.iter().filter(|node| may_alias(node, tree.parameters.len())) {
                for (first, second, lender) in self.exclusive_pairs(node, &conflicts) {
                    let (Some(a), Some(b)) = (lent(first), lent(second)) else { continue };
                    if a == b && are_apart(first, second) {
                        continue;
                    } else if a == b {
                        let (first, second) = (first.span.min(second.span), first.span.max(second.span));
                        let message = format!(
                            "`{}` is lent twice to `{}`",
                            tree.variables[a].written_name(),
                            self.sources.text(lender)
                        );
                        let mut error = Diagnostic::error(second, message)
                            .related(first, "it is also lent here")
                            .help(RULE);
                        if lender != node.head {
                            error = error.related(lender, "both parameters reach this node");
                        }
                        self.report.push(error);
                    } else if a.max(b) < tree.parameters.len() {
                        own.entry((a.min(b), a.max(b))).or_insert(lender);
                    }
                }
            }
            conflicts[id] = own;
        }
    }

    fn exclusive_pairs<'n>(
        &self,
        node: &'n Node,
        conflicts: &[Conflicts],
    ) -> Vec<(&'n Expr, &'n Expr, Span)> {
        if let NodeKind::Call(callee) = node.kind {
            let mut bound = vec![None; self.model.trees[callee].parameters.len()];
            // Any other argument is evaluated once, and copied.
            for argument in node.arguments.iter().filter(|argument| argument.value.variable().is_some()) {
                bound[argument.port] = Some(&argument.value);
            }
            let pairs = conflicts[callee].iter();
            return pairs.filter_map(|(&(a, b), &lender)| Some((bound[a]?, bound[b]?, lender))).collect();
        }
        let direction = |port| self.model.port_of(node, port).map(|(_, direction)| direction);
        let mut pairs = Vec::new();
        for (position, first) in node.arguments.iter().enumerate() {
            let Some(written @ (Direction::Out | Direction::InOut)) = direction(first.port) else { continue };
            for (other, second) in node.arguments.iter().enumerate() {
                let excludes = written == Direction::InOut || direction(second.port) == Some(Direction::Out);
                // A scalar that an input takes out of a variable is a copy.
                let is_copy = direction(second.port) == Some(Direction::In)
                    && second.value.ty.is_scalar()
                    && second.value.variable().is_none();
                if other != position && excludes && !is_copy {
                    pairs.push((&first.value, &second.value, node.head));
                }
            }
        }
        pairs
    }
}
