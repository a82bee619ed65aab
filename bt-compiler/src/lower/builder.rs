//! Adding ops, points and arms to the region being built.

use super::{Exits, Lowerer, Site};
use crate::ir::{
    ActivityId, Edge, Life, Note, Notes, Op, OpId, Point, PointId, Region, RegionId, Register, RegisterId,
    RegisterKind, Step, Suspend, Target, Test,
};
use crate::model::NodeKind;
use std::ops::Range;

/// A region under construction.
#[derive(Default)]
pub(super) struct Open<'m> {
    pub region: Region<'m>,
    /// The ways to resume that no `Dispatch` has taken yet, last node first.
    pub arms: Vec<Arm>,
    /// The registers that a point made now must keep.
    pub live: Vec<RegisterId>,
}

/// A way to resume.
pub(super) struct Arm {
    pub ids: Range<u32>,
    to: Edge,
    /// The path of the node that it resumes, and that path's length.
    path: Notes,
    depth: u16,
}

/// The exits of a whole region.
pub(super) const OUT: Exits = Exits {
    success: Edge { to: Target::Success, notes: Notes::NONE },
    failure: Edge { to: Target::Failure, notes: Notes::NONE },
    skip: Edge { to: Target::Success, notes: Notes::NONE },
    fault: None,
    path: Notes::NONE,
    depth: 0,
    preempts: false,
};

impl<'m> Lowerer<'m> {
    /// Makes a region of what `build` lowers, which it does towards [`OUT`].
    pub(super) fn region(&mut self, build: impl FnOnce(&mut Self) -> Edge) -> RegionId {
        let outer = Box::new(std::mem::take(&mut self.open));
        let start = build(self);
        self.close_region(*outer, start)
    }

    fn close_region(&mut self, outer: Open<'m>, start: Edge) -> RegionId {
        self.open.region.entry = self.dispatch(0, 0, start);
        self.unit.regions.push(std::mem::replace(&mut self.open, outer).region)
    }

    pub(super) fn op(&mut self, op: Op<'m>) -> Edge {
        Edge { to: Target::Op(self.open.region.ops.push(op)), notes: Notes::NONE }
    }

    pub(super) fn step(&mut self, step: Step, next: Edge) -> Edge {
        self.op(Op::Step(step, next))
    }

    /// A test whose fault fails the node, beneath which nothing runs.
    pub(super) fn test(&mut self, site: &Site<'_, 'm>, test: Test<'m>, yes: Edge, no: Edge) -> Edge {
        self.op(Op::Test { node: site.id, test: test.into(), yes, no, fault: site.exits.fault() })
    }

    pub(super) fn noted(&mut self, note: Note, edge: Edge) -> Edge {
        Edge { notes: self.notes.prepend(note, edge.notes), ..edge }
    }

    pub(super) fn register(
        &mut self,
        site: &Site<'_, 'm>,
        name: &'static str,
        kind: RegisterKind,
        life: Life,
    ) -> RegisterId {
        self.register_of(site.id, name, kind, life)
    }

    pub(super) fn register_of(
        &mut self,
        node: u32,
        name: &'static str,
        kind: RegisterKind,
        life: Life,
    ) -> RegisterId {
        let register = self.unit.registers.push(Register { node, name, kind, life });
        self.open.region.registers.push(register);
        register
    }

    /// How many points the region has so far. A node that adds none cannot run.
    pub(super) fn points(&self) -> usize {
        self.open.region.points.len()
    }

    /// Adds a point, and says how to be left running there.
    pub(super) fn suspension_at(
        &mut self,
        node: u32,
        name: &'m str,
        activity: Option<ActivityId>,
        exits: &Exits,
    ) -> Suspend {
        let path = exits.path;
        // Siblings share their list, since many leaves may lie beneath hundreds of loops.
        let sibling = self.open.region.points.last().filter(|last| *last.registers == *self.open.live);
        let registers =
            sibling.map_or_else(|| self.open.live.as_slice().into(), |last| last.registers.clone());
        let point = self.open.region.points.push(Point { node, name, activity, registers, path });
        if !exits.preempts {
            return Suspend { point, notes: path, preempts: None };
        }
        let [before, after] =
            [Note::Preempting(path), Note::Preempted(path)].map(|note| self.notes.prepend(note, Notes::NONE));
        Suspend { point, notes: before, preempts: Some(after) }
    }

    /// Gives the node a point.
    pub(super) fn suspension(&mut self, site: &Site<'_, 'm>, activity: Option<ActivityId>) -> Suspend {
        let name = match &site.node.kind {
            NodeKind::Declared(id) => &self.model.declarations[*id].name.text,
            NodeKind::Call(id) => &self.model.trees[*id].name.text,
            NodeKind::Builtin(builtin) => builtin.name(),
            NodeKind::While => "While",
            NodeKind::For(..) => "For",
            NodeKind::Do(_) => "Do",
            NodeKind::If
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Condition(_)
            | NodeKind::Assign(..)
            | NodeKind::Let(..)
            | NodeKind::Update(_)
            | NodeKind::Error => {
                unreachable!("only a node that waits or is an activity has a point")
            }
        };
        self.suspension_at(site.id, name, activity, &site.exits)
    }

    /// A point where a built-in node waits for the next tick, and the edge that leaves it running there.
    pub(super) fn pause(&mut self, site: &Site<'_, 'm>) -> (PointId, Edge) {
        let mut suspend = self.suspension(site, None);
        suspend.notes = self.notes.prepend(Note::Yields(site.id), suspend.notes);
        (suspend.point, self.op(Op::Suspend(suspend)))
    }

    /// The same for a node that needs no tick until its timer has run out, or none at all.
    pub(super) fn rest(&mut self, site: &Site<'_, 'm>) -> (PointId, Edge) {
        let suspend = self.suspension(site, None);
        (suspend.point, self.op(Op::Suspend(suspend)))
    }

    /// Leaves a way to resume the node whose own exits these are.
    pub(super) fn arm(&mut self, exits: &Exits, ids: Range<u32>, to: Edge) {
        self.open.arms.push(Arm { ids, to, path: exits.path, depth: exits.depth });
    }

    /// Resumes a node at its own point, which is left on the way to `next`.
    pub(super) fn arm_at_pause(
        &mut self,
        site: &Site<'_, 'm>,
        point: PointId,
        recall: Option<RegisterId>,
        next: Edge,
    ) {
        let left = self.step(Step::Leave(point), next);
        let to = recall.map_or(left, |register| self.step(Step::Recall(register), left));
        self.arm(&site.exits, site.id..site.id + 1, to);
    }

    /// Takes the arms above `height`, for a barrier at `depth`.
    pub(super) fn dispatch(&mut self, height: usize, depth: u16, otherwise: Edge) -> Edge {
        if self.open.arms.len() == height {
            return otherwise;
        }
        let taken = self.open.arms.split_off(height).into_iter().rev();
        let arms = taken
            .map(|arm| (arm.ids, self.noted(Note::Resume(arm.path, arm.depth - depth), arm.to)))
            .collect();
        self.op(Op::Dispatch { arms, otherwise })
    }

    /// Lowers a child of a barrier. The edge resumes it if it is running, and otherwise starts it.
    pub(super) fn ticked_child(&mut self, site: &Site<'_, 'm>, position: usize, exits: &Exits) -> Edge {
        let height = self.open.arms.len();
        let start = self.child(site, position, exits);
        self.dispatch(height, site.exits.depth, start)
    }

    /// Halts whatever runs beneath a node, which does not linger, on the way to `next`.
    pub(super) fn halt_beneath(&mut self, site: &Site<'_, 'm>, next: Edge) -> Edge {
        let within = site.exits.preempts.then(|| site.ids());
        self.step(Step::Halt { from: site.id + 1, within }, next)
    }

    /// An edge back to a loop's head, which is not lowered yet.
    pub(super) fn again(&mut self) -> (OpId, Edge) {
        let again = self.open.region.ops.next_idx();
        (again, self.op(Op::Again(again)))
    }

    /// Makes the head of a loop, which sets `resumed` to whether a node beneath the loop is running.
    pub(super) fn loop_head(
        &mut self,
        site: &Site<'_, 'm>,
        again: OpId,
        resumed: RegisterId,
        next: Edge,
    ) -> Edge {
        self.open.region.ops[again] = Op::Again(self.open.region.ops.next_idx());
        self.step(Step::Mark(resumed, site.id + 1..site.ids().end), next)
    }
}
