//! Users' nodes, and the built-in nodes and groups whose children are regions.

use super::flags::Flag;
use super::skips::{SKIPPED, Telling};
use super::{Exits, Frame, Lowerer, Site};
use crate::builtin::Builtin;
use crate::ir::{
    Activity, ActivityId, ActivityKind, Control, Edge, Ending, Expr, ExprKind, Holding, Op, RegionId, Suspend,
};
use crate::model::{Declaration, DeclarationId, NodeIndex, NodeKind};
use bracetree_syntax::ast::{self, Returns};
use bracetree_syntax::types::{IntType, Type, Value};
use std::ops::Range;

/// The regions of an activity.
#[derive(Default)]
pub(super) struct Regions {
    pub ids: Vec<RegionId>,
    pub faulted: Option<Flag>,
    pub skipped: Option<Flag>,
    /// The flags that its children hand on, which are set when it starts.
    pub relays: [Option<Flag>; 2],
}

impl<'m> Lowerer<'m> {
    /// Lowers the child at `position`.
    pub(super) fn child(&mut self, site: &Site<'_, 'm>, position: usize, exits: &Exits) -> Edge {
        self.placed(site.frame, site.node.children[position], exits)
    }

    /// Lowers a node in place, or as a group if the plan sets it apart.
    pub(super) fn placed(&mut self, frame: &Frame<'m>, node: NodeIndex, exits: &Exits) -> Edge {
        if self.plan.is_apart(frame.id, node) {
            let skips = self.skipping.has(frame.id, node);
            return self.group(frame, &[node], skips, exits, |this, out| this.node(frame, node, out));
        }
        self.node(frame, node, exits)
    }

    /// Makes a region of some siblings, which `build` lowers.
    pub(super) fn group(
        &mut self,
        frame: &Frame<'m>,
        nodes: &[NodeIndex],
        skips: bool,
        exits: &Exits,
        build: impl FnOnce(&mut Self, &Exits) -> Edge,
    ) -> Edge {
        let (first, last) = (&frame.tree.nodes[nodes[0]], &frame.tree.nodes[nodes[nodes.len() - 1]]);
        let ids = frame.base + first.id..frame.base + last.id + last.size;
        let faulted = self.faulted(ids.start, exits);
        let skipped = skips.then(|| self.flag(ids.start, SKIPPED));
        let region = self.region(|this| {
            let out = this.region_exits(faulted, skipped);
            build(this, &out)
        });
        self.minding(skipped, exits.skip, exits, |this, exits| {
            this.minding(faulted, exits.fault(), exits, |this, exits| this.run_group(ids, region, exits))
        })
    }

    fn run_group(&mut self, ids: Range<u32>, region: RegionId, exits: &Exits) -> Edge {
        let activity = self.add_activity(ids.start, ActivityKind::Group, vec![region], None);
        let can_run = self.unit.regions[region].can_run();
        let suspend = can_run.then(|| self.suspension_at(ids.start, "Group", Some(activity), exits));
        self.start(activity, suspend, ids, exits)
    }

    /// A user's node. Whatever it is declared to give, it waits for children that linger.
    pub(super) fn declared(&mut self, site: &Site<'_, 'm>, id: DeclarationId) -> Edge {
        let (children, declaration) = (self.child_regions(site), &self.model.declarations[id]);
        let ports = declaration.ports.iter().enumerate();
        let bound = ports.map(|(position, port)| site.node.argument(position).or(port.default.as_ref()));
        let arguments = bound.map(|value| Some(site.frame.expr(value?))).collect();
        let can_run = declaration.returns == Returns::Status || site.lingers;
        let start = self.run(site, ActivityKind::Declared(id, arguments), children, can_run);
        self.clear_error(site, declaration.error_port(), start)
    }

    /// A leaf in Rust. Beneath a guard, rustc sees to it that it cannot run.
    pub(super) fn inline_leaf(&mut self, site: &Site<'_, 'm>, leaf: &'m ast::Do) -> Edge {
        self.run(site, ActivityKind::Do(leaf), Regions::default(), site.exits.fault.is_none())
    }

    /// A built-in node whose children are regions.
    pub(super) fn control(&mut self, site: &Site<'_, 'm>, control: impl FnOnce() -> Control<'m>) -> Edge {
        let children = self.child_regions(site);
        let waits_for_skipped = site.node.waits_for_skipped() && self.has_skips(site);
        let can_run = site.lingers
            || waits_for_skipped
            || children.ids.iter().any(|&child| self.unit.regions[child].can_run());
        self.run(site, ActivityKind::Control(Box::new(control())), children, can_run)
    }

    fn child_regions(&mut self, site: &Site<'_, 'm>) -> Regions {
        let faulted = site.node.children.first().and_then(|_| self.faulted(site.id, &site.exits));
        // A cleanup runs whatever has become of the body.
        let skips = !matches!(site.node.kind, NodeKind::Builtin(Builtin::Finally));
        let mut ids = Vec::with_capacity(site.node.children.len());
        let (telling, rates) = (self.telling(site), self.keeping_rates(site));
        for (position, &child) in site.node.children.iter().enumerate() {
            ids.push(self.region(|this| {
                let out = this.region_exits(faulted, None);
                let start = this.telling_child(site, position, (telling, out), |this, out| match rates {
                    Some(rates) if position <= rates.1 => this.kept_child(site, position, rates, out),
                    _ => this.node(site.frame, child, out),
                });
                this.unless_faulted(faulted.filter(|_| skips), start)
            }));
        }
        if let Telling::Asked(skipped) = telling {
            ids.extend(self.asking_regions(skipped));
        }
        let relay = if let Telling::Relayed { relay, .. } = telling { Some(relay) } else { None };
        Regions { ids, faulted, skipped: telling.skipped(), relays: [relay, rates.map(|(flag, _)| flag)] }
    }

    /// Makes the node an activity.
    pub(super) fn run(
        &mut self,
        site: &Site<'_, 'm>,
        kind: ActivityKind<'m>,
        children: Regions,
        can_run: bool,
    ) -> Edge {
        let ending = self.ending(&kind).filter(|_| site.lingers);
        let activity = self.add_activity(site.id, kind, children.ids, ending);
        let suspend = can_run.then(|| self.suspension(site, Some(activity)));
        let start = self.minding(children.skipped, site.exits.skip, &site.exits, |this, exits| {
            this.minding(children.faulted, exits.fault(), exits, |this, exits| {
                this.start(activity, suspend, site.ids(), exits)
            })
        });
        children.relays.into_iter().flatten().fold(start, |next, relay| self.set_flag(relay, true, next))
    }

    /// What a node of this kind does last when it is halted.
    fn ending(&self, kind: &ActivityKind<'m>) -> Option<Ending> {
        Some(match kind {
            ActivityKind::Declared(id, _) => match &self.model.declarations[*id] {
                Declaration { winds_down: true, .. } => Ending::WindDown,
                Declaration { returns: Returns::Status, .. } => Ending::Tell,
                Declaration { .. } => Ending::Nothing,
            },
            ActivityKind::Control(control) if matches!(**control, Control::TryCatch(_)) => Ending::Catch,
            ActivityKind::Control(control) if matches!(**control, Control::Finally) => Ending::Cleanup,
            ActivityKind::Control(_) => Ending::Nothing,
            ActivityKind::Do(_) | ActivityKind::Call(..) | ActivityKind::Group => return None,
        })
    }

    fn add_activity(
        &mut self,
        node: u32,
        kind: ActivityKind<'m>,
        children: Vec<RegionId>,
        ending: Option<Ending>,
    ) -> ActivityId {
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
        let mut activity = Activity { node, kind, children, holdings, ending, strands: false };
        let callee =
            if let ActivityKind::Call(callee, _) = activity.kind { Some(&self.units[callee]) } else { None };
        let inner = activity.children.iter().map(|&child| (&self.unit, &self.unit.regions[child]));
        let mut inner = inner.chain(callee.map(|unit| (unit, &unit.regions[unit.top()])));
        self.open.region.lingers |= ending.is_some() || inner.clone().any(|(_, region)| region.lingers);
        activity.strands = ending.is_some() && !activity.children.is_empty()
            || inner.any(|(unit, region)| {
                region.can_run()
                    && (runs_several(&activity) || region.activities().any(|id| unit.activities[id].strands))
            });
        self.unit.activities.push(activity)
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
        self.op(Op::Start { activity, suspend, success, failure, fault: exits.fault() })
    }
}

/// Whether it may call a leaf while one of its other children is running.
fn runs_several(activity: &Activity<'_>) -> bool {
    activity.leaves_children()
        || matches!(&activity.kind, ActivityKind::Control(control) if matches!(**control, Control::ParallelAll(_) | Control::ParallelAllWithSkips(_)))
}

impl<'m> Site<'_, 'm> {
    /// `Parallel`, `ParallelAll` or `Race`.
    pub(super) fn parallel(&self, has_skips: bool) -> Control<'m> {
        const ONE: Expr<'static> =
            Expr { kind: ExprKind::Value(&Value::Signed(1)), ty: &Type::Int(IntType::I64) };
        match (self.node.builtin(), has_skips) {
            (Some(Builtin::Race), false) => Control::Race,
            (Some(Builtin::Race), true) => Control::ParallelWithSkips(ONE, ONE),
            (Some(Builtin::ParallelAll), false) => Control::ParallelAll(self.input(0)),
            (Some(Builtin::ParallelAll), true) => Control::ParallelAllWithSkips(self.input(0)),
            (_, false) => Control::Parallel(self.input(0), self.input(1)),
            (_, true) => Control::ParallelWithSkips(self.input(0), self.input(1)),
        }
    }

    pub(super) fn utility(&self) -> Control<'m> {
        // Judged as written, so that it keeps the same words whether or not its subtree is shared.
        let falls_through = self.node.argument(1).filter(|flag| flag.value() != Some(&Value::Bool(false)));
        Control::Utility {
            margin: self.input(0),
            falls_through: falls_through.map(|flag| self.frame.expr(flag)),
            scores: self.ratings(),
        }
    }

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
