//! Expressions that need the host: its operations and queries, and what is done with values of its types.

use super::evaluate::{Ask, Fault, Reader, holds};
use crate::code::{Code, Expr, Intrinsic as Call, Pattern, Rich};
use crate::value::{Lent, Operands, Plain, Scalar, Slot, Val, Values};
use bracetree_compiler::model::Intrinsic;
use bracetree_runtime::Cause;
use bracetree_runtime::engine::arithmetic;
use bracetree_syntax::ast::Operator;

/// The declared operations. `None` is a fault of an operand.
pub(crate) trait Operations<V: Values> {
    fn apply<'a>(&'a self, operation: u32, operands: Operands<'_, 'a, V>) -> Option<Val<'a, V>>;

    /// A field of a variant, or with no field any value, if `of` is that variant.
    fn part<'a>(&self, variant: u32, field: Option<usize>, of: Val<'a, V>) -> Option<Val<'a, V>>;
}

/// All but the queries, for where there is no environment.
pub(crate) struct Pure;

impl<V: Values> Operations<V> for Pure {
    fn apply<'a>(&'a self, operation: u32, operands: Operands<'_, 'a, V>) -> Option<Val<'a, V>> {
        V::apply(operation, operands)
    }

    fn part<'a>(&self, variant: u32, field: Option<usize>, of: Val<'a, V>) -> Option<Val<'a, V>> {
        V::part(variant, field, of)
    }
}

pub(crate) type Asking<'a, V> = Reader<'a, V, &'a dyn Operations<V>>;

/// What a program that was admitted never meets: a value of the wrong type, or one that cannot be cloned.
pub(super) const UNFIT: Fault = Fault::Other(Cause::OutOfRange);

impl<V: Values> Ask<V> for &dyn Operations<V> {
    fn scalar(self, code: &Code, slots: &[Slot<V>], rich: &Rich) -> Result<Scalar, Fault> {
        let reader: Asking<'_, V> = Reader { code, slots, ask: self };
        match &reader.value(rich) {
            Ok(value) => Ok(value.scalar()),
            Err(fault) => Err(*fault),
        }
    }
}

/// A value that borrows nothing. `ty` is its type among the host's.
pub(crate) fn own<V: Values>(value: Val<'_, V>, ty: Option<u32>) -> Result<Val<'static, V>, Fault> {
    match V::type_of(ty) {
        Some(ty) => (ty.lending.own)(value),
        None => value.into_plain().map(|plain| Val::of_plain(Lent::Own(plain))),
    }
    .ok_or(UNFIT)
}

/// Puts what [`own`] has given in a slot.
pub(crate) fn store<V: Values>(slot: &mut Slot<V>, value: Val<'static, V>, ty: Option<u32>) {
    match V::type_of(ty) {
        Some(ty) => (ty.lending.store)(slot, value),
        None => *slot = value.into_plain().map_or(Slot::UNSET, Slot::Plain),
    }
}

/// Lends a chain of fields to be changed, given the slot of its variable.
pub(crate) fn lend_field<'a, V: Values>(
    chain: &Rich,
    root: &'a mut Slot<V>,
    operations: &'a dyn Operations<V>,
) -> Option<Val<'a, V>> {
    if let Rich::Apply(field, of) = chain {
        let mut of = Some(lend_field(of.first()?, root, operations)?);
        return operations.apply(*field, &mut || of.take());
    }
    match (V::type_of(chain.variable()?.ty), root) {
        (Some(ty), root) => (ty.lending.lend_mut)(root),
        (None, Slot::Plain(plain)) => Some(Val::Plain(Lent::Unique(plain))),
        (None, Slot::Host(_)) => None,
    }
}

/// Gives what [`lend_field`] has lent a value of the type `ty`.
pub(crate) fn assign<V: Values>(field: Val<'_, V>, value: Val<'static, V>, ty: Option<u32>) {
    if let Some(ty) = V::type_of(ty) {
        (ty.lending.assign)(field, value);
    } else if let (Val::Plain(Lent::Unique(field)), Some(value)) = (field, value.into_plain()) {
        *field = value;
    }
}

pub(crate) fn length<V: Values>(value: Val<'_, V>, ty: Option<u32>) -> usize {
    match value {
        Val::Plain(plain) => match &*plain {
            Plain::List(items) => items.len(),
            Plain::Data(data) => data.fields.len(),
            Plain::Unset | Plain::Scalar(_) | Plain::Text(_) => 0,
        },
        Val::Scalar(_) | Val::ScalarMut(_) | Val::Text(_) | Val::Str(_) => 0,
        Val::Host(_) => {
            V::type_of(ty).and_then(|ty| ty.lending.parts.as_ref()).map_or(0, |parts| (parts.length)(value))
        }
    }
}

/// An element of a list, or at 0 the value in an `Option`.
pub(crate) fn element<V: Values>(value: Val<'_, V>, ty: Option<u32>, index: usize) -> Option<Val<'_, V>> {
    match value {
        Val::Plain(Lent::Shared(plain)) => Some(Val::of_plain(Lent::Shared(plain.part(index)?))),
        Val::Plain(plain) => Some(Val::of_plain(Lent::Own(plain.part(index)?.clone()))),
        Val::Scalar(_) | Val::ScalarMut(_) | Val::Text(_) | Val::Str(_) => None,
        Val::Host(_) => (V::type_of(ty)?.lending.parts.as_ref()?.get)(value, index),
    }
}

fn is_same<V: Values>(left: Val<'_, V>, right: Val<'_, V>, ty: Option<u32>) -> bool {
    match (&left, &right) {
        (Val::Scalar(left), Val::Scalar(right)) => left.compare(right).is_some_and(|order| order.is_eq()),
        (Val::Plain(left), Val::Plain(right)) => **left == **right,
        (Val::Host(_), _) => {
            V::type_of(ty).and_then(|ty| ty.lending.same).is_some_and(|same| same(left, right))
        }
        _ => left.text().is_some() && left.text() == right.text(),
    }
}

impl<'a, V: Values> Asking<'a, V> {
    /// Most operands are only read, and are spared the frame of the rest.
    #[inline(always)]
    pub fn value(&self, rich: &'a Rich) -> Result<Val<'a, V>, Fault> {
        if let Rich::Read(operand) = rich { self.lend(*operand) } else { self.computed(rich) }
    }

    #[inline(never)]
    fn computed(&self, rich: &'a Rich) -> Result<Val<'a, V>, Fault> {
        match rich {
            Rich::Scalar(expr) => self.scalar(expr).map(Val::Scalar),
            Rich::Read(operand) => self.lend(*operand),
            Rich::Apply(operation, operands) => self.apply(*operation, operands),
            Rich::Intrinsic(call) => self.intrinsic(call),
            Rich::CompareText(operator, sides) => self.compare_texts(*operator, sides),
            Rich::IsVariant(variant, of) => {
                Ok(Val::of_bool(self.ask.part(*variant, None, self.value(of)?).is_some()))
            }
            Rich::Part(variant, field, of) => {
                self.ask.part(*variant, Some(*field), self.value(of)?).ok_or(UNFIT)
            }
        }
    }

    fn apply(&self, operation: u32, operands: &'a [Rich]) -> Result<Val<'a, V>, Fault> {
        let (mut operands, mut fault) = (operands.iter(), UNFIT);
        let mut next = || self.value(operands.next()?).map_err(|found| fault = found).ok();
        self.ask.apply(operation, &mut next).ok_or(fault)
    }

    #[inline(never)]
    fn compare_texts(&self, operator: Operator, [left, right]: &'a [Rich; 2]) -> Result<Val<'a, V>, Fault> {
        let (left, right) = (self.value(left)?, self.value(right)?);
        Ok(Val::of_bool(holds(operator, left.text().partial_cmp(&right.text()))))
    }

    #[inline(never)]
    fn intrinsic(&self, Call { intrinsic, operands, types, zero }: &'a Call) -> Result<Val<'a, V>, Fault> {
        let value = |at: usize| self.value(&operands[at]);
        let scalar = |at| value(at).map(|value| value.scalar());
        let [first, second, result] = *types;
        Ok(Val::Scalar(match *intrinsic {
            Intrinsic::Len => Scalar::Usize(length(value(0)?, first)),
            Intrinsic::IsEmpty => Scalar::Bool(length(value(0)?, first) == 0),
            Intrinsic::IsSome => Scalar::Bool(length(value(0)?, first) > 0),
            Intrinsic::IsSet => Scalar::Bool(value(0).is_ok()),
            Intrinsic::Contains => {
                let (list, wanted) = (value(0)?, value(1)?);
                let mut elements = (0..).map_while(|index| element(list.share(), first, index));
                Scalar::Bool(elements.any(|element| is_same(element, wanted.share(), second)))
            }
            Intrinsic::Index => {
                let (list, index) = (value(0)?, usize::try_from(scalar(1)?.count()).ok());
                return index.and_then(|index| element(list, first, index)).ok_or(Cause::NoElement.into());
            }
            Intrinsic::Abs => scalar(0)?.absolute()?,
            Intrinsic::Min => scalar(0)?.least(scalar(1)?),
            Intrinsic::Max => scalar(0)?.greatest(scalar(1)?),
            Intrinsic::Clamp => scalar(0)?.clamped(scalar(1)?, scalar(2)?)?,
            Intrinsic::Cast => scalar(0)?.cast(*zero),
            Intrinsic::Bits(operator) => scalar(0)?.bits(operator, scalar(1)?)?,
            Intrinsic::BitNot => scalar(0)?.inverted(),
            Intrinsic::Scale(operator) => {
                let scale =
                    if operator == Operator::Multiply { arithmetic::stretch } else { arithmetic::shrink };
                Scalar::Duration(scale(scalar(0)?.duration(), scalar(1)?.rating())?)
            }
            Intrinsic::Join => {
                let (left, right) = (value(0)?, value(1)?);
                return Ok(Val::Text(Lent::Own(
                    [&left, &right].map(|side| side.text().unwrap_or_default()).concat(),
                )));
            }
            Intrinsic::Some => return wrap(Some(own(value(0)?, first)?), result),
            Intrinsic::None => return wrap(None, result),
        }))
    }

    /// The tests that patterns make most have a short way.
    #[inline(never)]
    fn is_true(&self, condition: &'a Rich) -> bool {
        if let Rich::IsVariant(variant, of) = condition {
            self.value(of).is_ok_and(|of| self.ask.part(*variant, None, of).is_some())
        } else if let Rich::Intrinsic(call) = condition
            && call.intrinsic == Intrinsic::IsSome
        {
            self.value(&call.operands[0]).is_ok_and(|option| length(option, call.types[0]) > 0)
        } else {
            matches!(self.value(condition), Ok(Val::Scalar(Scalar::Bool(true))))
        }
    }

    #[inline(always)]
    pub fn matches(&self, pattern: &'a Pattern) -> bool {
        match pattern {
            Pattern::Holds(Expr::Rich(condition)) => self.is_true(condition),
            Pattern::Holds(condition) => matches!(self.truth(condition), Ok(true)),
            Pattern::All(parts) => !self.has_part(parts, false),
            Pattern::Any(parts) => self.has_part(parts, true),
            Pattern::Bind(..) => true,
        }
    }

    fn has_part(&self, parts: &'a [Pattern], that_matches: bool) -> bool {
        parts.iter().any(|part| self.matches(part) == that_matches)
    }
}

fn wrap<'a, V: Values>(held: Option<Val<'static, V>>, ty: Option<u32>) -> Result<Val<'a, V>, Fault> {
    match V::type_of(ty) {
        Some(ty) => Ok(ty.lending.wrap.ok_or(UNFIT)?(held, &())),
        None => Ok(Val::Plain(Lent::Own(Plain::option(held.and_then(Val::into_plain))))),
    }
}
