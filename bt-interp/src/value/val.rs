//! A value on its way through an expression. It lies on the stack, or stays where it is and is lent.

use super::{Plain, Scalar, ScalarMut, Values};
use std::ops::Deref;

/// A `T` that is lent or given.
pub enum Lent<'a, T> {
    /// To read.
    Shared(&'a T),
    /// To change.
    Unique(&'a mut T),
    /// To keep.
    Own(T),
}

impl<T> Deref for Lent<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Lent::Shared(value) => value,
            Lent::Unique(value) => value,
            Lent::Own(value) => value,
        }
    }
}

impl<'a, T> Lent<'a, T> {
    /// The value, if it was given.
    #[inline]
    pub fn given(self) -> Option<T> {
        if let Lent::Own(value) = self { Some(value) } else { None }
    }

    /// The value, cloned if it was only lent.
    #[inline]
    pub fn into_owned(self) -> T
    where
        T: Clone,
    {
        if let Lent::Own(value) = self { value } else { T::clone(&self) }
    }

    /// The reference, if it was lent to be read.
    #[inline]
    pub fn shared(self) -> Option<&'a T> {
        if let Lent::Shared(value) = self { Some(value) } else { None }
    }

    /// The reference, if it was lent to be changed.
    #[inline]
    pub fn unique(self) -> Option<&'a mut T> {
        if let Lent::Unique(value) = self { Some(value) } else { None }
    }
}

/// A value of any type.
pub enum Val<'a, V: Values> {
    /// A number or the like, or a variant of a declared enum.
    Scalar(Scalar),
    /// A number or the like, to change.
    ScalarMut(ScalarMut<'a>),
    /// A `String`.
    Text(Lent<'a, String>),
    /// A `&str` that a function has given.
    Str(&'a str),
    /// A list that has no type of the host's, or anything in a simulation.
    Plain(Lent<'a, Plain>),
    /// A value of one of the host's types.
    Host(V::Lent<'a>),
}

/// Gives an operation each of its operands, once and in order. `None` is a fault, which the engine has noted.
pub type Operands<'o, 'a, V> = &'o mut dyn FnMut() -> Option<Val<'a, V>>;

impl<'a, V: Values> Val<'a, V> {
    #[inline]
    pub(crate) fn of_plain(plain: Lent<'a, Plain>) -> Self {
        match plain {
            Lent::Shared(&Plain::Scalar(scalar)) | Lent::Own(Plain::Scalar(scalar)) => Val::Scalar(scalar),
            Lent::Shared(Plain::Text(text)) => Val::Text(Lent::Shared(text)),
            Lent::Own(Plain::Text(text)) => Val::Text(Lent::Own(text)),
            Lent::Shared(_) | Lent::Unique(_) | Lent::Own(_) => Val::Plain(plain),
        }
    }

    pub(crate) fn of_bool(value: bool) -> Self {
        Val::Scalar(Scalar::Bool(value))
    }

    /// Only a simulation asks this of a value that is none.
    #[inline]
    pub(crate) fn scalar(&self) -> Scalar {
        if let Val::Scalar(scalar) = self { *scalar } else { Scalar::StandIn }
    }

    /// The text of a string.
    #[inline]
    pub fn text(&self) -> Option<&str> {
        match self {
            Val::Text(text) => Some(text),
            Val::Str(text) => Some(text),
            Val::Scalar(_) | Val::ScalarMut(_) | Val::Plain(_) | Val::Host(_) => None,
        }
    }

    /// The value, unless it is of one of the host's types.
    pub(crate) fn into_plain(self) -> Option<Plain> {
        match self {
            Val::Scalar(scalar) => Some(Plain::Scalar(scalar)),
            Val::Text(text) => Some(Plain::Text(text.into_owned())),
            Val::Str(text) => Some(Plain::Text(text.to_owned())),
            Val::Plain(plain) => Some(plain.into_owned()),
            Val::ScalarMut(_) | Val::Host(_) => None,
        }
    }

    /// The same value, lent for a while.
    pub(crate) fn share(&self) -> Val<'_, V> {
        match self {
            Val::Scalar(_) | Val::ScalarMut(_) => Val::Scalar(self.scalar()),
            Val::Text(text) => Val::Text(Lent::Shared(text)),
            Val::Str(text) => Val::Str(text),
            Val::Plain(plain) => Val::Plain(Lent::Shared(plain)),
            Val::Host(value) => Val::Host(V::share(value)),
        }
    }
}

/// Does one operation. Unoptimised, a `match` of them all would hold the locals of each, at every level of nesting.
#[inline]
pub fn in_own_frame<R>(operation: impl FnOnce() -> R) -> R {
    operation()
}
