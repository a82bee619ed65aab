//! Nodes that choose which child to run.

use super::{Exits, Lowerer, Site};
use crate::ir::{Edge, Expr, ExprKind, Life, Op, RegisterKind, Step, Test};
use crate::model::NodeKind;
use bracetree_syntax::ast::Operator;
use bracetree_syntax::types::Type;

impl<'m> Lowerer<'m> {
    /// `if` and `IfThenElse`.
    pub(super) fn branch(&mut self, site: &Site<'_, 'm>) -> Edge {
        let (exits, count) = (&site.exits, site.node.children.len());
        let no_else = if matches!(site.node.kind, NodeKind::If) { exits.success } else { exits.failure };
        let otherwise = if count > 2 { self.child(site, 2, exits) } else { no_else };
        let then = if count > 1 { self.child(site, 1, exits) } else { exits.success };
        self.child(site, 0, &exits.to(then, otherwise))
    }

    pub(super) fn while_do_else(&mut self, site: &Site<'_, 'm>) -> Edge {
        let points = self.points();
        let otherwise = match site.node.children.len() {
            2 => self.halt_beneath(site, site.exits.failure),
            _ => self.chosen(site, 2),
        };
        let then = self.chosen(site, 1);
        let preempts = site.exits.preempts || self.points() > points;
        let tick = self.ticked_child(site, 0, &Exits { preempts, ..site.exits.to(then, otherwise) });
        self.barrier(site, points, tick)
    }

    pub(super) fn match_arms(&mut self, site: &Site<'_, 'm>) -> Edge {
        let points = self.points();
        let ticks: Vec<_> =
            (0..site.node.children.len()).rev().map(|position| self.chosen(site, position)).collect();
        let tick = self.compare(site, ticks);
        self.barrier(site, points, tick)
    }

    /// Tests the arms in order, given the edges to them from last to first. The last needs no test.
    fn compare(&mut self, site: &Site<'_, 'm>, ticks: Vec<Edge>) -> Edge {
        let NodeKind::Match(scrutinee, arms) = &site.node.kind else { return site.exits.failure };
        let scrutinee = site.frame.expr(scrutinee);
        let (node, fault) = (site.id, self.halt_beneath(site, site.exits.failure));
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

    /// Resumes a child if it is running, and otherwise halts the others and starts it.
    fn chosen(&mut self, site: &Site<'_, 'm>, position: usize) -> Edge {
        let height = self.open.arms.len();
        let start = self.child(site, position, &site.exits);
        let start = self.halt_beneath(site, start);
        self.dispatch(height, site.exits.depth, start)
    }

    /// Makes a node resume the way it starts, if it has added to `points` and so can run.
    fn barrier(&mut self, site: &Site<'_, 'm>, points: usize, tick: Edge) -> Edge {
        if self.points() > points {
            self.arm(&site.exits, site.ids(), tick);
        }
        tick
    }

    pub(super) fn run_once(&mut self, site: &Site<'_, 'm>) -> Edge {
        let Exits { success, failure, .. } = site.exits;
        let result = self.register(site, "result", RegisterKind::Count, Life::Tree);
        let exits =
            site.exits.to(self.step(Step::Set(result, 1), success), self.step(Step::Set(result, 2), failure));
        let start = self.child(site, 0, &exits);
        self.op(Op::Select(result, vec![start, success, failure]))
    }
}
