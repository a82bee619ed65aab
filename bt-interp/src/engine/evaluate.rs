//! Reading values and computing expressions.

use crate::code::{Address, Code, Expr, Operand, Rich, Source};
use crate::value::{Lent, Plain, PlainText, Scalar, Shown, Slot, TypeInfo, Val, Values};
use bracetree_runtime::Cause;
use bracetree_runtime::engine::rules;
use bracetree_syntax::ast::Operator;
use std::cmp::Ordering;
use std::time::Duration;

/// Why an expression has no value. It borrows nothing, so that a result can be stored.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    /// With the variable's name.
    Unset(u32),
    Other(Cause<'static>),
}

impl Fault {
    pub fn cause(self, code: &Code) -> Cause<'_> {
        match self {
            Fault::Unset(name) => Cause::Unset(code.name(name)),
            Fault::Other(cause) => cause,
        }
    }
}

impl From<Cause<'static>> for Fault {
    fn from(cause: Cause<'static>) -> Self {
        Fault::Other(cause)
    }
}

pub(crate) struct Reader<'a, V, Q = ()> {
    pub code: &'a Code,
    pub slots: &'a [Slot<V>],
    pub ask: Q,
}

/// Computes the parts of an expression that need the host.
pub(crate) trait Ask<V>: Copy {
    fn scalar(self, code: &Code, slots: &[Slot<V>], rich: &Rich) -> Result<Scalar, Fault>;
}

impl<V> Ask<V> for () {
    fn scalar(self, _: &Code, _: &[Slot<V>], _: &Rich) -> Result<Scalar, Fault> {
        unreachable!("an op with such an expression is given the host")
    }
}

/// What an operand holds.
enum Held<'a, V: Values> {
    Plain(&'a Plain),
    Host(&'a Slot<V>, &'static TypeInfo<V>),
}

impl<'a, V: Values, Q: Ask<V>> Reader<'a, V, Q> {
    #[inline]
    fn held(&self, operand: Operand) -> Held<'a, V> {
        match self.slots.get(operand.at.slot()) {
            Some(Slot::Plain(plain)) => Held::Plain(plain),
            Some(slot) if slot.is_unset() => Held::Plain(&Plain::Unset),
            Some(slot) => Held::Host(
                slot,
                V::type_of(operand.ty).expect("only a slot of a type of the host's holds such a value"),
            ),
            None => Held::Plain(&self.code.literals[operand.at.literal()]),
        }
    }

    #[inline]
    fn set(&self, operand: Operand) -> Result<Held<'a, V>, Fault> {
        let held = self.held(operand);
        if let Held::Plain(Plain::Unset) = held { Err(Fault::Unset(operand.name)) } else { Ok(held) }
    }

    pub fn require(&self, operand: Operand) -> Result<(), Fault> {
        self.set(operand).map(drop)
    }

    pub fn lend(&self, operand: Operand) -> Result<Val<'a, V>, Fault> {
        match self.set(operand)? {
            Held::Plain(plain) => Ok(Val::of_plain(Lent::Shared(plain))),
            Held::Host(slot, ty) => (ty.lending.lend)(slot).ok_or(Fault::Unset(operand.name)),
        }
    }

    pub fn show(&self, operand: Operand) -> Shown<'a> {
        Shown(match self.held(operand) {
            Held::Plain(plain) => Ok(PlainText(plain, &self.code.enums)),
            Held::Host(slot, ty) => Err(ty.show.and_then(|show| show(slot))),
        })
    }

    pub fn show_if_set(&self, operand: Operand) -> Option<Shown<'a>> {
        self.require(operand).ok().map(|()| self.show(operand))
    }

    /// A value for a variable of the host's type `ty`.
    pub fn make(&self, source: &Source, ty: Option<u32>) -> Result<Slot<V>, Fault> {
        Ok(match source {
            Source::Compute(expr) => Slot::Plain(Plain::Scalar(self.scalar(expr)?)),
            Source::Copy(operand) => match self.set(*operand)? {
                Held::Plain(plain) => typed(plain, ty),
                Held::Host(slot, ty) => ty.clone.and_then(|clone| clone(slot)).unwrap_or(Slot::UNSET),
            },
            Source::Constant(constant) => V::constant(*constant),
            Source::Default => V::type_of(ty).and_then(|ty| ty.default).map_or(Slot::UNSET, |make| make()),
        })
    }

    pub fn has_element(&self, list: Operand, round: u32) -> Result<bool, Fault> {
        Ok(match self.set(list)? {
            Held::Plain(Plain::List(items)) => rules::element(items, round).is_some(),
            Held::Plain(_) => false,
            Held::Host(slot, ty) => {
                ty.count.and_then(|count| count(slot)).is_some_and(|len| len > round as usize)
            }
        })
    }

    /// A clone of an element, for a variable of the host's type `ty`.
    pub fn element(&self, list: Operand, round: u32, ty: Option<u32>) -> Result<Option<Slot<V>>, Fault> {
        Ok(match self.set(list)? {
            Held::Plain(Plain::List(items)) => rules::element(items, round).map(|item| typed(item, ty)),
            Held::Plain(_) => None,
            Held::Host(slot, ty) => ty.element.and_then(|element| element(slot, round)),
        })
    }

    /// Takes something from an expression's value. A literal or a variable is read with no call or copy.
    #[inline]
    pub fn with<T>(&self, expr: &Expr, take: impl FnOnce(&Scalar) -> T) -> Result<T, Fault> {
        let computed;
        let value = match self.ready(expr) {
            Some(value) => value,
            None => {
                computed = self.compute(expr)?;
                &computed
            }
        };
        Ok(take(value))
    }

    #[inline]
    pub fn scalar(&self, expr: &Expr) -> Result<Scalar, Fault> {
        self.with(expr, |value| *value)
    }

    #[inline]
    pub fn count(&self, expr: &Expr) -> Result<i64, Fault> {
        // The type that the checker gives a literal count.
        self.with(expr, |value| if let Scalar::I64(count) = value { *count } else { value.count() })
    }

    #[inline]
    pub fn time(&self, expr: &Expr) -> Result<Duration, Fault> {
        self.with(expr, |value| value.duration())
    }

    #[inline]
    fn ready(&self, expr: &'a Expr) -> Option<&'a Scalar> {
        match expr {
            Expr::Scalar(scalar) => Some(scalar),
            Expr::Read(operand) => {
                let Slot::Plain(Plain::Scalar(scalar)) = self.slots.get(operand.at.slot())? else {
                    return None;
                };
                Some(scalar)
            }
            Expr::Not(_)
            | Expr::Negate(_)
            | Expr::Milliseconds(_)
            | Expr::Logic(..)
            | Expr::Compare(..)
            | Expr::CompareText(..)
            | Expr::Calculate(..)
            | Expr::Rich(_) => None,
        }
    }

    #[inline(never)]
    fn compute(&self, expr: &Expr) -> Result<Scalar, Fault> {
        match expr {
            Expr::Scalar(scalar) => Ok(*scalar),
            Expr::Read(operand) => self.read(*operand),
            Expr::Rich(rich) => self.ask.scalar(self.code, self.slots, rich),
            Expr::Negate(inner) => Ok(self.scalar(inner)?.negate()?),
            Expr::Milliseconds(count) => Ok(Scalar::Duration(self.scalar(count)?.milliseconds()?)),
            Expr::Calculate(operator, sides) => self.calculate(*operator, sides),
            Expr::Not(_) | Expr::Logic(..) | Expr::Compare(..) | Expr::CompareText(..) => {
                self.truth(expr).map(Scalar::Bool)
            }
        }
    }

    fn calculate(&self, operator: Operator, [left, right]: &[Expr; 2]) -> Result<Scalar, Fault> {
        Ok(self.scalar(left)?.calculate(operator, self.scalar(right)?)?)
    }

    fn read(&self, operand: Operand) -> Result<Scalar, Fault> {
        Ok(match self.set(operand)? {
            Held::Plain(Plain::Scalar(scalar)) => *scalar,
            Held::Plain(_) => Scalar::StandIn,
            // The checker lets an expression read no type of the host's but an enum.
            Held::Host(slot, ty) => {
                Scalar::Variant { of: 0, index: ty.count.and_then(|count| count(slot)).unwrap_or(0) as u32 }
            }
        })
    }

    pub fn truth(&self, expr: &Expr) -> Result<bool, Fault> {
        match expr {
            Expr::Not(inner) => Ok(!self.truth(inner)?),
            Expr::Logic(decisive, sides) => {
                if self.truth(&sides[0])? == *decisive {
                    Ok(*decisive)
                } else {
                    self.truth(&sides[1])
                }
            }
            Expr::Compare(operator, sides) => Ok(holds(*operator, self.compare(sides)?)),
            Expr::CompareText(operator, left, right) => {
                Ok(holds(*operator, self.compare_text(*left, *right)?))
            }
            Expr::Scalar(_)
            | Expr::Read(_)
            | Expr::Negate(_)
            | Expr::Milliseconds(_)
            | Expr::Calculate(..)
            | Expr::Rich(_) => self.with(expr, |value| matches!(value, Scalar::Bool(true))),
        }
    }

    /// Whether a comparison holds, if both sides are scalars of one type.
    #[inline(always)]
    pub fn compared(&self, comparison: Operator, left: Address, right: Address) -> Option<bool> {
        let scalar = |at: Address| match self.slots.get(at.slot()) {
            Some(Slot::Plain(Plain::Scalar(scalar))) => Some(scalar),
            Some(_) => None,
            None => self.code.literals.get(at.literal())?.scalar(),
        };
        holds_between(comparison, scalar(left)?, scalar(right)?)
    }

    #[inline]
    fn compare(&self, [left, right]: &[Expr; 2]) -> Result<Option<Ordering>, Fault> {
        match (self.ready(left), self.ready(right)) {
            (Some(left), Some(right)) => Ok(left.compare(right)),
            _ => Ok(self.scalar(left)?.compare(&self.scalar(right)?)),
        }
    }

    fn compare_text(&self, left: Operand, right: Operand) -> Result<Option<Ordering>, Fault> {
        Ok(match (self.set(left)?, self.set(right)?) {
            (Held::Plain(Plain::Text(left)), Held::Plain(Plain::Text(right))) => left.partial_cmp(right),
            (Held::Plain(Plain::Text(_)), _) | (_, Held::Plain(Plain::Text(_))) => None,
            _ => self.read(left)?.compare(&self.read(right)?),
        })
    }
}

/// A literal, as a value of the host's type `ty` if that is its type.
fn typed<V: Values>(plain: &Plain, ty: Option<u32>) -> Slot<V> {
    let converted = V::type_of(ty).and_then(|ty| ty.literal?(plain));
    converted.unwrap_or_else(|| Slot::Plain(plain.clone()))
}

#[inline(never)]
fn holds_between(comparison: Operator, left: &Scalar, right: &Scalar) -> Option<bool> {
    Some(holds(comparison, left.compare_alike(right)?))
}

#[inline]
pub(super) fn holds(comparison: Operator, order: Option<Ordering>) -> bool {
    match comparison {
        Operator::Equal => order.is_some_and(Ordering::is_eq),
        Operator::NotEqual => !order.is_some_and(Ordering::is_eq),
        Operator::Less => order.is_some_and(Ordering::is_lt),
        Operator::LessOrEqual => order.is_some_and(Ordering::is_le),
        Operator::Greater => order.is_some_and(Ordering::is_gt),
        Operator::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
        Operator::Or
        | Operator::And
        | Operator::Add
        | Operator::Subtract
        | Operator::Multiply
        | Operator::Divide
        | Operator::Remainder => false,
    }
}
