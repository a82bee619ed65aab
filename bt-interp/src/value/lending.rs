//! What an expression can do with a [`Val`] of each of the host's types, found as in [`types`](super::types).

use super::{Able, Lent, Slot, Stored, Val, Values};

type Own<V> = for<'a> fn(Val<'a, V>) -> Option<Val<'static, V>>;
type Same<V> = for<'a, 'b> fn(Val<'a, V>, Val<'b, V>) -> bool;
type Part<V> = for<'a> fn(Val<'a, V>, usize) -> Option<Val<'a, V>>;
type Length<V> = for<'a> fn(Val<'a, V>) -> usize;
type Wrap<V> = for<'a> fn(Option<Val<'static, V>>, &'a ()) -> Val<'a, V>;

/// The functions of one type.
pub struct Lending<V: Values> {
    pub(crate) lend: for<'a> fn(&'a Slot<V>) -> Option<Val<'a, V>>,
    pub(crate) lend_mut: for<'a> fn(&'a mut Slot<V>) -> Option<Val<'a, V>>,
    /// Moves or clones, unless the value was only lent and the type is not `Clone`.
    pub(crate) own: Own<V>,
    pub(crate) store: fn(&mut Slot<V>, Val<'static, V>),
    /// Gives the first, which was lent to be changed, the second's value.
    pub(crate) assign: for<'a> fn(Val<'a, V>, Val<'static, V>),
    pub(crate) same: Option<Same<V>>,
    pub(crate) parts: Option<Parts<V>>,
    /// Makes an `Option`. The reference only gives the result its lifetime.
    pub(crate) wrap: Option<Wrap<V>>,
    /// An empty room, if the type's values lie apart.
    pub(crate) room: Option<fn() -> Slot<V>>,
}

/// The elements of a list, or the value in an `Option`.
pub struct Parts<V: Values> {
    pub(crate) length: Length<V>,
    pub(crate) get: Part<V>,
}

impl<V: Values> Lending<V> {
    /// Those of `T`, with the answers of [`Able`] for it.
    pub const fn of<T: Stored<V> + 'static>(
        own: Own<V>,
        same: Option<Same<V>>,
        parts: Option<Parts<V>>,
        wrap: Option<Wrap<V>>,
    ) -> Self {
        Lending {
            lend: |slot| T::get(slot).map(|value| T::lend(Lent::Shared(value))),
            lend_mut: |slot| T::get_mut(slot).map(|value| T::lend(Lent::Unique(value))),
            own,
            store: |slot, value| {
                if let Some(value) = given::<V, T>(value) {
                    slot.put(value);
                }
            },
            assign: |place, value| {
                if let Some((place, value)) =
                    T::regain(place).and_then(Lent::unique).zip(given::<V, T>(value))
                {
                    *place = value;
                }
            },
            same,
            parts,
            wrap,
            room: if T::IS_APART { Some(T::empty_room) } else { None },
        }
    }
}

/// A value that is known to be owned. A scalar always is.
fn given<V: Values, T: Stored<V> + 'static>(value: Val<'static, V>) -> Option<T> {
    T::regain(value)?.given()
}

impl<V: Values, T: Stored<V> + Clone + 'static> Able<V, T> {
    /// See [`Lending::own`].
    pub const OWN: Own<V> = |value| Some(T::lend(Lent::Own(T::regain(value)?.into_owned())));

    /// A value to pass to a function that takes it.
    #[inline]
    pub fn owned(value: Lent<'_, T>) -> Option<T> {
        Some(value.into_owned())
    }
}

impl<V: Values, T: Stored<V> + PartialEq + 'static> Able<V, T> {
    /// `PartialEq`
    pub const SAME_VALUE: Option<Same<V>> = Some(|a, b| T::regain(a).as_deref() == T::regain(b).as_deref());
}

impl<V: Values, List, T> Able<V, (List, T)>
where
    List: Stored<V> + AsRef<[T]> + IntoIterator<Item = T> + 'static,
    T: Stored<V> + 'static,
{
    /// The elements of a list.
    pub const PARTS: Option<Parts<V>> = Some(Parts {
        length: |list| List::regain(list).map_or(0, |list| (*list).as_ref().len()),
        get: |list, index| match List::regain(list)? {
            Lent::Own(list) => Some(T::lend(Lent::Own(list.into_iter().nth(index)?))),
            lent @ (Lent::Shared(_) | Lent::Unique(_)) => {
                Some(T::lend(Lent::Shared(lent.shared()?.as_ref().get(index)?)))
            }
        },
    });
}

impl<V: Values, T: Stored<V> + 'static> Able<V, Option<T>>
where
    Option<T>: Stored<V>,
{
    /// The value in an `Option`.
    pub const HELD: Option<Parts<V>> = Some(Parts {
        length: |option| Option::<T>::regain(option).map_or(0, |option| option.iter().len()),
        get: |option, _| match Option::<T>::regain(option)? {
            Lent::Own(option) => Some(T::lend(Lent::Own(option?))),
            lent @ (Lent::Shared(_) | Lent::Unique(_)) => {
                Some(T::lend(Lent::Shared(lent.shared()?.as_ref()?)))
            }
        },
    });

    /// The same, as the one field of a variant.
    #[inline]
    pub fn held(option: &Option<T>) -> Option<(&T,)> {
        option.as_ref().map(|held| (held,))
    }

    /// See [`Lending::wrap`].
    pub const WRAP: Option<Wrap<V>> =
        Some(|held, ()| Option::<T>::lend(Lent::Own(held.and_then(given::<V, T>))));
}

/// The answers for a type that is not `Clone`.
pub trait Moved<V: Values, T: Stored<V> + 'static> {
    /// It can only be moved.
    const OWN: Own<V> = |value| Some(T::lend(Lent::Own(T::regain(value)?.given()?)));

    /// It can only be moved.
    #[inline]
    fn owned(value: Lent<'_, T>) -> Option<T> {
        value.given()
    }
}

impl<V: Values, T: Stored<V> + 'static> Moved<V, T> for Able<V, T> {}

/// The answers for a type that lacks a trait, or is not what its name suggests.
pub trait Lacks<V: Values> {
    /// It is not `PartialEq`.
    const SAME_VALUE: Option<Same<V>> = None;
    /// It is no list.
    const PARTS: Option<Parts<V>> = None;
    /// It is no `Option`.
    const HELD: Option<Parts<V>> = None;
    /// It is no `Option`.
    const WRAP: Option<Wrap<V>> = None;

    /// It is no `Option`.
    fn held<Whole, T>(_: &Whole) -> Option<(&T,)> {
        None
    }
}

impl<V: Values, T> Lacks<V> for Able<V, T> {}
