//! The expressions and tests that need the host.

use super::Compiler;
use crate::code::{Address, Initial, Intrinsic as Call, Match, Operand, Pattern, Rich, RichTest};
use crate::value::Scalar;
use bracetree_compiler::ir::{self, ExprKind};
use bracetree_compiler::model::Intrinsic;
use bracetree_syntax::types::{Type, Value};

impl<'m> Compiler<'_, 'm> {
    pub(super) fn rich(&mut self, expr: &ir::Expr<'m>) -> Rich {
        let all = |this: &mut Self, operands: &[ir::Expr<'m>]| {
            operands.iter().map(|operand| this.rich(operand)).collect()
        };
        match &expr.kind {
            ExprKind::Value(_) | ExprKind::Constant(_) | ExprKind::Variable(_) => {
                Rich::Read(self.operand(expr))
            }
            ExprKind::Subject => self.subject.clone().expect("only the arms of a match have a subject"),
            ExprKind::Apply(applied) => Rich::Apply(applied.id as u32, all(self, &applied.operands)),
            ExprKind::Intrinsic(intrinsic, operands) => self.intrinsic(*intrinsic, operands, expr.ty),
            ExprKind::IsVariant(variant, of) => Rich::IsVariant(*variant as u32, self.rich(of).into()),
            ExprKind::Part(Some(variant), field, of) => {
                Rich::Part(*variant as u32, *field, self.rich(of).into())
            }
            ExprKind::Part(None, _, option) => {
                let first = ir::Expr { kind: ExprKind::Value(&Value::Signed(0)), ty: &Type::Unknown };
                self.intrinsic(Intrinsic::Index, &[(**option).clone(), first], expr.ty)
            }
            ExprKind::Binary(operator, left, right) if *left.ty == Type::String => {
                Rich::CompareText(*operator, Box::new([self.rich(left), self.rich(right)]))
            }
            ExprKind::Not(_) | ExprKind::Negate(_) | ExprKind::Binary(..) | ExprKind::Milliseconds(_) => {
                Rich::Scalar(self.expr(expr))
            }
        }
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[ir::Expr<'m>], ty: &'m Type) -> Rich {
        let types =
            [operands.first().map(|first| first.ty), operands.get(1).map(|second| second.ty), Some(ty)];
        let zero = if matches!(ty, Type::Int(_)) { Value::Unsigned(0) } else { Value::Float(0.0) };
        Rich::Intrinsic(Box::new(Call {
            intrinsic,
            types: types.map(|ty| self.host_type(ty?)),
            zero: Scalar::of(&zero, ty),
            operands: operands.iter().map(|operand| self.rich(operand)).collect(),
        }))
    }

    /// Whether the values of a type lie apart from their slots, and so are only ever written in place.
    pub(super) fn is_large(&mut self, ty: &'m Type) -> bool {
        !self.catalog.large.is_empty()
            && self.host_type(ty).is_some_and(|ty| self.catalog.large.contains(&ty))
    }

    /// A slot for a value that lasts for one op. Those with one `index` are never needed at once.
    pub(super) fn scratch_for(&mut self, index: usize, ty: &'m Type) -> Operand {
        let host_type = self.host_type(ty);
        let kind = host_type.filter(|_| self.is_large(ty));
        let slot = *self.scratch.entry((index, kind)).or_insert(self.slots);
        let operand = Operand { at: Address::of_slot(slot), ty: host_type, name: 0 };
        if slot == self.slots {
            self.slots += 1;
            self.initial.extend(kind.map(|_| (operand, Initial::Room)));
        }
        operand
    }

    /// The test, if it is of a kind that only the host can do.
    pub(super) fn rich_test(&mut self, test: &ir::Test<'m>) -> Option<RichTest> {
        Some(match test {
            ir::Test::Bind(variable, value) if value.is_rich() => {
                RichTest::Bind(self.places[*variable], self.rich(value))
            }
            ir::Test::HasElement(count, list, place)
                if list.is_rich() || list.ty.element().is_some_and(|element| self.is_large(element)) =>
            {
                let (count, ty, variable) =
                    (self.register(*count), self.host_type(list.ty), place.map(|place| self.place(&place)));
                RichTest::HasElement { count, list: self.rich(list), ty, variable }
            }
            ir::Test::AssignField(field, value) => {
                RichTest::AssignField(self.rich(field), self.rich(value), self.host_type(field.ty))
            }
            ir::Test::Unset(place) => RichTest::Unset(self.place(place)),
            ir::Test::Match(choice) => RichTest::Match(self.matching(choice)),
            ir::Test::Holds(_)
            | ir::Test::Evaluate(_)
            | ir::Test::Assign(..)
            | ir::Test::Bind(..)
            | ir::Test::Flag(_)
            | ir::Test::ReadRounds(..)
            | ir::Test::HasRounds(..)
            | ir::Test::HasTicks(..)
            | ir::Test::HasElement(..)
            | ir::Test::StartTimer(..)
            | ir::Test::HasPassed(..)
            | ir::Test::HasCooled(..)
            | ir::Test::IsNewPeriod(..)
            | ir::Test::Waits(_) => return None,
        })
    }

    fn matching(&mut self, choice: &ir::Match<'m>) -> Match {
        let subject = choice.subject.as_ref().map(|subject| {
            let stays = subject.is_fixed() || subject.lender().is_some() && !subject.asks();
            (self.rich(subject), (!stays).then(|| self.scratch_for(0, subject.ty)))
        });
        self.subject =
            subject.as_ref().map(|(value, scratch)| scratch.map_or_else(|| value.clone(), Rich::Read));
        let arms = choice.arms.iter().map(|arm| self.pattern(arm)).collect();
        Match { subject, arms, chosen: choice.chosen.map(|chosen| self.register(chosen)) }
    }

    pub(super) fn pattern(&mut self, pattern: &ir::Pattern<'m>) -> Pattern {
        let mut all = |parts: &[ir::Pattern<'m>]| parts.iter().map(|part| self.pattern(part)).collect();
        match pattern {
            ir::Pattern::All(parts) | ir::Pattern::Any(parts) if parts.len() == 1 => self.pattern(&parts[0]),
            ir::Pattern::All(parts) => Pattern::All(all(parts)),
            ir::Pattern::Any(parts) => Pattern::Any(all(parts)),
            ir::Pattern::Holds(condition) => Pattern::Holds(self.expr(condition)),
            ir::Pattern::Bind(place, value) => Pattern::Bind(self.place(place), self.rich(value)),
        }
    }
}
