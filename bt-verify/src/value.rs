//! What is known of a value.

use bracetree_syntax::types::Value;
use std::hash::{Hash, Hasher};
use std::time::Duration;

/// A set of values of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Known<'m> {
    /// These and all between. A `bool`, a variant's place and a `Duration`'s nanoseconds are numbers too.
    Range(i128, i128),
    /// A float, a string or a list, as it is written.
    Literal(Literal<'m>),
    /// Any value of a type that is not modelled.
    Opaque,
}

/// Two literals are the same only if they are written in one place, which is quick and safe.
#[derive(Clone, Copy, Debug)]
pub struct Literal<'m>(pub &'m Value);

impl PartialEq for Literal<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Literal<'_> {}

impl Hash for Literal<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<'m> Known<'m> {
    pub fn exactly(number: impl Into<i128>) -> Self {
        let number = number.into();
        Known::Range(number, number)
    }

    pub fn of(value: &'m Value) -> Self {
        match value {
            Value::Bool(value) => Known::exactly(*value),
            Value::Signed(value) => Known::exactly(*value),
            Value::Unsigned(value) => i128::try_from(*value).map_or(Known::Opaque, Known::exactly),
            Value::Duration(time) => Known::exactly(nanoseconds(*time)),
            Value::Variant(variant) => Known::exactly(variant.index as u64),
            Value::F32(_) | Value::Float(_) | Value::String(_) | Value::Array(_) => {
                Known::Literal(Literal(value))
            }
        }
    }

    /// The number, if there is just one.
    pub fn number(self) -> Option<i128> {
        if let Known::Range(low, high) = self { (low == high).then_some(low) } else { None }
    }

    /// The number as a weight, a score or a factor, if there is just one.
    pub fn rating(self) -> Option<f64> {
        match self.literal() {
            Some(Value::F32(rating)) => Some((*rating).into()),
            Some(Value::Float(rating)) => Some(*rating),
            _ => self.number().map(|rating| rating as f64),
        }
    }

    pub fn literal(self) -> Option<&'m Value> {
        if let Known::Literal(Literal(value)) = self { Some(value) } else { None }
    }
}

pub fn nanoseconds(time: Duration) -> i128 {
    time.as_nanos() as i128
}

pub fn duration(nanoseconds: i128) -> Duration {
    const SECOND: i128 = 1_000_000_000;
    Duration::new((nanoseconds / SECOND) as u64, (nanoseconds % SECOND) as u32)
}

/// What is known of a variable. A test that it does not settle is tried both ways, and narrows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot<'m> {
    /// `None` while it may be either.
    pub is_set: Option<bool>,
    pub value: Known<'m>,
    /// Whether a leaf or the host may really give each of those values. If not, narrowing it is a guess.
    pub is_free: bool,
}

impl<'m> Slot<'m> {
    pub const UNSET: Self = Slot { is_set: Some(false), value: Known::Opaque, is_free: false };

    pub fn holding(value: Known<'m>) -> Self {
        Slot { is_set: Some(true), value, is_free: false }
    }
}
