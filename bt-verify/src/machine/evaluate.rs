//! Expressions. What is not modelled gives any value of its type, and faults if such an expression ever can.

use super::Machine;
use super::log::Guess;
use crate::value::{Known, duration, nanoseconds};
use bracetree_compiler::ir::{Expr, ExprKind, VariableId};
use bracetree_compiler::model::Intrinsic;
use bracetree_runtime::Cause;
use bracetree_runtime::engine::arithmetic::{self, Integer, Number};
use bracetree_syntax::ast::Operator;
use bracetree_syntax::types::Type;

pub type Evaluated<'m, T> = Result<T, Cause<'m>>;

/// A value, and the variable that a test of it narrows.
#[derive(Clone, Copy)]
pub struct Operand<'m> {
    pub known: Known<'m>,
    pub variable: Option<VariableId>,
}

impl<'m> Machine<'_, 'm> {
    pub(super) fn truth(&mut self, condition: &Expr<'m>) -> Evaluated<'m, bool> {
        let mut value = self.value(condition)?;
        Ok(!self.is_at_most(&mut value, 0))
    }

    pub(super) fn value(&mut self, expr: &Expr<'m>) -> Evaluated<'m, Operand<'m>> {
        self.stretch.steps += 1;
        let known = match &expr.kind {
            ExprKind::Value(_) | ExprKind::Constant(_) => self.setting.world.fixed(expr),
            ExprKind::Variable(place) if !self.is_set(place.variable) => {
                return Err(Cause::Unset(place.name));
            }
            ExprKind::Variable(place) => {
                return Ok(Operand {
                    known: self.slot(place.variable).value,
                    variable: Some(place.variable),
                });
            }
            ExprKind::Subject => return Ok(self.subject.expect("only the arms of a match have a subject")),
            ExprKind::Not(inner) => Known::exactly(!self.truth(inner)?),
            ExprKind::Binary(Operator::And, left, right) => {
                Known::exactly(self.truth(left)? && self.truth(right)?)
            }
            ExprKind::Binary(Operator::Or, left, right) => {
                Known::exactly(self.truth(left)? || self.truth(right)?)
            }
            ExprKind::Binary(operator, left, right) => {
                let sides = [self.value(left)?, self.value(right)?];
                if operator.is_comparison() {
                    Known::exactly(self.compare(*operator, sides))
                } else {
                    self.calculate(*operator, sides, expr.ty)?
                }
            }
            ExprKind::Negate(inner) => {
                let zero = Operand { known: Known::exactly(0), variable: None };
                let inner = self.value(inner)?;
                self.calculate(Operator::Subtract, [zero, inner], expr.ty)?
            }
            ExprKind::Milliseconds(count) => {
                let mut count = self.value(count)?;
                if self.is_at_most(&mut count, -1) || !self.is_at_most(&mut count, u64::MAX.into()) {
                    return Err(Cause::OutOfRange);
                }
                let time = self.pin(&mut count).map(Integer::milliseconds).transpose()?;
                time.map_or_else(|| self.setting.world.any(expr.ty), |time| Known::exactly(nanoseconds(time)))
            }
            ExprKind::Intrinsic(intrinsic, operands) => self.intrinsic(*intrinsic, operands, expr.ty)?,
            ExprKind::Apply(_) | ExprKind::IsVariant(..) | ExprKind::Part(..) => {
                expr.operands().try_for_each(|operand| self.value(operand).map(drop))?;
                self.setting.world.any(expr.ty)
            }
        };
        Ok(Operand { known, variable: None })
    }

    fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        operands: &[Expr<'m>],
        ty: &Type,
    ) -> Evaluated<'m, Known<'m>> {
        if let Some(place) = operands.first().and_then(Expr::place).filter(|_| intrinsic == Intrinsic::IsSet)
        {
            return Ok(Known::exactly(self.is_set(place.variable)));
        }
        let values = operands.iter().map(|operand| self.value(operand)).collect::<Result<Vec<_>, _>>()?;
        let numbers: Option<Vec<_>> = values.iter().map(|value| value.known.number()).collect();
        if let (Intrinsic::Scale(operator), [time, factor]) = (intrinsic, &values[..])
            && let Some((time, factor)) = time.known.number().zip(factor.known.rating())
        {
            let scale = if operator == Operator::Multiply { arithmetic::stretch } else { arithmetic::shrink };
            return Ok(Known::exactly(nanoseconds(scale(duration(time), factor)?)));
        }
        let any = self.setting.world.any(ty);
        let (exact, may_fault) = match (intrinsic, numbers.as_deref()) {
            (Intrinsic::Min, Some(&[a, b])) => (Some(a.least(b)), false),
            (Intrinsic::Max, Some(&[a, b])) => (Some(a.greatest(b)), false),
            (Intrinsic::Clamp, Some(&[a, low, high])) => (Some(a.clamped(low, high)?), false),
            (Intrinsic::Abs, Some(&[a])) => return self.fitted(a.absolute()?, ty),
            (Intrinsic::Abs, _) => (None, !matches!(ty, Type::F32 | Type::F64)),
            (Intrinsic::Bits(operator), _) => (None, operator.is_shift()),
            (Intrinsic::Index | Intrinsic::Clamp | Intrinsic::Scale(_), _) => (None, true),
            (
                Intrinsic::Len
                | Intrinsic::IsEmpty
                | Intrinsic::Contains
                | Intrinsic::Min
                | Intrinsic::Max
                | Intrinsic::Cast
                | Intrinsic::BitNot
                | Intrinsic::Join
                | Intrinsic::IsSet
                | Intrinsic::IsSome
                | Intrinsic::Some
                | Intrinsic::None,
                _,
            ) => (None, false),
        };
        if may_fault && self.guess(2, Guess::Arithmetic) == 1 {
            return Err(if intrinsic == Intrinsic::Index { Cause::NoElement } else { Cause::OutOfRange });
        }
        Ok(exact.map_or(any, Known::exactly))
    }
}
