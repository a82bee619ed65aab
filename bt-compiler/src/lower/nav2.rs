//! Those of Nav2's control nodes that run one child at a time.

use super::flags::Flag;
use super::{Exits, Lowerer, Site};
use crate::builtin::Builtin;
use crate::ir::{Edge, Expr, ExprKind, Life, Note, Op, OpId, Plan, RegisterId, RegisterKind, Step, Test};
use crate::model::Intrinsic;
use bracetree_syntax::ast::Operator;
use bracetree_syntax::types::{Type, Value};
use std::time::Duration;

const SECOND: Expr<'static> =
    Expr { kind: ExprKind::Value(&Value::Duration(Duration::from_secs(1))), ty: &Type::Duration };

impl<'m> Lowerer<'m> {
    pub(super) fn recovery(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (exits, points) = (&site.exits, self.points());
        let retries = self.register(site, "retries", RegisterKind::Count, Life::Run);
        self.open.live.push(retries);
        let (again, back) = self.again();
        let recovered = self.step(Step::Count(retries), back);
        let recover = self.child(site, 1, &exits.deciding(recovered, exits.failure));
        let failed = self.test(site, Test::HasTicks(retries, site.input(0)), recover, exits.failure);
        let attempt = self.child(site, 0, &exits.to(exits.success, failed));
        self.open.live.pop();
        let tick = self.dispatch(site.arms, exits.depth, attempt);
        let head = self.counted_head(site, again, tick);
        self.counting_from_zero(site, retries, points, head)
    }

    /// The head of a loop that never pauses, since a count bounds its rounds.
    fn counted_head(&mut self, site: &Site<'_, 'm>, again: OpId, tick: Edge) -> Edge {
        let resumed = self.register(site, "resumed", RegisterKind::Flag, Life::Tick);
        self.loop_head(site, again, resumed, tick)
    }

    /// Starts a node at `tick` with a count of 0, and resumes it there if it has added to `points`.
    fn counting_from_zero(
        &mut self,
        site: &Site<'_, 'm>,
        count: RegisterId,
        points: usize,
        tick: Edge,
    ) -> Edge {
        if self.points() > points {
            let resume = self.step(Step::Recall(count), tick);
            self.arm(&site.exits, site.ids(), resume);
        }
        self.step(Step::Set(count, 0), tick)
    }

    /// Its place is cleared while a child runs, so a halt rewinds it.
    pub(super) fn round_robin(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (exits, points, count) = (&site.exits, self.points(), site.node.children.len());
        let index = self.register(site, "next", RegisterKind::Count, Life::Tree);
        let failures = self.register(site, "failures", RegisterKind::Count, Life::Run);
        // Skips count only within their tick, on top of the failures.
        let with_skips =
            self.has_skips(site).then(|| self.register(site, "passed", RegisterKind::Count, Life::Tick));
        self.open.live.push(failures);
        let (again, back) = self.again();
        let mut spent = exits.failure;
        if site.skips {
            spent = self.op(Op::Select(failures, vec![exits.skip, spent]));
        }
        spent = self.step(Step::Set(index, 0), spent);
        let wrapped = self.test(site, Test::Holds(site.input(0)), back, exits.failure);
        let [after_last, after_other] = [wrapped, back].map(|next| {
            let edges = std::iter::repeat_n(next, count).chain([spent]).collect();
            let choice = self.op(Op::Select(with_skips.unwrap_or(failures), edges));
            with_skips.map_or(choice, |passed| self.step(Step::Count(passed), choice))
        });
        let mut starts = vec![exits.failure; count];
        for position in (0..count).rev() {
            let (success, skip) = if position + 1 == count {
                (self.test(site, Test::Holds(site.input(0)), exits.success, exits.failure), after_last)
            } else {
                let moved = Step::Set(index, position as u32 + 1);
                (self.step(moved.clone(), exits.success), self.step(moved, after_other))
            };
            let failure = self.step(Step::Count(failures), skip);
            let start = self.child(site, position, &Exits { skip, ..exits.to(success, failure) });
            starts[position] = self.step(Step::Set(index, 0), start);
        }
        self.open.live.pop();
        let start = self.op(Op::Select(index, starts));
        let tick = self.dispatch(site.arms, exits.depth, start);
        let mut head = self.counted_head(site, again, tick);
        if let Some(passed) = with_skips {
            let copies = (0..count as u32).map(|so_far| self.step(Step::Set(passed, so_far), head)).collect();
            head = self.op(Op::Select(failures, copies));
        }
        self.counting_from_zero(site, failures, points, head)
    }

    /// A `match` on its variable, whose arms lead on to each other.
    pub(super) fn persistent_sequence(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (model, index, points) = (self.model, site.input(0), self.points());
        let place = index.place().expect("the checker binds an `inout` port to a variable");
        let number =
            |position: usize| Expr { kind: ExprKind::Value(&model.positions[position]), ty: index.ty };
        let moved = |this: &mut Self, position, next| {
            this.test(site, Test::Assign(place, number(position)), next, next)
        };
        let (done, failed) = (moved(self, 0, site.exits.success), moved(self, 0, site.exits.failure));
        let (mut next, mut ticks) = (done, Vec::new());
        for (position, &child) in site.node.children.iter().enumerate().rev() {
            let tick = self.chosen(site, child, &Exits { skip: next, ..site.exits.to(next, failed) });
            ticks.push((Operator::Equal, position, tick));
            next = if position > 0 { moved(self, position, tick) } else { tick };
        }
        let past_end = (Operator::GreaterOrEqual, ticks.len(), self.stop_beneath(site, Plan::Open, done));
        let fault = self.stop_on_fault(site);
        let mut tick = fault;
        for (operator, position, yes) in [past_end].into_iter().chain(ticks) {
            let kind = ExprKind::Binary(operator, index.clone().into(), number(position).into());
            let test = Test::Holds(Expr { kind, ty: &Type::Bool }).into();
            tick = self.op(Op::Test { node: site.id, test, yes, no: tick, fault });
        }
        self.barrier(site, points, tick)
    }

    /// If a node keeps a `RateController` after its success, a flag that is set when the next child is ticked for
    /// the first time since the node started, and the position of the last such child.
    pub(super) fn keeping_rates(&mut self, site: &Site<'_, 'm>) -> Option<(Flag, usize)> {
        site.node.builtin().filter(|builtin| builtin.keeps_succeeded())?;
        let last = (0..site.node.children.len()).rfind(|&position| site.is_rate_controller(position))?;
        Some((self.flag(site.id, "is_first"), last))
    }

    /// Lowers a child of such a node, up to that last one. A pipeline first reaches a child when the first run of the
    /// one before it ends, so the flag is handed on. A `NonblockingSequence` reaches them all in its first tick.
    #[inline(never)]
    pub(super) fn kept_child(
        &mut self,
        site: &Site<'_, 'm>,
        position: usize,
        (flag, last): (Flag, usize),
        out: &Exits,
    ) -> Edge {
        let (child, is_pipeline) =
            (site.node.children[position], site.node.builtin() == Some(Builtin::PipelineSequence));
        if !is_pipeline && !site.is_rate_controller(position) {
            return self.node(site.frame, child, out);
        }
        let hands_on = is_pipeline && position < last;
        let life = if hands_on { Life::Tree } else { Life::Tick };
        let is_first =
            self.register_of(site.child_ids(position).start, "is_first", RegisterKind::Count, life);
        let mut out = *out;
        for exit in [&mut out.success, &mut out.skip].into_iter().filter(|_| hands_on) {
            let handed = self.set_flag(flag, true, *exit);
            *exit = self.op(Op::Select(is_first, vec![*exit, handed]));
        }
        let mut start = if site.is_rate_controller(position) {
            let own = self.site(site.frame, child, &out);
            let start = self.rate_controller(&own, is_first);
            self.noted(Note::Start(own.id), start)
        } else {
            self.node(site.frame, child, &out)
        };
        if !is_pipeline && position < last {
            let again = self.set_flag(flag, true, start);
            start = self.op(Op::Select(is_first, vec![start, again]));
        }
        self.take_over(flag, is_first, start)
    }

    fn rate_controller(&mut self, site: &Site<'_, 'm>, is_first: RegisterId) -> Edge {
        let since = self.register(site, "since", RegisterKind::Moment, Life::Tree);
        let succeeded = self.step(Step::Stamp(since), site.exits.success);
        let start = self.child(site, 0, &site.exits.to(succeeded, site.exits.failure));
        let (point, pause) = self.rest(site);
        let period = ExprKind::Intrinsic(Intrinsic::Scale(Operator::Divide), [SECOND, site.input(0)].into());
        let check =
            self.test(site, Test::HasCooled(since, Expr { kind: period, ty: &Type::Duration }), start, pause);
        self.arm_at_pause(site, point, None, check);
        let first = self.step(Step::Stamp(since), start);
        self.op(Op::Select(is_first, vec![check, first]))
    }
}

impl Site<'_, '_> {
    fn is_rate_controller(&self, position: usize) -> bool {
        self.frame.tree.nodes[self.node.children[position]].builtin() == Some(Builtin::RateController)
    }
}
