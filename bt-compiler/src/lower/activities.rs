//! Users' nodes, and the built-in nodes and groups whose children are regions.

use super::builder::OUT;
use super::{Exits, Frame, Lowerer, Site};
use crate::ir::{
    Activity, ActivityId, ActivityKind, Control, Edge, Expr, ExprKind, Holding, Op, RegionId, Suspend,
};
use crate::model::{Declaration, DeclarationId, NodeIndex};
use bracetree_syntax::ast::Returns;
use bracetree_syntax::types::{Type, Value};
use std::ops::Range;

impl<'m> Lowerer<'m> {
    /// Lowers the child at `position`.
    pub(super) fn child(&mut self, site: &Site<'_, 'm>, position: usize, exits: &Exits) -> Edge {
        self.placed(site.frame, site.node.children[position], exits)
    }

    /// Lowers a node in place, or as a group if the plan sets it apart.
    pub(super) fn placed(&mut self, frame: &Frame<'m>, node: NodeIndex, exits: &Exits) -> Edge {
        if self.plan.is_apart(frame.id, node) {
            return self.group(frame, &[node], exits, |this| this.node(frame, node, &OUT));
        }
        self.node(frame, node, exits)
    }

    /// Makes a region of some siblings, which `build` lowers.
    pub(super) fn group(
        &mut self,
        frame: &Frame<'m>,
        nodes: &[NodeIndex],
        exits: &Exits,
        build: impl FnOnce(&mut Self) -> Edge,
    ) -> Edge {
        let (first, last) = (&frame.tree.nodes[nodes[0]], &frame.tree.nodes[nodes[nodes.len() - 1]]);
        let region = self.region(build);
        self.run_group(frame.base + first.id..frame.base + last.id + last.size, region, exits)
    }

    fn run_group(&mut self, ids: Range<u32>, region: RegionId, exits: &Exits) -> Edge {
        let activity = self.add_activity(ids.start, ActivityKind::Group, vec![region]);
        let can_run = self.unit.regions[region].can_run();
        let suspend = can_run.then(|| self.suspension_at(ids.start, "Group", Some(activity), exits));
        self.start(activity, suspend, ids, exits)
    }

    /// A user's node.
    pub(super) fn declared(&mut self, site: &Site<'_, 'm>, id: DeclarationId) -> Edge {
        let (children, declaration) = (self.child_regions(site), &self.model.declarations[id]);
        let ports = declaration.ports.iter().enumerate();
        let bound = ports.map(|(position, port)| site.node.argument(position).or(port.default.as_ref()));
        let arguments = bound.map(|value| Some(site.frame.expr(value?))).collect();
        self.run(
            site,
            ActivityKind::Declared(id, arguments),
            children,
            declaration.returns == Returns::Status,
        )
    }

    /// A built-in node whose children are regions.
    pub(super) fn control(&mut self, site: &Site<'_, 'm>, control: impl FnOnce() -> Control<'m>) -> Edge {
        let children = self.child_regions(site);
        let can_run = children.iter().any(|&child| self.unit.regions[child].can_run());
        self.run(site, ActivityKind::Control(Box::new(control())), children, can_run)
    }

    fn child_regions(&mut self, site: &Site<'_, 'm>) -> Vec<RegionId> {
        let mut children = Vec::with_capacity(site.node.children.len());
        for &child in &site.node.children {
            children.push(self.region(|this| this.node(site.frame, child, &OUT)));
        }
        children
    }

    /// Makes the node an activity.
    pub(super) fn run(
        &mut self,
        site: &Site<'_, 'm>,
        kind: ActivityKind<'m>,
        children: Vec<RegionId>,
        can_run: bool,
    ) -> Edge {
        let activity = self.add_activity(site.id, kind, children);
        let suspend = can_run.then(|| self.suspension(site, Some(activity)));
        self.start(activity, suspend, site.ids(), &site.exits)
    }

    fn add_activity(&mut self, node: u32, kind: ActivityKind<'m>, children: Vec<RegionId>) -> ActivityId {
        let holdings = match &kind {
            ActivityKind::Declared(id, _) => {
                let Declaration { state, memory, returns, .. } = &self.model.declarations[*id];
                let state = state.as_ref().filter(|_| *returns == Returns::Status).map(Holding::State);
                state.into_iter().chain(memory.as_ref().map(Holding::Memory)).collect()
            }
            ActivityKind::Control(control) => {
                vec![Holding::Progress(control.progress(), control.progress().words(children.len()))]
            }
            ActivityKind::Do(_) | ActivityKind::Call(..) | ActivityKind::Group => Vec::new(),
        };
        self.unit.activities.push(Activity { node, kind, children, holdings })
    }

    fn start(
        &mut self,
        activity: ActivityId,
        suspend: Option<Suspend>,
        ids: Range<u32>,
        exits: &Exits,
    ) -> Edge {
        let Exits { success, failure, .. } = *exits;
        if let Some(Suspend { point, .. }) = suspend {
            let resume = self.op(Op::Resume { point, success, failure });
            self.arm(exits, ids, resume);
        }
        self.op(Op::Start { activity, suspend, success, failure })
    }
}

impl<'m> Site<'_, 'm> {
    /// Each child's weight or score, or none if no child has one.
    pub(super) fn ratings(&self) -> Vec<Expr<'m>> {
        const ONE: Expr<'static> = Expr { kind: ExprKind::Value(&Value::Float(1.0)), ty: &Type::F64 };
        let written = self.node.children.iter().map(|&child| self.frame.tree.nodes[child].rating.as_deref());
        match written.clone().flatten().next() {
            Some(_) => written.map(|rating| rating.map_or(ONE, |rating| self.frame.expr(rating))).collect(),
            None => Vec::new(),
        }
    }
}
