//! The counts of `Parallel` and `ParallelAll` that come to 0, which ours refuse.

use super::document::Element;
use super::reader::Reader;
use super::shapes::{leaf, preceded};
use crate::draft::{Expr, Node};
use bracetree_compiler::builtin::Builtin::*;

/// The number of children that a port's literal stands for.
fn count(node: &Node, port: &str, default: i64) -> Option<usize> {
    let bound = node.arguments.iter().find(|argument| argument.port == port);
    let written = bound.map_or(Some(default), |argument| argument.value.text()?.trim().parse().ok())?;
    let from_the_top = node.children.len() as i64 + 1;
    Some(if written < 0 { written.saturating_add(from_the_top).max(0) } else { written } as usize)
}

/// One that fails only when too few children are left.
fn parallel(needed: usize, like: &Node, children: Vec<Node>) -> Node {
    let node = Node::builtin(Parallel, like.span, children);
    node.bind("success_count", Expr::Number(needed.to_string()))
        .bind("failure_count", Expr::Number("-1".to_owned()))
}

impl Reader<'_> {
    pub fn without_zero_counts(&mut self, mut node: Node, element: &Element) -> Node {
        let span = node.span;
        if node.is(ParallelAll) {
            if count(&node, "max_failures", 1) != Some(0) {
                return node;
            }
            node.arguments.clear();
            return Node::builtin(ForceFailure, span, vec![node]);
        }
        match (count(&node, "success_count", -1), count(&node, "failure_count", 1)) {
            _ if node.children.is_empty() => node,
            // The counts are first tested after the first child's tick.
            (Some(0), _) => {
                let mut children = std::mem::take(&mut node.children);
                children.insert(1, leaf(AlwaysSuccess, span));
                parallel(1, &node, children)
            }
            (Some(needed), Some(0)) if needed <= node.children.len() => {
                if element.children.iter().any(|child| self.skips.can_skip(child)) {
                    let message = "with a `failure_count` of 0, a skipped child is not counted as it is in BehaviorTree.CPP";
                    self.report.warn(span, message);
                }
                self.without_failure_count(node, needed)
            }
            _ => node,
        }
    }

    /// With a `failure_count` of 0, it fails after its first child's first tick, unless that child failed.
    fn without_failure_count(&mut self, mut node: Node, needed: usize) -> Node {
        let (span, succeeded) = (node.span, self.temporary("succeeded"));
        let result = |value| Node::assign(&succeeded, Expr::Bool(value), span);
        let mut others = std::mem::take(&mut node.children);
        let first = preceded(others.remove(0), result(needed == 1), false);
        let failed_at_once = Node::builtin(
            Parallel,
            span,
            vec![Node::builtin(Inverter, span, vec![first]), leaf(AlwaysFailure, span)],
        );
        let failed_at_once = failed_at_once.bind("success_count", Expr::Number("1".to_owned()));
        let rest =
            if needed <= others.len() { parallel(needed, &node, others) } else { leaf(AlwaysFailure, span) };
        let outcomes = vec![
            preceded(failed_at_once, rest, false),
            Node::condition(Expr::Variable(succeeded.clone()), span),
        ];
        preceded(result(false), Node::builtin(Fallback, span, outcomes), false)
    }
}
