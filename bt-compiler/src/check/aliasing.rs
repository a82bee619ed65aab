//! One variable lent twice: on a node's `inout` port and any other, or on two outputs.
//!
//! A subtree's parameters alias the caller's variables, so each tree passes up the pairs of its
//! parameters that must not be the same variable.

use super::Checker;
use crate::model::{Expr, Node, NodeKind, TreeId, VariableId};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use std::collections::BTreeMap;

/// Pairs of parameters, each with the node that is lent both.
type Conflicts = BTreeMap<(VariableId, VariableId), Span>;

const RULE: &str = "within one node a variable may be on any inputs and one output, or on one `inout` alone";

/// Whether a node binds one variable twice, or two parameters.
fn may_alias(node: &Node, parameters: usize) -> bool {
    if node.arguments.len() < 2 {
        return false;
    }
    let mut variables: Vec<_> =
        node.arguments.iter().filter_map(|argument| argument.value.variable()).collect();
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
                    let (Some(a), Some(b)) = (first.variable(), second.variable()) else { continue };
                    if a == b {
                        let (first, second) = (first.span.min(second.span), first.span.max(second.span));
                        let message = format!(
                            "`{}` is lent twice to `{}`",
                            tree.variables[a].name.text,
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
            node.arguments.iter().for_each(|argument| bound[argument.port] = Some(&argument.value));
            let pairs = conflicts[callee].iter();
            return pairs.filter_map(|(&(a, b), &lender)| Some((bound[a]?, bound[b]?, lender))).collect();
        }
        let direction = |port| self.model.port_of(node, port).map(|(_, direction)| direction);
        let mut pairs = Vec::new();
        for (position, first) in node.arguments.iter().enumerate() {
            let Some(written @ (Direction::Out | Direction::InOut)) = direction(first.port) else { continue };
            for (other, second) in node.arguments.iter().enumerate() {
                let excludes = written == Direction::InOut || direction(second.port) == Some(Direction::Out);
                if other != position && excludes {
                    pairs.push((&first.value, &second.value, node.head));
                }
            }
        }
        pairs
    }
}
