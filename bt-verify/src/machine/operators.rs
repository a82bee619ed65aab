//! Comparisons and arithmetic.

use super::Machine;
use super::evaluate::{Evaluated, Operand};
use super::log::Guess;
use crate::value::{Known, duration, nanoseconds};
use bracetree_runtime::Cause;
use bracetree_runtime::engine::arithmetic::{Arithmetic, Checked, Number};
use bracetree_syntax::ast::Operator;
use bracetree_syntax::types::{Type, Value};
use std::cmp::Ordering;

/// Whether a comparison is true of sides that are in this order.
fn accepts(operator: Operator, order: Option<Ordering>) -> bool {
    use Operator::*;
    match order {
        Some(Ordering::Less) => matches!(operator, Less | LessOrEqual | NotEqual),
        Some(Ordering::Equal) => matches!(operator, Equal | LessOrEqual | GreaterOrEqual),
        Some(Ordering::Greater) => matches!(operator, Greater | GreaterOrEqual | NotEqual),
        None => operator == NotEqual,
    }
}

fn apply(operator: Operator, left: i128, right: i128) -> Checked<i128> {
    use Operator::*;
    match operator {
        Add => left.add(right),
        Subtract => left.subtract(right),
        Multiply => left.multiply(right),
        Divide => left.divide(right),
        Remainder => left.remainder(right),
        Or | And | Equal | NotEqual | LessOrEqual | GreaterOrEqual | Less | Greater => {
            unreachable!("`{}` is no arithmetic", operator.symbol())
        }
    }
}

impl<'m> Machine<'_, 'm> {
    pub(super) fn compare(&mut self, operator: Operator, [mut left, mut right]: [Operand<'m>; 2]) -> bool {
        match (left.known.literal(), right.known.literal()) {
            (Some(Value::String(a)), Some(Value::String(b))) => return accepts(operator, Some(a.cmp(b))),
            (Some(a), Some(b)) if a.compare(b).is_some() => return accepts(operator, a.compare(b)),
            _ => {}
        }
        let is_right_settled = right.known.number().is_some() || left.known.number().is_none();
        if is_right_settled && let Some(number) = self.pin(&mut right) {
            return self.compare_with(&mut left, number, |order| accepts(operator, Some(order)));
        }
        match self.pin(&mut left) {
            Some(number) => {
                self.compare_with(&mut right, number, |order| accepts(operator, Some(order.reverse())))
            }
            None => self.guess(2, Guess::Value) == 0,
        }
    }

    /// Narrows an operand no further than the answer needs.
    fn compare_with(
        &mut self,
        operand: &mut Operand<'m>,
        number: i128,
        accepts: impl Fn(Ordering) -> bool,
    ) -> bool {
        let [less, equal, greater] = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(accepts);
        if less != equal && number.checked_sub(1).is_some_and(|below| self.is_at_most(operand, below)) {
            return less;
        }
        if equal == greater || self.is_at_most(operand, number) { equal } else { greater }
    }

    pub(super) fn calculate(
        &mut self,
        operator: Operator,
        [mut left, mut right]: [Operand<'m>; 2],
        ty: &Type,
    ) -> Evaluated<'m, Known<'m>> {
        let any = self.setting.world.any(ty);
        if matches!(ty, Type::F32 | Type::F64) {
            return Ok(any);
        }
        if let (Some(left), Some(right), Known::Range(..)) = (self.pin(&mut left), self.pin(&mut right), any)
        {
            if operator == Operator::Divide && *ty == Type::Duration {
                let divisor = u32::try_from(right).or(Err(Cause::OutOfRange))?;
                return Ok(Known::exactly(nanoseconds(duration(left).divide(divisor)?)));
            }
            if operator == Operator::Remainder {
                // It overflows where the division does.
                self.fitted(left.divide(right)?, ty)?;
            }
            return self.fitted(apply(operator, left, right)?, ty);
        }
        let is_safe = match (left.known, right.known, self.safe_range(ty)) {
            (_, Known::Range(low, high), _) if matches!(operator, Operator::Divide | Operator::Remainder) => {
                low > 0 || high < -1
            }
            (Known::Range(a, b), Known::Range(c, d), Known::Range(low, high)) => {
                [(a, c), (a, d), (b, c), (b, d)].into_iter().all(|(left, right)| {
                    apply(operator, left, right).is_ok_and(|end| (low..=high).contains(&end))
                })
            }
            _ => false,
        };
        if !is_safe && self.guess(2, Guess::Arithmetic) == 1 { Err(Cause::Overflow) } else { Ok(any) }
    }

    /// What a type holds on every target, some of which have addresses of 16 bits.
    fn safe_range(&self, ty: &Type) -> Known<'m> {
        match if let Type::Int(int) = ty { int.name() } else { "" } {
            "usize" => Known::Range(0, u16::MAX.into()),
            "isize" => Known::Range(i16::MIN.into(), i16::MAX.into()),
            _ => self.setting.world.any(ty),
        }
    }

    pub(super) fn fitted(&mut self, number: i128, ty: &Type) -> Evaluated<'m, Known<'m>> {
        let is_in = |range| matches!(range, Known::Range(low, high) if (low..=high).contains(&number));
        let any = self.setting.world.any(ty);
        let may_fit = any == Known::Opaque || is_in(any);
        if is_in(self.safe_range(ty)) || may_fit && self.guess(2, Guess::Arithmetic) == 0 {
            Ok(Known::exactly(number))
        } else {
            Err(Cause::Overflow)
        }
    }
}
