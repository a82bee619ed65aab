//! Arithmetic that fails a node where Rust's would panic. Floats follow IEEE 754 and never fail.

use crate::Cause;
use core::time::Duration;

/// A value, or why there is none.
pub type Checked<T> = Result<T, Cause<'static>>;

/// `+`, `-`, `*` and `/`.
pub trait Arithmetic: Copy {
    /// The type on the right of `*` and `/`.
    type Factor;
    /// `self + other`
    fn add(self, other: Self) -> Checked<Self>;
    /// `self - other`
    fn subtract(self, other: Self) -> Checked<Self>;
    /// `self * factor`
    fn multiply(self, factor: Self::Factor) -> Checked<Self>;
    /// `self / divisor`
    fn divide(self, divisor: Self::Factor) -> Checked<Self>;
}

/// What numbers have beyond [`Arithmetic`].
pub trait Number: Arithmetic<Factor = Self> + PartialOrd {
    /// `self % divisor`
    fn remainder(self, divisor: Self) -> Checked<Self>;
    /// `-self`
    fn negate(self) -> Checked<Self>;
    /// The number as a weight, a score or a margin.
    fn rating(self) -> f64;
    /// `self.abs()`
    fn absolute(self) -> Checked<Self>;
    /// `self.min(other)`
    fn least(self, other: Self) -> Self;
    /// `self.max(other)`
    fn greatest(self, other: Self) -> Self;

    /// `self.clamp(low, high)`, whose bounds must be in order.
    #[inline]
    fn clamped(self, low: Self, high: Self) -> Checked<Self> {
        match low <= high {
            true if self < low => Ok(low),
            true if self > high => Ok(high),
            true => Ok(self),
            false => Err(Cause::OutOfRange),
        }
    }
}

/// What whole numbers have beyond [`Number`].
pub trait Integer: Number {
    /// The number as a count or a threshold, clamped.
    fn count(self) -> i64;
    /// That many milliseconds.
    fn milliseconds(self) -> Checked<Duration>;
    /// `self << places`, for fewer places than it has bits.
    fn shift_left(self, places: i64) -> Checked<Self>;
    /// `self >> places`, likewise.
    fn shift_right(self, places: i64) -> Checked<Self>;
}

macro_rules! checked_operators {
    ($ty:ty, $factor:ty) => {
        impl Arithmetic for $ty {
            type Factor = $factor;
            #[inline]
            fn add(self, other: Self) -> Checked<Self> {
                self.checked_add(other).ok_or(Cause::Overflow)
            }
            #[inline]
            fn subtract(self, other: Self) -> Checked<Self> {
                self.checked_sub(other).ok_or(Cause::Overflow)
            }
            #[inline]
            fn multiply(self, factor: $factor) -> Checked<Self> {
                self.checked_mul(factor).ok_or(Cause::Overflow)
            }
            #[inline]
            fn divide(self, divisor: $factor) -> Checked<Self> {
                self.checked_div(divisor).ok_or(division_fault(divisor == 0))
            }
        }
    };
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        checked_operators!($ty, $ty);

        impl Number for $ty {
            #[inline]
            fn remainder(self, divisor: Self) -> Checked<Self> {
                self.checked_rem(divisor).ok_or(division_fault(divisor == 0))
            }
            #[inline]
            fn negate(self) -> Checked<Self> {
                self.checked_neg().ok_or(Cause::Overflow)
            }
            #[inline]
            fn rating(self) -> f64 {
                self as f64
            }
            #[inline]
            fn absolute(self) -> Checked<Self> {
                if self > 0 { Ok(self) } else { self.negate() }
            }
            #[inline]
            fn least(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline]
            fn greatest(self, other: Self) -> Self {
                self.max(other)
            }
        }

        impl Integer for $ty {
            #[inline]
            fn count(self) -> i64 {
                i64::try_from(self).unwrap_or(if self > 0 { i64::MAX } else { i64::MIN })
            }
            #[inline]
            fn milliseconds(self) -> Checked<Duration> {
                u64::try_from(self).map(Duration::from_millis).or(Err(Cause::OutOfRange))
            }
            #[inline]
            fn shift_left(self, places: i64) -> Checked<Self> {
                u32::try_from(places).ok().and_then(|places| self.checked_shl(places)).ok_or(Cause::Overflow)
            }
            #[inline]
            fn shift_right(self, places: i64) -> Checked<Self> {
                u32::try_from(places).ok().and_then(|places| self.checked_shr(places)).ok_or(Cause::Overflow)
            }
        }
    )*};
}

macro_rules! floats {
    ($($ty:ty)*) => {$(
        impl Arithmetic for $ty {
            type Factor = $ty;
            #[inline]
            fn add(self, other: Self) -> Checked<Self> {
                Ok(self + other)
            }
            #[inline]
            fn subtract(self, other: Self) -> Checked<Self> {
                Ok(self - other)
            }
            #[inline]
            fn multiply(self, factor: Self) -> Checked<Self> {
                Ok(self * factor)
            }
            #[inline]
            fn divide(self, divisor: Self) -> Checked<Self> {
                Ok(self / divisor)
            }
        }

        impl Number for $ty {
            #[inline]
            fn remainder(self, divisor: Self) -> Checked<Self> {
                Ok(self % divisor)
            }
            #[inline]
            fn negate(self) -> Checked<Self> {
                Ok(-self)
            }
            #[inline]
            fn rating(self) -> f64 {
                self.into()
            }
            #[inline]
            fn absolute(self) -> Checked<Self> {
                Ok(self.abs())
            }
            #[inline]
            fn least(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline]
            fn greatest(self, other: Self) -> Self {
                self.max(other)
            }
        }
    )*};
}

/// `list[index]`
#[inline]
pub fn element<T>(list: &[T], index: impl TryInto<usize>) -> Checked<&T> {
    index.try_into().ok().and_then(|index| list.get(index)).ok_or(Cause::NoElement)
}

/// `time * factor`
#[inline]
pub fn stretch(time: Duration, factor: f64) -> Checked<Duration> {
    seconds(time.as_secs_f64() * factor)
}

/// `time / divisor`
#[inline]
pub fn shrink(time: Duration, divisor: f64) -> Checked<Duration> {
    if divisor == 0.0 { Err(Cause::DivisionByZero) } else { seconds(time.as_secs_f64() / divisor) }
}

#[inline]
fn seconds(count: f64) -> Checked<Duration> {
    Duration::try_from_secs_f64(count).or(Err(if count > 0.0 { Cause::Overflow } else { Cause::OutOfRange }))
}

#[inline]
fn division_fault(by_zero: bool) -> Cause<'static> {
    if by_zero { Cause::DivisionByZero } else { Cause::Overflow }
}

checked_operators!(Duration, u32);
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
floats!(f32 f64);
