//! Values in the form that `serde` gives the Rust types that they stand for.

use crate::code::Code;
use crate::value::{Able, Enum, Plain, Scalar, Slot, Stored};
use bracetree_runtime::snapshot::engine::serde::de::{
    self, DeserializeOwned, DeserializeSeed, SeqAccess, Visitor,
};
use bracetree_runtime::snapshot::engine::serde::ser::{self, SerializeTuple};
use bracetree_runtime::snapshot::engine::serde::{Deserialize, Deserializer, Serialize, Serializer};
use bracetree_runtime::snapshot::engine::{Key, Walker, WalkerMut};
use bracetree_syntax::types::Type;
use std::fmt;
use std::marker::PhantomData;

impl<V, T: Stored<V> + Serialize> Able<V, T> {
    /// Shows `walker` a value.
    pub fn save(value: Option<&T>, key: Key<'_>, walker: &mut impl Walker) {
        walker.value(key, value);
    }
}

impl<V, T: Stored<V> + DeserializeOwned + 'static> Able<V, T> {
    /// Lends `walker` a field of a blackboard.
    pub fn restore_field(
        key: Key<'_>,
        is_optional: bool,
        walker: &mut impl WalkerMut,
        put: impl FnOnce(Option<T>),
    ) {
        walker.seeded(key, is_optional, PhantomData::<T>, put);
    }

    /// Lends `walker` a slot.
    pub fn restore(slot: &mut Slot<V>, key: Key<'_>, is_optional: bool, walker: &mut impl WalkerMut) {
        walker.seeded(key, is_optional, PhantomData::<T>, |value| {
            slot.take_value::<T>();
            value.into_iter().for_each(|value| slot.put(value));
        });
    }
}

/// What [`Able`] falls back to for a type without `serde`'s traits: an error, if a tree holds one.
pub trait Unsaved<V, T: Stored<V>> {
    /// Shows `walker` a value that fails to be saved.
    fn save(value: Option<&T>, key: Key<'_>, walker: &mut impl Walker) {
        walker.value(key, value.map(|_| &Lacking(T::NAME)));
    }

    /// Leaves a field of a blackboard as it is.
    fn restore_field(_: Key<'_>, _: bool, _: &mut impl WalkerMut, _: impl FnOnce(Option<T>)) {}

    /// Lends `walker` a slot that can only be unset.
    fn restore(slot: &mut Slot<V>, key: Key<'_>, is_optional: bool, walker: &mut impl WalkerMut) {
        walker.seeded(key, is_optional, Lacking(T::NAME), |_| drop(slot.take_value::<T>()));
    }
}

impl<V, T: Stored<V>> Unsaved<V, T> for Able<V, T> {}

/// The name of a type.
struct Lacking(&'static str);

impl Serialize for Lacking {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(ser::Error::custom(format_args!("`{}` does not implement `Serialize`", self.0)))
    }
}

impl<'de> DeserializeSeed<'de> for Lacking {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, _: D) -> Result<(), D::Error> {
        Err(de::Error::custom(format_args!("`{}` does not implement `Deserialize`", self.0)))
    }
}

pub(super) struct SavedPlain<'a>(pub &'a Plain, pub &'a [Enum]);

impl Serialize for SavedPlain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Plain::Unset | Plain::Data(_) => serializer.serialize_unit(),
            Plain::Scalar(Scalar::Variant { of, index }) => {
                serializer.serialize_str(&self.1[*of as usize].variants[*index as usize])
            }
            Plain::Scalar(scalar) => scalar.save(serializer),
            Plain::Text(text) => serializer.serialize_str(text),
            Plain::List(items) => {
                let mut array = serializer.serialize_tuple(items.len())?;
                items.iter().try_for_each(|item| array.serialize_element(&SavedPlain(item, self.1)))?;
                array.end()
            }
        }
    }
}

/// Reads a value of a type that is not one of the host's.
#[derive(Clone, Copy)]
pub(super) struct PlainSeed<'a>(pub &'a Type, pub &'a Code);

impl<'de> DeserializeSeed<'de> for PlainSeed<'_> {
    type Value = Plain;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Plain, D::Error> {
        let PlainSeed(ty, code) = self;
        match ty {
            Type::String => String::deserialize(deserializer).map(Plain::Text),
            Type::Array(_, length) => deserializer.deserialize_tuple(*length, self),
            Type::Enum(name) => {
                let (variant, of) = (String::deserialize(deserializer)?, code.enum_named(name).unwrap_or(0));
                match code.enums[of].variants.iter().position(|known| *known == variant) {
                    Some(index) => Ok(Plain::Scalar(Scalar::Variant { of: of as u32, index: index as u32 })),
                    None => Err(de::Error::custom(format_args!("`{name}` has no variant {variant:?}"))),
                }
            }
            Type::Bool
            | Type::Int(_)
            | Type::F32
            | Type::F64
            | Type::Char
            | Type::Duration
            | Type::Opaque { .. }
            | Type::DynDebug
            | Type::Unknown => Scalar::restore(&ty.to_string(), deserializer).map(Plain::Scalar),
        }
    }
}

impl<'de> Visitor<'de> for PlainSeed<'_> {
    type Value = Plain;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a `{}`", self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Plain, A::Error> {
        let Type::Array(element, length) = self.0 else {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        };
        let item = |index| {
            items
                .next_element_seed(PlainSeed(element, self.1))?
                .ok_or_else(|| de::Error::invalid_length(index, &self))
        };
        Ok(Plain::List((0..*length).map(item).collect::<Result<_, _>>()?))
    }
}
