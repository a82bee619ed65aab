//! The link between a Rust type and its variant of [`Slot`].

use super::{Lent, Plain, Slot, Val, Values};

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

    /// Whether its values lie apart from their slots.
    #[doc(hidden)]
    const IS_APART: bool = false;

    /// The room of a slot that has one for this type.
    #[doc(hidden)]
    #[inline]
    fn apart(_: &mut Slot<V>) -> Option<&mut Option<Self>> {
        None
    }

    #[doc(hidden)]
    fn empty_room() -> Slot<V> {
        Slot::UNSET
    }

    #[doc(hidden)]
    fn lend<'a>(value: Lent<'a, Self>) -> Val<'a, V>
    where
        V: Values;

    #[doc(hidden)]
    fn regain<'a>(value: Val<'a, V>) -> Option<Lent<'a, Self>>
    where
        V: Values;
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

    #[inline]
    fn lend<'a>(value: Lent<'a, Self>) -> Val<'a, V>
    where
        V: Values,
    {
        Val::Text(value)
    }

    #[inline]
    fn regain<'a>(value: Val<'a, V>) -> Option<Lent<'a, Self>>
    where
        V: Values,
    {
        if let Val::Text(text) = value {
            Some(text)
        } else {
            value.text().map(|text| Lent::Own(text.to_owned()))
        }
    }
}
