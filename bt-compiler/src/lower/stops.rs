//! Halts that take time.
//!
//! A node that halts a lingering child waits at an `Op::Stop`, with the child's point still the running one.
//! On later ticks it must tell that point from one that runs, and keep a result that it already has.

use super::{Lowerer, Site};
use crate::builtin::Builtin;
use crate::ir::{Edge, Note, Op, Plan, StopOrder, Test};
use crate::model::{Model, NodeIndex, NodeKind, TreeId};

/// Which nodes wind down, are a `Finally`, or have such a node beneath them.
pub(super) struct Lingering(Vec<Vec<bool>>);

impl Lingering {
    pub fn new(model: &Model, root: TreeId) -> Lingering {
        let mut trees = vec![Vec::new(); model.trees.len()];
        for id in model.reached_from(root) {
            let nodes = &model.trees[id].nodes;
            let mut lingers = vec![false; nodes.len()];
            for (index, node) in nodes.iter().enumerate().rev() {
                lingers[index] = matches!(node.kind, NodeKind::Builtin(Builtin::Finally))
                    || matches!(node.kind, NodeKind::Declared(id) if model.declarations[id].winds_down)
                    || matches!(node.kind, NodeKind::Call(callee) if trees[callee].first() == Some(&true))
                    || node.children.iter().any(|&child| lingers[child]);
            }
            trees[id] = lingers;
        }
        Lingering(trees)
    }

    pub fn has(&self, tree: TreeId, node: NodeIndex) -> bool {
        self.0[tree][node]
    }

    /// Whether a node may have to wait for a child that it halts. A reactive node never halts its first child,
    /// nor a `WhileDoElse` its condition.
    pub fn makes_wait(&self, model: &Model, tree: TreeId, node: NodeIndex) -> bool {
        use Builtin::{ReactiveFallback, ReactiveSequence, WhileDoElse};
        let written = &model.trees[tree].nodes[node];
        let spares_first =
            matches!(written.kind, NodeKind::Builtin(ReactiveSequence | ReactiveFallback | WhileDoElse));
        self.has(tree, node)
            && written.children.iter().skip(spares_first.into()).any(|&child| self.has(tree, child))
    }
}

impl<'m> Lowerer<'m> {
    /// Halts whatever runs beneath a node, and goes on to `next` once it is quiet.
    pub(super) fn stop_beneath(&mut self, site: &Site<'_, 'm>, plan: Plan, next: Edge) -> Edge {
        if !site.waits {
            return self.halt_beneath(site, next);
        }
        let within = site.exits.preempts.then(|| site.ids());
        let order = Box::new(StopOrder { from: site.id + 1, within, plan, waiting: site.exits.path });
        let failed = self.noted(Note::StopFailed(site.id), site.exits.failure);
        self.op(Op::Stop { order, quiet: next, failed })
    }

    /// Ends a node that has met a fault.
    pub(super) fn stop_on_fault(&mut self, site: &Site<'_, 'm>) -> Edge {
        self.stop_beneath(site, Plan::Fail, site.exits.fault())
    }

    /// Leads to `yes` while the node waits for a stop, with this plan if one is given.
    pub(super) fn if_waiting(
        &mut self,
        site: &Site<'_, 'm>,
        plan: Option<Plan>,
        yes: Edge,
        no: Edge,
    ) -> Edge {
        if site.waits { self.test(site, Test::Waits(plan), yes, no) } else { no }
    }

    /// Leads to `tick`, unless the node has this result and only waits.
    pub(super) fn keeping(&mut self, site: &Site<'_, 'm>, result: Plan, tick: Edge) -> Edge {
        if !site.waits {
            return tick;
        }
        let wait = self.stop_beneath(site, result, site.exits.of(result));
        self.if_waiting(site, Some(result), wait, tick)
    }
}
