//! Nodes that wait, or that limit a child by time.

use super::{Lowerer, Site};
use crate::ir::{Edge, Life, Note, Op, Plan, RegisterId, RegisterKind, Step, Suspend, Test};
use bracetree_syntax::types::Value;

impl<'m> Lowerer<'m> {
    pub(super) fn timeout(&mut self, site: &Site<'_, 'm>) -> Edge {
        let since = self.register(site, "since", RegisterKind::Moment, Life::Run);
        let points = self.points();
        let start = self.keeping_register(since, |lowerer| lowerer.child(site, 0, &site.exits));
        if self.points() == points {
            return self.test(site, Test::Evaluate(site.input(0)), start, start);
        }
        self.resume_timeout(site, since);
        self.test(site, Test::StartTimer(since, site.input(0)), start, start)
    }

    fn resume_timeout(&mut self, site: &Site<'_, 'm>, since: RegisterId) {
        // The child is always running here, so the dispatch always finds an arm.
        let tick = self.dispatch(site.arms, site.exits.depth, site.exits.failure);
        let fault = self.stop_on_fault(site);
        let yes = self.noted(Note::TimedOut(site.id), fault);
        let test = Test::HasPassed(since, site.input(0));
        let check = self.op(Op::Test { node: site.id, test: test.into(), yes, no: tick, fault });
        let check = self.step(Step::Recall(since), check);
        let resume = self.keeping(site, Plan::Fail, check);
        self.arm(&site.exits, site.ids(), resume);
    }

    /// `Wait`, and `Delay`, which goes on to its child.
    pub(super) fn wait(&mut self, site: &Site<'_, 'm>) -> Edge {
        let then =
            if site.node.children.is_empty() { site.exits.success } else { self.child(site, 0, &site.exits) };
        let since = self.register(site, "since", RegisterKind::Moment, Life::Run);
        let (point, pause) = self.keeping_register(since, |lowerer| lowerer.rest(site));
        // A resumed wait stays at its point, and so pre-empts nothing.
        let stay = self.op(Op::Suspend(Suspend { point, notes: site.exits.path, preempts: None }));
        let [yes, fault] = [then, site.exits.fault()].map(|next| self.step(Step::Leave(point), next));
        let has_passed = Test::HasPassed(since, site.input(0));
        let check =
            self.op(Op::Test { node: site.id, test: has_passed.clone().into(), yes, no: stay, fault });
        let resume = self.step(Step::Recall(since), check);
        self.arm(&site.exits, site.id..site.id + 1, resume);
        if matches!(site.input(0).value(), Some(Value::Duration(time)) if !time.is_zero()) {
            return self.test(site, Test::StartTimer(since, site.input(0)), pause, pause);
        }
        let check = self.test(site, has_passed, then, pause);
        self.step(Step::Stamp(since), check)
    }

    pub(super) fn wait_ticks(&mut self, site: &Site<'_, 'm>) -> Edge {
        let count = self.register(site, "count", RegisterKind::Count, Life::Run);
        let (point, pause) = self.keeping_register(count, |lowerer| lowerer.pause(site));
        let counted = self.step(Step::Count(count), pause);
        let check = self.test(site, Test::HasTicks(count, site.input(0)), counted, site.exits.success);
        self.arm_at_pause(site, point, Some(count), check);
        self.step(Step::Set(count, 0), check)
    }

    pub(super) fn always_running(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (point, pause) = self.rest(site);
        self.arm_at_pause(site, point, None, pause);
        pause
    }

    pub(super) fn cooldown(&mut self, site: &Site<'_, 'm>) -> Edge {
        let succeeded = self.register(site, "succeeded", RegisterKind::Moment, Life::Tree);
        let stamp = self.step(Step::Stamp(succeeded), site.exits.success);
        let start = self.child(site, 0, &site.exits.to(stamp, site.exits.failure));
        let cooling = self.noted(Note::Cooling(site.id), site.exits.failure);
        self.test(site, Test::HasCooled(succeeded, site.input(0)), start, cooling)
    }

    /// The result is cleared when the child starts, so a child that is halted leaves none.
    pub(super) fn every(&mut self, site: &Site<'_, 'm>) -> Edge {
        let result = self.register(site, "result", RegisterKind::Count, Life::Tree);
        let started = self.register(site, "started", RegisterKind::Moment, Life::Tree);
        let start = self.remembered_child(site, result);
        let start = self.step(Step::Set(result, 0), start);
        let start = self.step(Step::Stamp(started), start);
        let last = self.recalled(site, result, start);
        self.test(site, Test::IsNewPeriod(started, [site.input(0), site.input(1)]), start, last)
    }

    /// Has the points that `lower` makes keep a register.
    fn keeping_register<T>(&mut self, register: RegisterId, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.open.live.push(register);
        let lowered = lower(self);
        self.open.live.pop();
        lowered
    }
}
