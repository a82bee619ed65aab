//! Expressions as rows of ops, each of which takes its operands from slots and leaves its result in one.
//!
//! That is several times as quick as walking the expression. It needs a slot for each value on the way, so those must
//! be `Copy` and small. Any other part of an expression is walked, by one op of the row.

use super::Compiler;
use crate::code::{
    Action, Callee, Check, Edge, Expr, NEAR_PORTS, Op, Operand, Rich, RichTest, Source, Target, Test, Touched,
};
use crate::value::Direct;
use bracetree_compiler::ir::{self, ExprKind};
use bracetree_syntax::types::Type;
use std::sync::Arc;

/// Ops that follow one another, and are yet to be placed.
pub(super) struct Row {
    pub node: u32,
    fault: Edge,
    /// With `true` for one whose `yes` skips the next, which is there to meet a fault.
    ops: Vec<(Op, bool)>,
    /// The first index of a scratch slot that holds nothing that is still needed.
    pub free: usize,
    /// The variables that an op so far has found set.
    found_set: Vec<usize>,
}

impl Row {
    pub fn new(node: u32, fault: Edge) -> Row {
        Row { node, fault, ops: Vec::new(), free: 0, found_set: Vec::new() }
    }

    /// An empty row that comes after this one.
    pub fn next(&self) -> Row {
        Row { ops: Vec::new(), found_set: self.found_set.clone(), ..*self }
    }

    pub fn check<T>(&self, test: T) -> Arc<Check<T>> {
        Arc::new(Check { node: self.node, fault: self.fault, test })
    }

    pub fn push(&mut self, op: Op) {
        self.ops.push((op, false));
    }

    pub fn push_action(&mut self, action: Action) {
        self.push(Op::step(action, Edge::default()));
    }

    /// An op of the host's, to be added next.
    pub fn direct(&mut self, callee: Callee, reads: &[Operand], writes: &[Operand]) -> Op {
        let action = Action::Direct(self.check(Touched { reads: reads.into(), writes: writes.into() }));
        self.found_set.extend(reads.iter().map(|read| read.at.slot()));
        Op { callee, ..Op::step(action, Edge::default()) }
    }
}

impl<'m> Compiler<'_, 'm> {
    /// Adds a row's ops, of which the last leads to `yes` or `no`, and gives the way in.
    pub(super) fn place_row(&mut self, row: Row, yes: Edge, no: Edge) -> Edge {
        let (first, count) = (self.ops.len(), row.ops.len());
        let to =
            |place: usize| if place < count { Edge::to(Target::op((first + place) as u32)) } else { yes };
        for (place, (op, guards)) in row.ops.into_iter().enumerate() {
            let (yes, no) = match place + 1 {
                next if guards => (to(next + 1), to(next)),
                next if next == count => (yes, no),
                next => (to(next), to(next)),
            };
            self.ops.push(Op { yes, no, ..op });
        }
        to(0)
    }

    /// Whether a value of this type can be left in a scratch slot, and nobody be the wiser.
    pub(super) fn is_light(&mut self, ty: &'m Type) -> bool {
        ty.is_scalar() || self.host_type(ty).is_some_and(|ty| self.catalog.light.contains(&ty))
    }

    pub(super) fn direct(&self, direct: Direct) -> Option<Callee> {
        self.catalog.direct.get(&direct).copied()
    }

    /// Where a value lies without being computed.
    pub(super) fn resting(&mut self, expr: &ir::Expr<'m>) -> Option<Operand> {
        if let ExprKind::Subject = expr.kind {
            return if let Some(Rich::Read(subject)) = self.subject { Some(subject) } else { None };
        }
        (expr.is_fixed() || expr.place().is_some()).then(|| self.operand(expr))
    }

    pub(super) fn fits_a_slot(&mut self, expr: &ir::Expr<'m>) -> bool {
        self.resting(expr).is_some() || self.is_light(expr.ty)
    }

    /// Adds the test that a variable is set, unless that is known.
    pub(super) fn require(&mut self, operand: Operand, row: &mut Row) {
        let slot = operand.at.slot();
        if self.may_be_unset.get(slot) == Some(&true) && !row.found_set.contains(&slot) {
            row.ops.push((Op::step(Action::IsSet, Edge::default()).with_ports([operand.at]), true));
            let refusal = row.direct(Callee::ENGINE, &[operand], &[]);
            row.push(refusal);
        }
    }

    /// Adds the ops that compute some operands, which all fit a slot, and gives where they lie.
    pub(super) fn operands<'e>(
        &mut self,
        all: impl Iterator<Item = &'e ir::Expr<'m>>,
        row: &mut Row,
    ) -> Vec<Operand>
    where
        'm: 'e,
    {
        let (free, mut operands) = (row.free, Vec::new());
        for expr in all {
            let operand = self.resting(expr).unwrap_or_else(|| {
                // The fault of an earlier operand comes before anything that a later one does.
                operands.iter().for_each(|&earlier| self.require(earlier, row));
                let scratch = self.scratch_for(row.free, expr.ty);
                self.compute(expr, scratch, row);
                row.free += 1;
                scratch
            });
            operands.push(operand);
        }
        row.free = free;
        operands
    }

    /// The two sides of an operator of the language, as ops before it leave them.
    pub(super) fn sides(&mut self, expr: &ir::Expr<'m>, row: &mut Row) -> Option<([Operand; 2], Expr)> {
        let ExprKind::Binary(operator, left, right) = &expr.kind else { return None };
        if operator.is_logical() || !left.ty.is_scalar() || !right.ty.is_scalar() {
            return None;
        }
        let operands: [_; 2] = self.operands(expr.operands(), row).try_into().ok()?;
        let sides = operands.map(|operand| self.read(operand));
        Some((operands, Expr::binary(*operator, sides)))
    }

    /// Who does an operation directly, if it and its operands allow that.
    pub(super) fn applier(&mut self, expr: &ir::Expr<'m>) -> Option<Callee> {
        let ExprKind::Apply(applied) = &expr.kind else { return None };
        let fits = self.is_light(expr.ty) && applied.operands.iter().all(|operand| self.fits_a_slot(operand));
        self.direct(Direct::Apply(applied.id as u32)).filter(|_| fits && applied.operands.len() <= NEAR_PORTS)
    }

    /// Adds the ops that put a value in a variable or a scratch slot.
    pub(super) fn compute(&mut self, expr: &ir::Expr<'m>, target: Operand, row: &mut Row) {
        if let Some(callee) = self.applier(expr) {
            let operands = self.operands(expr.operands(), row);
            let op = row.direct(callee, &operands, &[target]).with_ports(operands.iter().map(|read| read.at));
            return row.push(Op { state: target.at.slot() as u32, ..op });
        }
        let action = if !expr.is_rich() && !self.is_large(expr.ty) {
            Action::Test(row.check(Test::Assign(target, self.source(expr))))
        } else if let Some((_, value)) = self.sides(expr, row) {
            Action::Test(row.check(Test::Assign(target, Source::Compute(value))))
        } else {
            Action::Ask(row.check(RichTest::Assign(target, self.rich(expr))))
        };
        row.push_action(action);
    }
}
