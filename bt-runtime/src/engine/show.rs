//! Shows a value if its type is `Debug`, without requiring that it is.
//!
//! In `(&Show(&value)).show()` method lookup tries [`ShowDebug`] first, and falls back to [`ShowOpaque`].

use crate::Value;
use core::fmt::Debug;

/// A value to show.
pub struct Show<'a, T>(pub &'a T);

/// The choice for types that are `Debug`.
pub trait ShowDebug<'a> {
    /// The value.
    fn __show(&self) -> Value<'a>;
}

/// The choice for other types.
pub trait ShowOpaque {
    /// A stand-in for the value.
    #[inline(always)]
    fn __show(&self) -> Value<'static> {
        Value::Opaque
    }
}

impl<'a, T: Debug> ShowDebug<'a> for Show<'a, T> {
    #[inline(always)]
    fn __show(&self) -> Value<'a> {
        Value::Shown(self.0)
    }
}

impl<T> ShowOpaque for &Show<'_, T> {}
