//! Which nodes can be skipped.

use super::expr::Expr;
use super::ids::{NodeIndex, TreeId};
use super::node::{Node, NodeKind};
use super::program::Model;
use crate::builtin::Builtin;
use bracetree_syntax::types::Value;

/// For each node of some trees, whether it can be skipped.
#[derive(Debug, Default)]
pub struct Skipping(Vec<Vec<bool>>);

impl Skipping {
    /// Covers these trees and all that they call, in a model that has no errors.
    pub fn new(model: &Model, roots: impl IntoIterator<Item = TreeId>) -> Skipping {
        let mut trees = vec![Vec::new(); model.trees.len()];
        for root in roots {
            let reached = if trees[root].is_empty() { model.reached_from(root) } else { Vec::new() };
            for id in reached {
                let nodes = &model.trees[id].nodes;
                let mut skips = vec![false; nodes.len()];
                for (index, node) in nodes.iter().enumerate().rev() {
                    skips[index] = match node.callee() {
                        Some(callee) => trees[callee].first() == Some(&true),
                        None => node.can_be_skipped(|position| skips[node.children[position]]),
                    };
                }
                trees[id] = skips;
            }
        }
        Skipping(trees)
    }

    /// Whether that node can.
    pub fn has(&self, tree: TreeId, node: NodeIndex) -> bool {
        self.0[tree][node]
    }
}

impl Node {
    /// Whether it is a `Parallel` that does not count a skipped child as a success, and so may run on for it.
    pub(crate) fn waits_for_skipped(&self) -> bool {
        let count = self.argument(0).and_then(Expr::value).and_then(Value::as_i64);
        self.builtin() == Some(Builtin::Parallel) && count.is_none_or(|count| count > 0)
    }

    /// Whether it can be skipped, given whether the child at each position can. A call is as its tree's root.
    pub(crate) fn can_be_skipped(&self, child: impl Fn(usize) -> bool) -> bool {
        use Builtin::*;
        let count = self.children.len();
        let all_before = |end: usize| end > 0 && (0..end).all(&child);
        match &self.kind {
            NodeKind::Builtin(builtin) => match builtin {
                Skip => true,
                Sequence | Fallback | ReactiveSequence | ReactiveFallback | SequenceWithMemory | Parallel
                | ParallelAll | Race | RandomSequence | RandomFallback | PipelineSequence | RoundRobin => {
                    all_before(count)
                }
                TryCatch => all_before(count.saturating_sub(1)),
                IfThenElse | WhileDoElse => (1..count).any(child),
                Inverter | ForceSuccess | ForceFailure | Repeat | Retry | RunOnce | Timeout | Delay
                | Cooldown | Every | RateController | RecoveryNode => all_before(count.min(1)),
                Switch
                | Finally
                | Utility
                | KeepRunningUntilFailure
                | NonblockingSequence
                | PersistentSequence
                | Wait
                | WaitTicks
                | AlwaysSuccess
                | AlwaysFailure
                | AlwaysRunning
                | IsTrue
                | SetBool => false,
            },
            NodeKind::If => (1..count).any(child),
            NodeKind::Match(..) => (0..count).any(child),
            NodeKind::Select(kinds) => {
                let ends = kinds.iter().scan(0, |end, kind| {
                    *end += 1 + usize::from(kind.has_guard());
                    Some(*end)
                });
                ends.take_while(|&end| end <= count).any(|end| child(end - 1))
            }
            NodeKind::Declared(_)
            | NodeKind::Call(_)
            | NodeKind::While
            | NodeKind::For(..)
            | NodeKind::Condition(_)
            | NodeKind::Assign(..)
            | NodeKind::Let(..)
            | NodeKind::Update(_)
            | NodeKind::Do(_)
            | NodeKind::Error => false,
        }
    }
}
