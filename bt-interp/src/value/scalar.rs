//! Numbers, bools and the like, with the runtime's arithmetic chosen by their type.

use bracetree_runtime::Cause;
use bracetree_runtime::engine::arithmetic::{Arithmetic, Checked, Integer, Number};
#[cfg(feature = "serde")]
use bracetree_runtime::snapshot::engine::serde;
use bracetree_syntax::ast::{BitOperator, Operator};
use bracetree_syntax::types::{Type, Value};
use std::cmp::Ordering;
use std::fmt::{self, Debug};
use std::time::Duration;

macro_rules! scalars {
    (integers: $($int:ident $int_ty:ident)*; floats: $($float:ident $float_ty:ident)*; others: $($other:ident $other_ty:ident)*) => {
        scalars!(@all $($int $int_ty)* $($float $float_ty)* $($other $other_ty)*);
        scalars!(@numbers $($int)* $($float)*);

        impl Scalar {
            /// An integer of the type with that name, which the checker has found to hold it.
            fn integer(name: &str, bits: u128) -> Scalar {
                match name {
                    $(stringify!($int_ty) => Scalar::$int(bits as $int_ty),)*
                    _ => Scalar::I32(bits as i32),
                }
            }

            pub(crate) fn count(self) -> i64 {
                match self {
                    $(Scalar::$int(value) => value.count(),)*
                    _ => self.rating() as i64,
                }
            }

            pub(crate) fn bits(self, operator: BitOperator, right: Scalar) -> Checked<Scalar> {
                Ok(match (self, operator, right) {
                    $(
                        (Scalar::$int(a), BitOperator::ShiftLeft, _) => Scalar::$int(a.shift_left(right.count())?),
                        (Scalar::$int(a), BitOperator::ShiftRight, _) => Scalar::$int(a.shift_right(right.count())?),
                        (Scalar::$int(a), BitOperator::Or, Scalar::$int(b)) => Scalar::$int(a | b),
                        (Scalar::$int(a), BitOperator::Xor, Scalar::$int(b)) => Scalar::$int(a ^ b),
                        (Scalar::$int(a), BitOperator::And, Scalar::$int(b)) => Scalar::$int(a & b),
                    )*
                    _ => self,
                })
            }

            pub(crate) fn inverted(self) -> Scalar {
                match self {
                    $(Scalar::$int(value) => Scalar::$int(!value),)*
                    _ => self,
                }
            }

            /// `as` the type of `like`. Widening first changes no value, so the result is Rust's.
            pub(crate) fn cast(self, like: Scalar) -> Scalar {
                macro_rules! to {
                    ($value:expr) => {
                        match like {
                            $(Scalar::$int(_) => Scalar::$int($value as $int_ty),)*
                            $(Scalar::$float(_) => Scalar::$float($value as $float_ty),)*
                            _ => self,
                        }
                    };
                }
                match self {
                    $(Scalar::$int(value) if $int_ty::MIN == 0 => to!(value as u128),)*
                    $(Scalar::$int(value) => to!(value as i128),)*
                    _ => to!(self.rating()),
                }
            }

            pub(crate) fn milliseconds(self) -> Checked<Duration> {
                match self {
                    $(Scalar::$int(value) => value.milliseconds(),)*
                    _ => self.count().milliseconds(),
                }
            }
        }
    };
    (@numbers $($variant:ident)*) => {
        impl Scalar {
            pub(crate) fn rating(self) -> f64 {
                match self {
                    $(Scalar::$variant(value) => value.rating(),)*
                    _ => 0.0,
                }
            }

            pub(crate) fn negate(self) -> Checked<Scalar> {
                match self {
                    $(Scalar::$variant(value) => value.negate().map(Scalar::$variant),)*
                    _ => Ok(self),
                }
            }

            pub(crate) fn absolute(self) -> Checked<Scalar> {
                match self {
                    $(Scalar::$variant(value) => value.absolute().map(Scalar::$variant),)*
                    _ => Ok(self),
                }
            }

            pub(crate) fn least(self, other: Scalar) -> Scalar {
                match (self, other) {
                    $((Scalar::$variant(a), Scalar::$variant(b)) => Scalar::$variant(a.least(b)),)*
                    _ => Scalar::F64(self.rating().least(other.rating())),
                }
            }

            pub(crate) fn greatest(self, other: Scalar) -> Scalar {
                match (self, other) {
                    $((Scalar::$variant(a), Scalar::$variant(b)) => Scalar::$variant(a.greatest(b)),)*
                    _ => Scalar::F64(self.rating().greatest(other.rating())),
                }
            }

            pub(crate) fn clamped(self, low: Scalar, high: Scalar) -> Checked<Scalar> {
                match (self, low, high) {
                    $((Scalar::$variant(a), Scalar::$variant(b), Scalar::$variant(c)) => a.clamped(b, c).map(Scalar::$variant),)*
                    _ => self.rating().clamped(low.rating(), high.rating()).map(Scalar::F64),
                }
            }

            pub(crate) fn calculate(self, operator: Operator, right: Scalar) -> Checked<Scalar> {
                match (self, right) {
                    $((Scalar::$variant(a), Scalar::$variant(b)) => calculate(a, operator, b).map(Scalar::$variant),)*
                    (Scalar::Duration(time), _) => scale(time, operator, right).map(Scalar::Duration),
                    // Only a simulation, with its untyped ports, mixes types.
                    _ => calculate(self.rating(), operator, right.rating()).map(Scalar::F64),
                }
            }
        }
    };
    (@all $($variant:ident $ty:ident)*) => {
        /// What expressions compute with.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Scalar {
            $(#[doc = concat!("A `", stringify!($ty), "`.")] $variant($ty),)*
            /// A variant of a declared enum.
            Variant {
                /// The enum's place in the program.
                of: u32,
                /// The variant's place in the enum.
                index: u32,
            },
            /// In a simulation, a value of a type that only the host would know.
            StandIn,
        }

        /// A field of one of those types, lent to be changed.
        pub enum ScalarMut<'a> {
            $(#[doc = concat!("A `", stringify!($ty), "`.")] $variant(&'a mut $ty),)*
        }

        impl Scalar {
            #[inline]
            pub(crate) fn compare(&self, right: &Scalar) -> Option<Ordering> {
                self.compare_alike(right).unwrap_or_else(|| self.rating().partial_cmp(&right.rating()))
            }

            /// The same, unless the two differ in type.
            #[inline(always)]
            pub(crate) fn compare_alike(&self, right: &Scalar) -> Option<Option<Ordering>> {
                match (self, right) {
                    $((Scalar::$variant(a), Scalar::$variant(b)) => Some(a.partial_cmp(b)),)*
                    (Scalar::Variant { index: a, .. }, Scalar::Variant { index: b, .. }) => Some(a.partial_cmp(b)),
                    _ => None,
                }
            }

            pub(super) fn show(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Scalar::$variant(value) => value.fmt(f),)*
                    _ => f.write_str("(stand-in)"),
                }
            }
        }

        #[cfg(feature = "serde")]
        impl Scalar {
            pub(crate) fn save<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Scalar::$variant(value) => serde::Serialize::serialize(value, serializer),)*
                    _ => serializer.serialize_unit(),
                }
            }

            /// Reads a value of the primitive type with that name.
            pub(crate) fn restore<'de, D: serde::Deserializer<'de>>(name: &str, deserializer: D) -> Result<Scalar, D::Error> {
                match name {
                    $(stringify!($ty) => serde::Deserialize::deserialize(deserializer).map(Scalar::$variant),)*
                    _ => Err(serde::de::Error::custom("a variable that has no type has no value")),
                }
            }
        }
    };
}

/// Gives a macro each variant and its type.
macro_rules! with_scalars {
    ($then:ident) => {
        $then! {
            integers: I8 i8 I16 i16 I32 i32 I64 i64 I128 i128 Isize isize U8 u8 U16 u16 U32 u32 U64 u64 U128 u128 Usize usize;
            floats: F32 f32 F64 f64;
            others: Bool bool Char char Duration Duration
        }
    };
}
pub(super) use with_scalars;

with_scalars!(scalars);

impl Scalar {
    /// A literal that is no string, array or variant.
    pub(crate) fn of(value: &Value, ty: &Type) -> Scalar {
        let integer = |bits| Scalar::integer(if let Type::Int(int) = ty { int.name() } else { "i32" }, bits);
        match *value {
            Value::Bool(value) => Scalar::Bool(value),
            Value::Signed(value) => integer(value as u128),
            Value::Unsigned(value) => integer(value),
            Value::F32(value) => Scalar::F32(value),
            Value::Float(value) if *ty == Type::F32 => Scalar::F32(value as f32),
            Value::Float(value) => Scalar::F64(value),
            Value::Duration(value) => Scalar::Duration(value),
            Value::String(_) | Value::Variant { .. } | Value::Array(_) => Scalar::StandIn,
        }
    }

    #[inline]
    pub(crate) fn duration(self) -> Duration {
        if let Scalar::Duration(time) = self { time } else { Duration::ZERO }
    }
}

#[inline]
fn calculate<T: Number>(left: T, operator: Operator, right: T) -> Checked<T> {
    match operator {
        Operator::Add => left.add(right),
        Operator::Subtract => left.subtract(right),
        Operator::Multiply => left.multiply(right),
        Operator::Divide => left.divide(right),
        Operator::Remainder => left.remainder(right),
        Operator::Or
        | Operator::And
        | Operator::Equal
        | Operator::NotEqual
        | Operator::LessOrEqual
        | Operator::GreaterOrEqual
        | Operator::Less
        | Operator::Greater => unreachable!("`{}` is no arithmetic", operator.symbol()),
    }
}

fn scale(time: Duration, operator: Operator, right: Scalar) -> Checked<Duration> {
    let factor = || u32::try_from(right.count()).or(Err(Cause::OutOfRange));
    match operator {
        Operator::Add => time.add(right.duration()),
        Operator::Subtract => time.subtract(right.duration()),
        Operator::Multiply => time.multiply(factor()?),
        Operator::Divide => time.divide(factor()?),
        Operator::Remainder
        | Operator::Or
        | Operator::And
        | Operator::Equal
        | Operator::NotEqual
        | Operator::LessOrEqual
        | Operator::GreaterOrEqual
        | Operator::Less
        | Operator::Greater => Err(Cause::OutOfRange),
    }
}
