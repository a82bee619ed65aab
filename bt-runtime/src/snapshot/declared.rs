//! The types and nodes of a macro call, by their names. A migration needs them for what the new tree has no place for.

use crate::Status;
use crate::engine::stopping::Duty;
use alloc::{boxed::Box, string::String};
use core::{any::Any, cell::Cell, fmt, marker::PhantomData, time::Duration};
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A value that waits for the halt of its node.
pub type Boxed = Box<dyn Any>;

/// A value that was read, or the deserializer back if its type is not known.
pub type Read<'de, D> = Result<Result<Boxed, <D as Deserializer<'de>>::Error>, D>;

/// What a macro call declares, for an environment of type `E`.
#[diagnostic::on_unimplemented(
    note = "put `#[derive(Deserialize)]` on the tree, or `#[dynamic(serde)]` on the trait line"
)]
pub trait Declared<E: ?Sized> {
    /// Reads a value of the type that is written so.
    fn read<'de, D: Deserializer<'de>>(ty: &str, from: D) -> Read<'de, D>;

    /// Tells the node of this name of its halt, or gives it a step of its wind-down. `None` if there is no such
    /// method that takes that state.
    fn end(node: &str, duty: Duty, orphan: &mut Orphan<'_>, env: &mut E) -> Option<Status>;
}

/// What a saved node had.
pub struct Orphan<'a> {
    /// The type of its state as it is written, or nothing.
    pub(super) state_type: &'a str,
    pub(super) state: Option<Boxed>,
    pub(super) memory: Option<Boxed>,
}

impl Orphan<'_> {
    /// Its state, if that is of the type which is written so, and its memory or else a `new` one. A node that has
    /// neither takes `()`.
    pub fn parts<S: 'static, M: 'static>(
        &mut self,
        ty: &str,
        new: fn() -> Option<Boxed>,
    ) -> Option<(&mut S, &mut M)> {
        if ty != self.state_type {
            return None;
        }
        if ty.is_empty() {
            self.state = Some(Box::new(()));
        }
        if !self.memory.as_ref().is_some_and(|memory| memory.is::<M>()) {
            self.memory = new();
        }
        Some((self.state.as_mut()?.downcast_mut()?, self.memory.as_mut()?.downcast_mut()?))
    }
}

/// Asks what `T` can do. Where it lacks a trait, lookup falls back to [`Lacks`].
pub struct Of<T: ?Sized>(PhantomData<T>);

impl<T: DeserializeOwned + 'static> Of<T> {
    /// Reads one.
    pub fn read<'de, D: Deserializer<'de>>(from: D) -> Read<'de, D> {
        Ok(T::deserialize(from).map(|value| Box::new(value) as Boxed))
    }
}

impl<T: Default + 'static> Of<T> {
    /// Makes one.
    pub fn fresh() -> Option<Boxed> {
        Some(Box::new(T::default()))
    }
}

/// The answers for a type that lacks a trait.
pub trait Lacks {
    /// It cannot be read.
    fn read<'de, D: Deserializer<'de>>(from: D) -> Read<'de, D> {
        Err(from)
    }

    /// It cannot be made.
    fn fresh() -> Option<Boxed> {
        None
    }
}

impl<T: ?Sized> Lacks for Of<T> {}

/// Reads a value by the name of its type, or else passes over it.
pub(super) struct Typed<'a, T, E: ?Sized> {
    ty: &'a str,
    /// Set to the type that only a self-describing format can pass over.
    unknown: &'a Cell<Option<&'a str>>,
    declared: PhantomData<fn(&T, &E)>,
}

/// Bounds the nesting of a type that is taken apart.
const LONGEST_TYPE: usize = 512;

impl<'a, T, E: ?Sized> Typed<'a, T, E> {
    pub fn new(ty: &'a str, unknown: &'a Cell<Option<&'a str>>) -> Self {
        Typed { ty, unknown, declared: PhantomData }
    }

    fn inner(&self, ty: &'a str) -> Self {
        Typed::new(ty, self.unknown)
    }
}

macro_rules! read_primitive {
    ($text:expr, $from:expr; $($ty:ident)*) => {
        match $text {
            $(stringify!($ty) => Of::<$ty>::read($from),)*
            _ => Err($from),
        }
    };
}

impl<'de, T: Declared<E>, E: ?Sized> DeserializeSeed<'de> for Typed<'_, T, E> {
    type Value = Option<Boxed>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Option<Boxed>, D::Error> {
        let primitive = read_primitive! {
            self.ty, from; bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 char Duration String
        };
        let from = match primitive.or_else(|from| T::read(self.ty, from)) {
            Ok(value) => return value.map(Some),
            Err(from) => from,
        };
        let ty = Some(self.ty).filter(|ty| ty.len() <= LONGEST_TYPE);
        let within = |open, close| ty?.strip_prefix(open)?.strip_suffix(close);
        let array = within("[", "]").and_then(|array| array.rsplit_once("; "));
        if let Some((element, length)) =
            array.and_then(|(element, length)| Some((element, length.parse().ok()?)))
        {
            from.deserialize_tuple(length, self.inner(element))
        } else if let Some(element) = within("Vec<", ">") {
            from.deserialize_seq(self.inner(element))
        } else if let Some(held) = within("Option<", ">") {
            from.deserialize_option(self.inner(held))
        } else {
            IgnoredAny::deserialize(from).map(|_| None).inspect_err(|_| self.unknown.set(Some(self.ty)))
        }
    }
}

/// Passes over a list or an `Option` of its type.
impl<'de, T: Declared<E>, E: ?Sized> Visitor<'de> for Typed<'_, T, E> {
    type Value = Option<Boxed>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "some of `{}`", self.ty)
    }

    fn visit_none<Error>(self) -> Result<Option<Boxed>, Error> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Option<Boxed>, D::Error> {
        self.deserialize(from).map(|_| None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Option<Boxed>, A::Error> {
        while elements.next_element_seed(self.inner(self.ty))?.is_some() {}
        Ok(None)
    }
}
