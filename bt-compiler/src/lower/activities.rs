//! Users' nodes, and the built-in nodes and groups whose children are regions.

use super::builder::OUT;
use super::{Exits, Frame, Lowerer, Site};
use crate::builtin::Builtin;
use crate::ir::{Activity, ActivityId, ActivityKind, Control, Edge, Expr, ExprKind, Op, RegionId, Suspend};
use crate::model::{NodeIndex, NodeKind};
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
        let can_run = !self.unit.regions[region].points.is_empty();
        let suspend = can_run.then(|| self.suspension_at(ids.start, "Group", Some(activity), exits));
        self.start(activity, suspend, ids, exits)
    }

    pub(super) fn activity(&mut self, site: &Site<'_, 'm>) -> Edge {
        let mut children = Vec::with_capacity(site.node.children.len());
        for &child in &site.node.children {
            children.push(self.region(|this| this.node(site.frame, child, &OUT)));
        }
        self.own_activity(site, children)
    }

    fn own_activity(&mut self, site: &Site<'_, 'm>, children: Vec<RegionId>) -> Edge {
        let (kind, can_run) = match &site.node.kind {
            NodeKind::Declared(id) => {
                let declaration = &self.model.declarations[*id];
                let ports = declaration.ports.iter().enumerate();
                let bound =
                    ports.map(|(position, port)| site.node.argument(position).or(port.default.as_ref()));
                let arguments = bound.map(|value| Some(site.frame.expr(value?))).collect();
                (ActivityKind::Declared(*id, arguments), declaration.returns == Returns::Status)
            }
            NodeKind::Do(inline) => (ActivityKind::Do(inline), true),
            _ => {
                let can_run = children.iter().any(|&child| !self.unit.regions[child].points.is_empty());
                (ActivityKind::Control(Box::new(control(site))), can_run)
            }
        };
        self.run(site, kind, children, can_run)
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
        self.unit.activities.push(Activity { node, kind, children });
        self.unit.activities.len() - 1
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

fn control<'m>(site: &Site<'_, 'm>) -> Control<'m> {
    const ONE: Expr<'static> = Expr { kind: ExprKind::Value(&Value::Float(1.0)), ty: &Type::F64 };
    let written = site.node.children.iter().map(|&child| site.frame.tree.nodes[child].rating.as_deref());
    let ratings = match written.clone().flatten().next() {
        Some(_) => written.map(|rating| rating.map_or(ONE, |rating| site.frame.expr(rating))).collect(),
        None => Vec::new(),
    };
    match site.node.kind {
        NodeKind::Builtin(Builtin::Parallel) => Control::Parallel(site.input(0), site.input(1)),
        NodeKind::Builtin(Builtin::ParallelAll) => Control::ParallelAll(site.input(0)),
        NodeKind::Builtin(Builtin::TryCatch) => Control::TryCatch(site.input(0)),
        NodeKind::Builtin(Builtin::RandomSequence) => Control::Random { is_sequence: true, weights: ratings },
        NodeKind::Builtin(Builtin::RandomFallback) => {
            Control::Random { is_sequence: false, weights: ratings }
        }
        NodeKind::Builtin(Builtin::Utility) => Control::Utility(site.input(0), ratings),
        _ => Control::Race,
    }
}
