//! The ops of one region.

use super::{Compiler, Region};
use crate::code::{Action, Edge, IDLE, Op, Points, RichTest, STOP_WORDS, Target, Test};
use bracetree_compiler::ir::{self, IndexVec, OpId, Step};
use bracetree_runtime::Status;
use bracetree_runtime::engine::Order;
use bracetree_syntax::types::Value;

/// Where each of the IR's ops is.
type Placed = IndexVec<OpId, Target>;

impl<'m> Compiler<'_, 'm> {
    pub(super) fn region(&mut self, region: &ir::Region<'m>) {
        self.regions
            .push(Region { words: if region.lingers { STOP_WORDS as u32 } else { 0 }, ..Region::default() });
        // A region with points ends in their dispatch, which they replace.
        let mut placed: Placed = IndexVec::with_capacity(region.ops.len());
        let body = &region.ops.raw[..region.ops.len() - usize::from(region.can_run())];
        for op in body {
            let at = self.op(region, op, &placed);
            placed.push(at);
        }
        for (op, &at) in body.iter().zip(&placed) {
            if let ir::Op::Again(head) = op {
                self.ops[at.index()].yes = Edge::to(placed[*head]);
            }
        }
        let Some(ir::Op::Dispatch { arms, otherwise }) = region.ops.raw.get(body.len()) else {
            self.open_region().start = edge(region.entry, &placed);
            return;
        };
        self.open_region().start = edge(*otherwise, &placed);
        for point in &region.points {
            let arm = arms.get(arms.partition_point(|(ids, _)| ids.end <= point.node));
            let entry = arm.filter(|(ids, _)| ids.contains(&point.node)).map_or(*otherwise, |(_, to)| *to);
            let id = self.point(point);
            self.points[id as usize].entry = edge(entry, &placed);
        }
    }

    pub(super) fn find_shortcuts(&mut self) {
        for (running, point) in (0..).zip(&mut self.points) {
            let jumps =
                std::iter::successors(Some(point.entry), |edge| self.ops.get(edge.to.index())?.jump(running));
            point.shortcut = jumps.last().unwrap_or(point.entry).to;
        }
    }

    pub(super) fn point(&self, point: &ir::Point<'m>) -> u32 {
        self.points_of(&(point.node..point.node + 1)).first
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

    /// Where the next op will be.
    pub(super) fn next_op(&self) -> Target {
        Target::op(self.ops.len() as u32)
    }

    fn op(&mut self, region: &ir::Region<'m>, op: &ir::Op<'m>, placed: &Placed) -> Target {
        let (edge, at) = (|to: &ir::Edge| edge(*to, placed), self.next_op());
        let op = match op {
            // The `Start` comes next, and serves for both.
            ir::Op::Resume { .. } => return at,
            ir::Op::Start { activity, suspend, success, failure, fault } => {
                let point = suspend.as_ref().map_or(IDLE, |suspend| self.suspension(region, suspend));
                let preempts = suspend.is_some_and(|suspend| suspend.preempts.is_some());
                self.activity(
                    *activity,
                    Op { point, ..Op::new(edge(success), edge(failure)) },
                    edge(fault),
                    preempts,
                )
            }
            ir::Op::Dispatch { arms, otherwise } => match &arms[..] {
                [(ids, to)] => Op { guard: self.points_of(ids), ..Op::new(edge(to), edge(otherwise)) },
                _ => {
                    let arms = arms.iter().map(|(ids, to)| (self.points_of(ids), edge(to)));
                    Op {
                        guard: Points::RUNNING,
                        no: edge(otherwise),
                        ..Op::only(Action::Dispatch(arms.collect()))
                    }
                }
            },
            ir::Op::Suspend(suspend) => {
                Op { point: self.suspension(region, suspend), ..Op::only(Action::Suspend) }
            }
            ir::Op::Stop { order, quiet, failed } => {
                let guard = order.within.as_ref().map_or(Points::RUNNING, |ids| self.points_of(ids));
                let (waiting, order) = (order.waiting.0, Order::new(order.from, order.plan));
                Op { guard, ..Op::new(edge(quiet), edge(quiet)) }.doing(Action::Stop {
                    order,
                    waiting,
                    failed: edge(failed),
                })
            }
            ir::Op::Step(Step::Recall(_), next) if edge(next).notes == 0 => return edge(next).to,
            ir::Op::Step(step, next) => {
                let mut op = Op::new(edge(next), edge(next));
                op.action = self.step(region, step, &mut op.guard).map(Box::new);
                op
            }
            ir::Op::Test { node, test, yes, no, fault } => {
                Op::new(edge(yes), edge(no)).doing(self.test(*node, test, edge(fault)))
            }
            ir::Op::Select(register, edges) => {
                Op::only(Action::Select(self.register(*register), edges.iter().map(edge).collect()))
            }
            // Its edge is filled in once the head of the loop is placed.
            ir::Op::Again(_) => Op::new(Edge::default(), Edge::default()),
        };
        self.ops.push(op);
        at
    }

    fn step(&mut self, region: &ir::Region<'m>, step: &Step, guard: &mut Points) -> Option<Action> {
        Some(match step {
            Step::Set(register, value) => Action::Set(self.register(*register), *value),
            Step::Count(register) => Action::Count(self.register(*register)),
            Step::Stamp(register) => Action::Stamp(self.register(*register)),
            Step::Recall(_) => return None,
            Step::Mark(register, ids) => Action::Mark(self.register(*register), self.points_of(ids)),
            Step::Leave(point) => {
                *guard = Points { first: self.point(&region.points[*point]), count: 1 };
                Action::Leave
            }
            Step::Halt { from, within } => {
                *guard = within.as_ref().map_or(Points::RUNNING, |ids| self.points_of(ids));
                Action::Halt(*from)
            }
        })
    }

    fn test(&mut self, node: u32, test: &ir::Test<'m>, fault: Edge) -> Action {
        if let Some(test) = self.rich_test(test) {
            return Action::Ask(node, Box::new(test), fault);
        }
        if let ir::Test::StartTimer(since, time) | ir::Test::HasPassed(since, time) = test
            && let Some(&Value::Duration(time)) = time.value()
        {
            let action =
                if let ir::Test::StartTimer(..) = test { Action::StartTimer } else { Action::HasPassed };
            return action(node, self.register(*since), time);
        }
        self.asks = false;
        let test = match test {
            ir::Test::AssignField(..) | ir::Test::Unset(_) | ir::Test::Match(_) => {
                unreachable!("only the host can do these")
            }
            ir::Test::Flag(register) => return Action::Flag(self.register(*register)),
            ir::Test::Waits(plan) => return Action::Waits(node + 1, *plan),
            ir::Test::IsNewPeriod(started, times) => {
                Test::IsNewPeriod(self.register(*started), times.each_ref().map(|time| self.expr(time)))
            }
            ir::Test::Holds(condition) => Test::Holds(self.expr(condition)),
            ir::Test::Evaluate(value) => Test::Evaluate(self.expr(value)),
            ir::Test::Assign(place, value) => Test::Assign(self.place(place), self.source(value)),
            ir::Test::Bind(variable, value) => Test::Bind(self.places[*variable], self.expr(value)),
            ir::Test::ReadRounds(rounds, written) => {
                Test::ReadRounds(self.register(*rounds), self.expr(written))
            }
            ir::Test::HasRounds(count, rounds) => {
                Test::HasRounds(self.register(*count), self.register(*rounds))
            }
            ir::Test::HasTicks(count, limit) => Test::HasTicks(self.register(*count), self.expr(limit)),
            ir::Test::HasElement(count, list, place) => Test::HasElement(
                self.register(*count),
                self.operand(list),
                place.map(|place| self.place(&place)),
            ),
            ir::Test::StartTimer(since, time) => Test::StartTimer(self.register(*since), self.expr(time)),
            ir::Test::HasPassed(since, time) => Test::HasPassed(self.register(*since), self.expr(time)),
            ir::Test::HasCooled(since, time) => Test::HasCooled(self.register(*since), self.expr(time)),
        };
        if self.asks {
            Action::Ask(node, Box::new(RichTest::Plain(test)), fault)
        } else {
            Action::Test(node, test, fault)
        }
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
