//! Writing a snapshot.

use super::engine::{Key, Save, Walker, innermost};
use super::key::OwnedKey;
use super::{FIELDS, NAME, VERSION};
use alloc::{format, vec::Vec};
use serde::ser::{Error as _, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

/// The body of a tree's `Serialize`.
///
/// # Errors
/// Those of the serializer, and of the tree's values.
pub fn save<T: Save, S: Serializer>(tree: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let mut keys = Keys::default();
    tree.walk(&mut keys);
    // Sorted, so that equal trees give equal bytes on either engine.
    keys.set.sort_unstable();
    keys.unset.sort_unstable();
    let [bracetree, fingerprint, running, unset, values] = FIELDS;
    let mut fields = serializer.serialize_struct(NAME, FIELDS.len())?;
    fields.serialize_field(bracetree, &VERSION)?;
    // As text, because JavaScript would round a number of 64 bits.
    fields.serialize_field(fingerprint, &format!("{:016x}", tree.description().fingerprint()))?;
    fields.serialize_field(running, &innermost(tree))?;
    fields.serialize_field(unset, &keys.unset)?;
    fields.serialize_field(values, &Values { tree, keys: &keys.set })?;
    fields.end()
}

#[derive(Default)]
struct Keys {
    set: Vec<OwnedKey>,
    unset: Vec<OwnedKey>,
}

impl Walker for Keys {
    fn wanted(&self) -> Option<Key<'_>> {
        None
    }

    fn value<T: Serialize>(&mut self, key: Key<'_>, value: Option<&T>) {
        if value.is_some() { &mut self.set } else { &mut self.unset }.push(OwnedKey::new(key));
    }
}

struct Values<'a, T> {
    tree: &'a T,
    keys: &'a [OwnedKey],
}

impl<T: Save> Serialize for Values<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.keys.len()))?;
        for key in self.keys {
            let mut entry = Entry { key, map: &mut map, result: None };
            self.tree.walk(&mut entry);
            let lost = || Err(S::Error::custom(format_args!("the tree lost `{}` while saving", key.get())));
            entry.result.unwrap_or_else(lost)?;
        }
        map.end()
    }
}

/// Writes the value of one key.
struct Entry<'a, M: SerializeMap> {
    key: &'a OwnedKey,
    map: &'a mut M,
    result: Option<Result<(), M::Error>>,
}

impl<M: SerializeMap> Walker for Entry<'_, M> {
    fn wanted(&self) -> Option<Key<'_>> {
        Some(self.key.get())
    }

    fn value<T: Serialize>(&mut self, key: Key<'_>, value: Option<&T>) {
        if key == self.key.get() {
            self.result = value.map(|value| self.map.serialize_entry(self.key, value));
        }
    }
}
