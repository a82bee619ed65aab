//! The link between a Rust type and its variant of [`Slot`].

use super::{Plain, Slot};

/// A type that a variable of a loaded tree can have: a primitive, `String`, or a type that the
/// `behavior_tree!` call names.
///
/// `#[dynamic]` implements it.
#[diagnostic::on_unimplemented(
    message = "no variable of this program can have the type `{Self}`",
    note = "a variable is a primitive, a `String`, or of a type that the `behavior_tree!` call names"
)]
pub trait Stored<V>: Sized {
    /// The type as it is first written, which no other type of `V` shares.
    #[doc(hidden)]
    const NAME: &'static str;

    /// The value of a literal, unless the type has none or is an array.
    #[doc(hidden)]
    #[inline]
    fn literal(_: &Plain) -> Option<&Self> {
        None
    }

    #[doc(hidden)]
    fn get(slot: &Slot<V>) -> Option<&Self>;

    #[doc(hidden)]
    fn get_mut(slot: &mut Slot<V>) -> Option<&mut Self>;

    #[doc(hidden)]
    fn from_slot(slot: Slot<V>) -> Option<Self>;

    #[doc(hidden)]
    fn into_slot(self) -> Slot<V>;
}

/// A type that is [`Stored`] for every host.
pub trait Primitive {}

impl Primitive for String {}

impl<V> Stored<V> for String {
    const NAME: &'static str = "String";

    #[inline]
    fn literal(plain: &Plain) -> Option<&Self> {
        if let Plain::Text(text) = plain { Some(text) } else { None }
    }

    #[inline]
    fn get(slot: &Slot<V>) -> Option<&Self> {
        if let Slot::Plain(Plain::Text(text)) = slot { Some(text) } else { None }
    }

    #[inline]
    fn get_mut(slot: &mut Slot<V>) -> Option<&mut Self> {
        if let Slot::Plain(Plain::Text(text)) = slot { Some(text) } else { None }
    }

    #[inline]
    fn from_slot(slot: Slot<V>) -> Option<Self> {
        if let Slot::Plain(Plain::Text(text)) = slot { Some(text) } else { None }
    }

    #[inline]
    fn into_slot(self) -> Slot<V> {
        Slot::Plain(Plain::Text(self))
    }
}
