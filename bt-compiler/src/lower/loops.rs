//! Nodes that run a child more than once.

use super::{Lowerer, Site};
use crate::builtin::Builtin;
use crate::ir::{Edge, Life, Op, OpId, Plan, PointId, RegisterId, RegisterKind, Step, Test};
use crate::model::{self, NodeKind};
use bracetree_syntax::types::Value;

/// A loop whose next round starts at once after a resumed round, and otherwise on the next tick.
struct Paced {
    /// The rounds done, unless the loop runs for ever.
    count: Option<RegisterId>,
    resumed: RegisterId,
    point: PointId,
    again: OpId,
    /// Where a round leads that lets the loop go on.
    round_ended: Edge,
}

impl<'m> Lowerer<'m> {
    /// `has_more` tests the count of a loop that has one, and `done` is where it leads when there is no more.
    fn open_loop(
        &mut self,
        site: &Site<'_, 'm>,
        has_more: Option<&dyn Fn(RegisterId) -> Test<'m>>,
        done: Edge,
    ) -> Paced {
        let count = has_more.map(|_| self.register(site, "count", RegisterKind::Count, Life::Run));
        let resumed = self.register(site, "resumed", RegisterKind::Flag, Life::Tick);
        self.open.live.extend(count);
        let (point, pause) = self.pause(site);
        let (again, back) = self.again();
        let mut round_ended = self.test(site, Test::Flag(resumed), back, pause);
        if let Some((count, has_more)) = count.zip(has_more) {
            let more = self.test(site, has_more(count), round_ended, done);
            round_ended = self.step(Step::Count(count), more);
        }
        Paced { count, resumed, point, again, round_ended }
    }

    /// `tick` is what the loop does when it starts, resumes, or goes on to another round; `read` only once a tick.
    fn close_loop(&mut self, site: &Site<'_, 'm>, paced: &Paced, read: Option<Test<'m>>, tick: Edge) -> Edge {
        let mut head = self.loop_head(site, paced.again, paced.resumed, tick);
        let is_guarded =
            read.as_ref().is_some_and(|_| site.node.argument(0).is_some_and(|n| n.value().is_none()));
        if let Some(read) = read {
            head = self.guard(site, read, head, Plan::Fail);
        }
        let (mut start, mut resume) = (head, self.step(Step::Leave(paced.point), head));
        if let Some(count) = paced.count {
            self.open.live.pop();
            (start, resume) = (self.step(Step::Set(count, 0), start), self.step(Step::Recall(count), resume));
        }
        if is_guarded {
            resume = self.keeping(site, Plan::Fail, resume);
            resume = self.keeping(site, Plan::Succeed, resume);
        }
        self.arm(&site.exits, site.ids(), resume);
        start
    }

    /// `Repeat` and `Retry`.
    pub(super) fn repeat(&mut self, site: &Site<'_, 'm>) -> Edge {
        let retries = matches!(site.node.kind, NodeKind::Builtin(Builtin::Retry));
        let (result, done) =
            if retries { (Plan::Fail, site.exits.failure) } else { (Plan::Succeed, site.exits.success) };
        let literal = site.input(0).value().and_then(Value::as_i64);
        // Judged as written, so that a loop keeps the same registers whether or not its subtree is shared.
        let endless = site.node.argument(0).and_then(|n| n.value()?.as_i64()) == Some(-1);
        let rounds = self.register(site, "rounds", RegisterKind::Count, Life::Tick);
        let has_more = |count| Test::HasRounds(count, rounds);
        let paced = self.open_loop(site, (!endless).then_some(&has_more), done);
        let mut exits = site.exits;
        *(if retries { &mut exits.failure } else { &mut exits.success }) = paced.round_ended;
        let mut tick = self.ticked_child(site, 0, &exits);
        if let Some(count) = paced.count.filter(|_| literal.is_none_or(|limit| limit <= 0)) {
            tick = self.guard(site, has_more(count), tick, result);
        }
        self.close_loop(site, &paced, (!endless).then(|| Test::ReadRounds(rounds, site.input(0))), tick)
    }

    /// A test on whose no or fault a node ends, and halts what runs beneath it.
    fn guard(&mut self, site: &Site<'_, 'm>, test: Test<'m>, yes: Edge, on_no: Plan) -> Edge {
        let (no, fault) = (self.stop_beneath(site, on_no, site.exits.of(on_no)), self.stop_on_fault(site));
        self.op(Op::Test { node: site.id, test: test.into(), yes, no, fault })
    }

    pub(super) fn for_loop(
        &mut self,
        site: &Site<'_, 'm>,
        variable: model::VariableId,
        list: &'m model::Expr,
    ) -> Edge {
        let has_more = |count| Test::HasElement(count, site.frame.expr(list), None);
        let paced = self.open_loop(site, Some(&has_more), site.exits.success);
        let mut start = self.child(site, 0, &site.exits.looping(paced.round_ended));
        if let Some(count) = paced.count {
            let take = Test::HasElement(count, site.frame.expr(list), Some(site.frame.place(variable)));
            start = self.test(site, take, start, site.exits.success);
        }
        let tick = self.dispatch(site.arms, site.exits.depth, start);
        self.close_loop(site, &paced, None, tick)
    }

    pub(super) fn while_loop(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (point, pause) = self.pause(site);
        let body = self.child(site, 1, &site.exits.looping(pause));
        let condition = self.child(site, 0, &site.exits.deciding(body, site.exits.success));
        self.arm_at_pause(site, point, None, condition);
        condition
    }

    pub(super) fn keep_running(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (point, pause) = self.pause(site);
        let start = self.child(site, 0, &site.exits.looping(pause));
        self.arm_at_pause(site, point, None, start);
        start
    }
}
