//! Nodes that choose which child to run.

use super::{Exits, Lowerer, Site};
use crate::ir::{Control, Edge, Expr, ExprKind, Life, Op, Plan, RegisterId, RegisterKind, Step, Test};
use crate::model::{NodeIndex, NodeKind, Pattern};
use bracetree_syntax::ast::{ArmKind, Operator};
use bracetree_syntax::types::Type;

impl<'m> Lowerer<'m> {
    /// `if` and `IfThenElse`.
    pub(super) fn branch(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (exits, count) = (&site.exits, site.node.children.len());
        let no_else = if matches!(site.node.kind, NodeKind::If) { exits.success } else { exits.failure };
        let otherwise = if count > 2 { self.child(site, 2, exits) } else { no_else };
        let then = if count > 1 { self.child(site, 1, exits) } else { exits.success };
        self.child(site, 0, &exits.deciding(then, otherwise))
    }

    pub(super) fn while_do_else(&mut self, site: &Site<'_, 'm>) -> Edge {
        if site.waits {
            return self.control(site, || Control::WhileDoElse);
        }
        let points = self.points();
        let otherwise = match site.node.children.len() {
            2 => self.halt_beneath(site, site.exits.failure),
            _ => self.chosen(site, site.node.children[2], &site.exits),
        };
        let then = self.chosen(site, site.node.children[1], &site.exits);
        let preempts = site.exits.preempts || self.points() > points;
        let tick = self.ticked_child(site, 0, &Exits { preempts, ..site.exits.deciding(then, otherwise) });
        self.barrier(site, points, tick)
    }

    pub(super) fn match_arms(&mut self, site: &Site<'_, 'm>) -> Edge {
        let points = self.points();
        let ticks: Vec<_> =
            site.node.children.iter().rev().map(|&child| self.chosen(site, child, &site.exits)).collect();
        let tick = self.compare(site, ticks);
        self.barrier(site, points, tick)
    }

    /// Tests the arms in order, given the edges to them from last to first. The last needs no test.
    fn compare(&mut self, site: &Site<'_, 'm>, ticks: Vec<Edge>) -> Edge {
        let NodeKind::Match(scrutinee, arms) = &site.node.kind else { return site.exits.failure };
        let (written, scrutinee) = (scrutinee, site.frame.expr(scrutinee));
        let is_rich = |arm: &Pattern| {
            !arm.is_plain() || arm.values().into_iter().any(|value| site.frame.expr(value).is_rich())
        };
        if scrutinee.is_rich() || arms.iter().any(is_rich) {
            return self.choose_arm(site, written, arms, ticks.into_iter().rev().collect());
        }
        let (node, fault) = (site.id, self.stop_on_fault(site));
        let mut next = ticks.first().copied().unwrap_or(fault);
        for (arm, tick) in arms.iter().rev().zip(ticks).skip(1) {
            if arm.is_irrefutable() {
                next = tick;
            }
            for pattern in arm.values().into_iter().rev() {
                let sides = (Box::new(scrutinee.clone()), Box::new(site.frame.expr(pattern)));
                let equal =
                    Expr { kind: ExprKind::Binary(Operator::Equal, sides.0, sides.1), ty: &Type::Bool };
                next =
                    self.op(Op::Test { node, test: Test::Holds(equal).into(), yes: tick, no: next, fault });
            }
        }
        if arms.len() > 1 && !arms[0].is_irrefutable() {
            return next;
        }
        self.op(Op::Test { node, test: Test::Evaluate(scrutinee).into(), yes: next, no: next, fault })
    }

    pub(super) fn select(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (points, fault) = (self.points(), self.stop_on_fault(site));
        let mut next = self.stop_beneath(site, Plan::Fail, site.exits.failure);
        let arms: Vec<_> = site.node.select_arms().zip(0..).collect();
        for (arm, number) in arms.into_iter().rev() {
            next = match (arm.kind, arm.guard) {
                (ArmKind::If, Some(guard)) => {
                    let height = self.open.arms.len();
                    let start = self.placed(site.frame, arm.body, &site.exits);
                    let start = self.stop_beneath(site, Plan::Arm(number), start);
                    let test = self.select_guard(site, guard, [start, next, fault]);
                    let resume = self.dispatch(height, site.exits.depth, test);
                    let latched = self.if_waiting(site, Some(Plan::Arm(number)), start, test);
                    self.if_waiting(site, None, latched, resume)
                }
                (ArmKind::While, Some(guard)) => {
                    let tick = self.chosen(site, arm.body, &site.exits);
                    self.select_guard(site, guard, [tick, next, fault])
                }
                (ArmKind::Otherwise, _) | (_, None) => self.chosen(site, arm.body, &site.exits),
            };
        }
        self.barrier(site, points, next)
    }

    /// A guard is ticked while an arm runs. The checker has seen to it that it cannot give running.
    fn select_guard(&mut self, site: &Site<'_, 'm>, guard: NodeIndex, [yes, no, fault]: [Edge; 3]) -> Edge {
        let height = self.open.arms.len();
        let start = self.placed(
            site.frame,
            guard,
            &Exits { fault: Some(fault), preempts: true, ..site.exits.deciding(yes, no) },
        );
        self.open.arms.truncate(height);
        start
    }

    /// Resumes a child if it is running, and otherwise starts it once all that ran has been halted and is quiet.
    pub(super) fn chosen(&mut self, site: &Site<'_, 'm>, child: NodeIndex, exits: &Exits) -> Edge {
        let height = self.open.arms.len();
        let start = self.placed(site.frame, child, exits);
        let start = self.stop_beneath(site, Plan::Open, start);
        let tick = self.dispatch(height, site.exits.depth, start);
        self.if_waiting(site, None, start, tick)
    }

    /// Makes a node resume the way it starts, if it has added to `points` and so can run.
    pub(super) fn barrier(&mut self, site: &Site<'_, 'm>, points: usize, tick: Edge) -> Edge {
        if self.points() > points {
            let resume = self.keeping(site, Plan::Fail, tick);
            self.arm(&site.exits, site.ids(), resume);
        }
        tick
    }

    pub(super) fn run_once(&mut self, site: &Site<'_, 'm>) -> Edge {
        let result = self.register(site, "result", RegisterKind::Count, Life::Tree);
        let start = self.remembered_child(site, result);
        self.recalled(site, result, start)
    }

    /// Lowers the only child, whose result goes to a count: 1 for success and 2 for failure.
    pub(super) fn remembered_child(&mut self, site: &Site<'_, 'm>, result: RegisterId) -> Edge {
        let Exits { success, failure, .. } = site.exits;
        let exits =
            site.exits.to(self.step(Step::Set(result, 1), success), self.step(Step::Set(result, 2), failure));
        self.child(site, 0, &exits)
    }

    /// Gives that result, or leads to `start` if there is none.
    pub(super) fn recalled(&mut self, site: &Site<'_, 'm>, result: RegisterId, start: Edge) -> Edge {
        self.op(Op::Select(result, vec![start, site.exits.success, site.exits.failure]))
    }
}
