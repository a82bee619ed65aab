//! Expressions as [rows of ops](super::row), each of which takes its operands from slots and leaves its result in one.
//!
//! That is several times as quick as walking the expression. It needs a slot for each value on the way, so those must
//! be `Copy` and small. Any other part of an expression is walked, by one op of the row.

use super::Compiler;
use super::row::Row;
use crate::code::{Action, Callee, Expr, NEAR_PORTS, Op, Operand, Rich, RichTest, Source, Test};
use crate::value::Direct;
use bracetree_compiler::ir::{self, ExprKind};
use bracetree_syntax::types::Type;

/// An op takes several times the memory of what it stands for, so past this many a tree's expressions are walked.
const MOST_OPS: usize = 1 << 17;

/// Whether it is more than a variable, a literal or a constant.
pub(super) fn is_computed(value: &ir::Expr<'_>) -> bool {
    !value.is_fixed() && value.place().is_none()
}

impl<'m> Compiler<'_, 'm> {
    /// Whether a value of this type can be left in a scratch slot, since it has nothing to drop.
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
        (!is_computed(expr)).then(|| self.operand(expr))
    }

    pub(super) fn fits_a_slot(&mut self, expr: &ir::Expr<'m>) -> bool {
        self.resting(expr).is_some() || self.is_light(expr.ty)
    }

    /// Adds the test that an operand is set, if it can be unset.
    pub(super) fn require(&self, operand: Operand, row: &mut Row) {
        if self.may_be_unset.get(operand.at.slot()) == Some(&true) {
            row.require(operand);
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
        let has_room = self.ops.len() + row.len() < MOST_OPS;
        if let Some(callee) = self.applier(expr).filter(|_| has_room) {
            let operands = self.operands(expr.operands(), row);
            let op = row.direct(callee, &operands, &[target]).with_ports(operands.iter().map(|read| read.at));
            return row.push(Op { state: target.at.slot() as u32, ..op });
        }
        let action = if !expr.is_rich() && !self.is_large(expr.ty) {
            Action::Test(row.check(Test::Assign(target, self.source(expr))))
        } else if has_room && let Some((_, value)) = self.sides(expr, row) {
            Action::Test(row.check(Test::Assign(target, Source::Compute(value))))
        } else {
            Action::Ask(row.check(RichTest::Assign(target, self.rich(expr))))
        };
        row.push_action(action);
    }
}
