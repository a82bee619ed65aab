//! The ops of a region.

use super::log::{Entry, Told};
use super::{Flow, Machine, Patience};
use crate::precision::Detail;
use crate::state::Cell;
use bracetree_compiler::ir::{Edge, Notes, Op, OpId, PointId, RegionId, RegisterId, Step, Suspend, Target};
use bracetree_runtime::Status;
use bracetree_runtime::engine::{Order, rules};
use std::ops::Range;

/// A register's value where it may be any. A count that really gets this far is treated likewise.
const ANY: u32 = u32::MAX - 1;

impl Machine<'_, '_> {
    /// `stepped` is the register that the op before has counted or stamped.
    pub(super) fn op(&mut self, region: RegionId, at: OpId, stepped: Option<RegisterId>) -> Flow {
        let ops = &self.unit.regions[region];
        Flow::Go(match &ops.ops[at] {
            Op::Dispatch { arms, otherwise } => {
                let arm = self.running_node(region).and_then(|node| {
                    arms.get(arms.partition_point(|(ids, _)| ids.end <= node))
                        .filter(|(ids, _)| ids.contains(&node))
                });
                arm.map_or(*otherwise, |(_, to)| *to)
            }
            Op::Start { activity, .. } => return self.run(region, *activity),
            Op::Resume { point, .. } => {
                return self.run(region, ops.points[*point].activity.expect("only an activity is resumed"));
            }
            Op::Suspend(suspend) => return self.suspend(region, suspend),
            Op::Stop { order, quiet, .. } if !self.runs_within(region, order.within.as_ref()) => *quiet,
            Op::Stop { order, quiet, failed } => {
                match self.stop(region, Order::new(order.from, order.plan)) {
                    Status::Success => *quiet,
                    Status::Failure => *failed,
                    Status::Running => return self.give_running(order.waiting),
                }
            }
            Op::Step(step, next) => {
                self.step(region, step);
                *next
            }
            Op::Test { node, test, yes, no, fault } => {
                self.reader = Some(*node);
                let counts = |register| matches!(yes.to, Target::Op(next) if matches!(ops.ops[next], Op::Step(Step::Count(counted), _) if counted == register));
                match self.test(region, *node, test, stepped, &counts) {
                    Ok(true) => *yes,
                    Ok(false) => *no,
                    Err(cause) => {
                        self.tell(Told::Fault(*node, cause));
                        *fault
                    }
                }
            }
            Op::Select(register, edges) => {
                let place =
                    self.register(*register).unwrap_or_else(|| self.doubt(*register, edges.len() as u32));
                edges[(place as usize).min(edges.len() - 1)]
            }
            Op::Again(head) => Edge { to: Target::Op(*head), notes: Notes::NONE },
        })
    }

    fn step(&mut self, region: RegionId, step: &Step) {
        match step {
            Step::Set(register, value) => {
                self.mind(Patience::Renews(Cell::register(*register)));
                self.set_register(*register, Some(*value));
            }
            Step::Count(register) => {
                let count = self.state.get(Cell::register(*register));
                self.set_register(*register, (count != ANY).then(|| rules::next_round(count)));
                self.stepped = Some(*register);
            }
            Step::Stamp(register) => self.stamp(*register),
            Step::Recall(_) => {}
            Step::Mark(register, ids) => {
                self.set_register(*register, Some(self.runs_within(region, Some(ids)).into()))
            }
            Step::Leave(point) if self.running(region) == Some(*point) => self.set_running(region, None),
            Step::Halt { from, within } if self.runs_within(region, within.as_ref()) => {
                self.halt(region, *from)
            }
            Step::Leave(_) | Step::Halt { .. } => {}
        }
    }

    /// A moment keeps only that it has been stamped.
    pub(super) fn stamp(&mut self, register: RegisterId) {
        self.mind(Patience::Renews(Cell::register(register)));
        self.record(Entry::Stamped(register));
        self.set_register(register, Some(1));
        self.stepped = Some(register);
    }

    /// A register's value, if that is known.
    pub(super) fn register(&mut self, register: RegisterId) -> Option<u32> {
        if !self.setting.precision.registers[register] {
            self.skim(Detail::Register(register));
            return None;
        }
        Some(self.state.get(Cell::register(register))).filter(|&value| value != ANY)
    }

    pub(super) fn set_register(&mut self, register: RegisterId, value: Option<u32>) {
        if self.setting.precision.registers[register] {
            self.state.set(Cell::register(register), value.unwrap_or(ANY));
        }
    }

    pub(super) fn running(&self, region: RegionId) -> Option<PointId> {
        self.own(Cell::running(region)).checked_sub(1).map(PointId::from_raw)
    }

    pub(super) fn set_running(&mut self, region: RegionId, point: Option<PointId>) {
        self.put(Cell::running(region), point.map_or(0, |point| point.raw() + 1));
    }

    fn running_node(&self, region: RegionId) -> Option<u32> {
        Some(self.unit.regions[region].points[self.running(region)?].node)
    }

    fn runs_within(&self, region: RegionId, ids: Option<&Range<u32>>) -> bool {
        self.running_node(region).is_some_and(|node| ids.is_none_or(|ids| ids.contains(&node)))
    }

    pub(super) fn suspend(&mut self, region: RegionId, suspend: &Suspend) -> Flow {
        self.tell(Told::Notes(suspend.notes));
        if self.running(region) != Some(suspend.point) {
            self.halt(region, self.unit.regions[region].points[suspend.point].node + 1);
            self.set_running(region, Some(suspend.point));
        }
        self.give_running(suspend.preempts.unwrap_or_default())
    }

    pub(super) fn give_running(&mut self, notes: Notes) -> Flow {
        self.tell(Told::Notes(notes));
        Flow::Give(Status::Running)
    }
}
