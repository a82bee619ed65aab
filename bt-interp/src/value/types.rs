//! What the engine can do with each of the host's types, and how generated code finds that out.
//!
//! A macro sees only the names of types. It asks rustc about them through constants that are defined
//! twice: on a type, under a bound, and on the trait [`Unable`], to which lookup falls back.

use super::{Able, Lending, Plain, Slot, Stored, Values};
use std::fmt::Debug;
use std::marker::PhantomData;

type Cloner<V> = fn(&Slot<V>) -> Option<Slot<V>>;
type Shower<V> = fn(&Slot<V>) -> Option<&dyn Debug>;
type Comparer<V> = fn(&Slot<V>, &Slot<V>) -> bool;
type Maker<V> = fn() -> Slot<V>;
type Converter<V> = fn(&Plain) -> Option<Slot<V>>;
type Counter<V> = fn(&Slot<V>) -> Option<usize>;
type Indexer<V> = fn(&Slot<V>, u32) -> Option<Slot<V>>;

/// One of the host's types. Each function is there if the type allows it.
pub struct TypeInfo<V: Values> {
    /// The type as it is written.
    pub text: &'static str,
    /// Its [`Stored::NAME`], which differs for an alias.
    pub name: &'static str,
    /// `Copy`
    pub is_copy: bool,
    /// `Clone`
    pub clone: Option<Cloner<V>>,
    /// `Debug`
    pub show: Option<Shower<V>>,
    /// `PartialEq`
    pub equal: Option<Comparer<V>>,
    /// `Default`
    pub default: Option<Maker<V>>,
    /// The value of a literal.
    pub literal: Option<Converter<V>>,
    /// The place of an enum's variant, or the length of a list.
    pub count: Option<Counter<V>>,
    /// A clone of an element of a list.
    pub element: Option<Indexer<V>>,
    /// What expressions do with it.
    pub lending: Lending<V>,
}

impl<V, T: Copy> Able<V, T> {
    /// See [`TypeInfo::is_copy`].
    pub const IS_COPY: bool = true;
}

impl<V, T: Stored<V> + Clone> Able<V, T> {
    /// See [`TypeInfo::clone`].
    pub const CLONE: Option<Cloner<V>> = Some(|slot| T::get(slot).cloned().map(T::into_slot));
}

impl<V, T: Stored<V> + Debug + 'static> Able<V, T> {
    /// See [`TypeInfo::show`].
    pub const SHOW: Option<Shower<V>> = Some(|slot| Some(T::get(slot)?));
}

impl<V, T: Stored<V> + PartialEq> Able<V, T> {
    /// See [`TypeInfo::equal`].
    pub const EQUAL: Option<Comparer<V>> = Some(|a, b| T::get(a).is_some_and(|a| Some(a) == T::get(b)));
}

impl<V, T: Stored<V> + Default> Able<V, T> {
    /// See [`TypeInfo::default`].
    pub const DEFAULT: Option<Maker<V>> = Some(|| T::default().into_slot());
}

impl<V, List: Stored<V> + AsRef<[T]>, T: Stored<V> + Clone> Able<V, (List, T)> {
    /// See [`TypeInfo::element`].
    pub const ELEMENT: Option<Indexer<V>> = Some(|slot, round| {
        bracetree_runtime::engine::rules::element(List::get(slot)?.as_ref(), round).cloned().map(T::into_slot)
    });
}

/// The answers for a type that lacks a trait.
pub trait Unable<V> {
    /// It is not `Copy`.
    const IS_COPY: bool = false;
    /// It is not `Clone`.
    const CLONE: Option<Cloner<V>> = None;
    /// It is not `Debug`.
    const SHOW: Option<Shower<V>> = None;
    /// It is not `PartialEq`.
    const EQUAL: Option<Comparer<V>> = None;
    /// It is not `Default`.
    const DEFAULT: Option<Maker<V>> = None;
    /// Its elements are not `Clone`.
    const ELEMENT: Option<Indexer<V>> = None;

    /// It cannot be made from elements.
    fn list<T, List>(_: &Plain, _: impl Fn(&Plain) -> Option<T>) -> Option<List> {
        None
    }
}

impl<V, T> Unable<V> for Able<V, T> {}

/// Asks whether two names are one type, which may then have only one [`Stored`].
pub struct Pair<A, B>(PhantomData<(A, B)>);

impl<T> Pair<T, T> {
    /// They are.
    pub const SAME: bool = true;
}

/// Asks whether a name is an alias of a primitive.
pub struct Is<T>(PhantomData<T>);

impl<T: super::Primitive> Is<T> {
    /// It is.
    pub const SAME: bool = true;
}

/// The answer of [`Pair`] and [`Is`] for types that differ.
pub trait Distinct {
    /// They are not the same.
    const SAME: bool = false;
}

impl<A, B> Distinct for Pair<A, B> {}
impl<T> Distinct for Is<T> {}

/// Stands for `T`, or for an alias of an earlier type a [`Duplicate`]. The trait that makes the choice is
/// generated, since rustc looks through a projection in an impl's header only if its trait is local.
pub struct Pick<T, const PLACE: usize, const IS_ALIAS: bool>(PhantomData<T>);

/// What the variant of an alias holds.
#[derive(Clone)]
pub enum Duplicate<const PLACE: usize> {}

/// The value of a literal of a declared enum.
#[inline]
pub fn variant<T>(plain: &Plain, variants: &'static [T]) -> Option<&'static T> {
    let Plain::Scalar(super::Scalar::Variant { index, .. }) = plain else { return None };
    variants.get(*index as usize)
}

/// The value of an array literal.
pub fn array<T, const N: usize>(plain: &Plain, element: impl Fn(&Plain) -> Option<T>) -> Option<[T; N]> {
    let Plain::List(items) = plain else { return None };
    let elements: [Option<T>; N] = std::array::from_fn(|index| element(items.get(index)?));
    elements.iter().all(Option::is_some).then(|| elements.map(Option::unwrap))
}

impl<V, List: FromIterator<T>, T> Able<V, (List, T)> {
    /// The value of an array literal, as a `Vec`.
    pub fn list(plain: &Plain, element: impl Fn(&Plain) -> Option<T>) -> Option<List> {
        let Plain::List(items) = plain else { return None };
        items.iter().map(element).collect()
    }
}
