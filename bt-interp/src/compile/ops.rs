//! The ops of one region.

use super::{Compiler, Region};
use crate::code::{Action, Edge, IDLE, Op, Points, STOP_WORDS, Stopping, Target};
use bracetree_compiler::ir::{self, IndexVec, OpId, Step};
use bracetree_runtime::Status;
use bracetree_runtime::engine::Order;
use std::ops::Range;
use std::sync::Arc;

/// Where each of the IR's ops is.
type Placed = IndexVec<OpId, Target>;

impl<'m> Compiler<'_, 'm> {
    pub(super) fn region(&mut self, region: &ir::Region<'m>) {
        self.regions
            .push(Region { words: if region.lingers { STOP_WORDS as u32 } else { 0 }, ..Region::default() });
        // A region with points ends in their dispatch, which they replace.
        let mut placed: Placed = IndexVec::with_capacity(region.ops.len());
        let body = &region.ops.raw[..region.ops.len() - usize::from(region.can_run())];
        for op in body.iter().filter(|op| !matches!(op, ir::Op::Resume { .. })) {
            // A `Start` serves for the `Resume` before it too.
            let count = if let ir::Op::Resume { .. } = body[placed.len()] { 2 } else { 1 };
            let at = self.op(region, op, &placed);
            placed.extend(std::iter::repeat_n(at, count));
        }
        for (op, &at) in body.iter().zip(&placed) {
            if let ir::Op::Again(head) = op {
                self.ops[at.index()].yes = Edge::to(placed[*head]);
            }
        }
        let (arms, start) = match region.ops.raw.get(body.len()) {
            Some(ir::Op::Dispatch { arms, otherwise }) => (&arms[..], *otherwise),
            _ => (&[][..], region.entry),
        };
        let shortcut = self.shortcuts.find(edge(start, &placed), IDLE, &mut self.ops, &self.points);
        (self.open_region().start, self.open_region().shortcut) = (edge(start, &placed), shortcut);
        for point in &region.points {
            let arm = arms.get(arms.partition_point(|(ids, _)| ids.end <= point.node));
            let entry = arm.filter(|(ids, _)| ids.contains(&point.node)).map_or(start, |(_, to)| *to);
            self.enter_at(self.point(point), edge(entry, &placed));
        }
    }

    /// Says where a tick goes first while a point is running.
    pub(super) fn enter_at(&mut self, running: u32, entry: Edge) {
        let shortcut = self.shortcuts.find(entry, running, &mut self.ops, &self.points);
        let point = &mut self.points[running as usize];
        point.entry = entry;
        let lingers = point.op.is_some_and(|op| self.ops[op as usize].activity().ending.is_some());
        self.ops[running as usize] = match self.ops.get(shortcut.to.index()) {
            // The first word of a stop is 0 unless it is set.
            _ if lingers => Op::new(Action::Flag(0), entry, shortcut),
            Some(first) => {
                point.shortcut_notes = shortcut.notes;
                first.clone()
            }
            None => Op::step(Action::Jump, shortcut),
        };
    }

    pub(super) fn point(&self, point: &ir::Point<'m>) -> u32 {
        self.points_of(&(point.node..point.node + 1)).first
    }

    fn within(&self, ids: Option<&Range<u32>>) -> Points {
        ids.map_or(Points::RUNNING, |ids| self.points_of(ids))
    }

    fn suspension(&mut self, region: &ir::Region<'m>, suspend: &ir::Suspend) -> u32 {
        let point = self.point(&region.points[suspend.point]);
        // A resumed wait has a second way here. With nothing to halt, the notes of the first tell the same.
        let notes = &mut self.points[point as usize].notes;
        if *notes == [0; 2] {
            *notes = [suspend.notes.0, suspend.preempts.unwrap_or_default().0];
        }
        point
    }

    /// Adds an op, and gives the way to it.
    pub(super) fn add(&mut self, op: Op) -> Edge {
        self.ops.push(op);
        Edge::to(Target::op(self.ops.len() as u32 - 1))
    }

    fn op(&mut self, region: &ir::Region<'m>, op: &ir::Op<'m>, placed: &Placed) -> Target {
        let (edge, nowhere) = (|to: &ir::Edge| edge(*to, placed), Edge::default());
        let way_in = match op {
            ir::Op::Resume { .. } => unreachable!("it has no op of its own"),
            ir::Op::Start { activity, suspend, success, failure, fault } => {
                let point = suspend.as_ref().map_or(IDLE, |suspend| self.suspension(region, suspend));
                let preempts = suspend.is_some_and(|suspend| suspend.preempts.is_some());
                let op = Op { point, ..Op::new(Action::Jump, edge(success), edge(failure)) };
                self.activity(*activity, op, edge(fault), preempts)
            }
            ir::Op::Dispatch { arms, otherwise } => self.add(match &arms[..] {
                [(ids, to)] => Op::new(Action::Within(self.points_of(ids)), edge(to), edge(otherwise)),
                _ => {
                    let arms = arms.iter().map(|(ids, to)| (self.points_of(ids), edge(to)));
                    Op::step(Action::Dispatch(Arc::new(arms.collect())), edge(otherwise))
                }
            }),
            ir::Op::Suspend(suspend) => {
                let point = self.suspension(region, suspend);
                self.add(Op { point, ..Op::step(Action::Suspend, nowhere) })
            }
            ir::Op::Stop { order, quiet, failed } => {
                let stopping = Stopping {
                    order: Order::new(order.from, order.plan),
                    within: self.within(order.within.as_ref()),
                    waiting: order.waiting.0,
                    failed: edge(failed),
                };
                self.add(Op::step(Action::Stop(Arc::new(stopping)), edge(quiet)))
            }
            ir::Op::Step(step, next) => self.step(region, step, edge(next)),
            ir::Op::Test { node, test, yes, no, fault } => {
                // A match leads straight to its arms, and not by way of the count that says which.
                let next = if let ir::Target::Op(next) = yes.to { Some(&region.ops[next]) } else { None };
                let arms = match (&**test, next) {
                    (ir::Test::Match(ir::Match { chosen: Some(_), .. }), Some(ir::Op::Select(_, arms))) => {
                        arms.iter().map(edge).collect()
                    }
                    _ => Vec::new(),
                };
                self.test(*node, test, [yes, no, fault].map(edge), &arms)
            }
            ir::Op::Select(register, edges) => {
                let action =
                    Action::Select(self.register(*register), Arc::new(edges.iter().map(edge).collect()));
                self.add(Op::step(action, nowhere))
            }
            // Its edge is filled in once the head of the loop is placed.
            ir::Op::Again(_) => self.add(Op::step(Action::Jump, nowhere)),
        };
        if way_in.notes == 0 { way_in.to } else { self.add(Op::step(Action::Jump, way_in)).to }
    }

    fn step(&mut self, region: &ir::Region<'m>, step: &Step, next: Edge) -> Edge {
        let action = match step {
            Step::Set(register, value) => Action::Set(self.register(*register), *value),
            Step::Count(register) => Action::Count(self.register(*register)),
            Step::Stamp(register) => Action::Stamp(self.register(*register)),
            Step::Recall(_) => return next,
            Step::Mark(register, ids) => Action::Mark(self.register(*register), self.points_of(ids)),
            Step::Leave(point) => {
                return self
                    .add(Op { point: self.point(&region.points[*point]), ..Op::step(Action::Leave, next) });
            }
            Step::Halt { from, within } => Action::Halt(*from, self.within(within.as_ref())),
        };
        self.add(Op::step(action, next))
    }
}

fn edge(edge: ir::Edge, placed: &Placed) -> Edge {
    let to = match edge.to {
        ir::Target::Op(op) => placed[op],
        ir::Target::Success => Target::exit(Status::Success),
        ir::Target::Failure => Target::exit(Status::Failure),
    };
    Edge { to, notes: edge.notes.0 }
}
