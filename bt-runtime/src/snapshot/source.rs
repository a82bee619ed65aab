//! Where the value for a key comes from.

use super::declared::Boxed;
use alloc::{format, string::String};
use core::marker::PhantomData;
use serde::de::{DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, value};

/// Gives one saved value, once its type is known, or what is wrong with it. `None` is a value that is unset.
pub(super) trait Source: Sized {
    fn read<T: 'static>(
        self,
        seed: impl for<'any> DeserializeSeed<'any, Value = T>,
    ) -> Result<Option<T>, String>;

    /// A value that cannot be unset.
    fn get<T: DeserializeOwned + 'static>(self) -> Result<T, String> {
        self.read(PhantomData::<T>)?.ok_or_else(|| ALWAYS_SET.into())
    }
}

pub(super) const ALWAYS_SET: &str = "is in `unset`, but always has a value";

pub(super) struct Unset;

impl Source for Unset {
    fn read<T>(self, _: impl for<'any> DeserializeSeed<'any, Value = T>) -> Result<Option<T>, String> {
        Ok(None)
    }
}

/// The next value of a snapshot's map.
pub(super) struct Next<'a, 'de, A>(pub &'a mut A, pub PhantomData<&'de ()>);

impl<'de, A: MapAccess<'de>> Source for Next<'_, 'de, A> {
    fn read<T>(self, seed: impl for<'any> DeserializeSeed<'any, Value = T>) -> Result<Option<T>, String> {
        self.0.next_value_seed(seed).map(Some).map_err(|error| format!("cannot be read: {error}"))
    }
}

/// A number, a flag, a text or a list of numbers that a migration has worked out.
pub(super) struct Given<V>(pub V);

impl<V: IntoDeserializer<'static, value::Error>> Source for Given<V> {
    fn read<T>(self, seed: impl for<'any> DeserializeSeed<'any, Value = T>) -> Result<Option<T>, String> {
        seed.deserialize(self.0.into_deserializer())
            .map(Some)
            .map_err(|error| format!("cannot be read: {error}"))
    }
}

/// A value that has been read already.
impl Source for Boxed {
    fn read<T: 'static>(
        self,
        _: impl for<'any> DeserializeSeed<'any, Value = T>,
    ) -> Result<Option<T>, String> {
        self.downcast().map(|value| Some(*value)).map_err(|_| "has another type".into())
    }
}
