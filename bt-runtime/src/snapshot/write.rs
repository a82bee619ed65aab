//! Writing a snapshot.

use super::engine::{Key, Save, Saved, Walker, innermost};
use super::fragile::{CHECK, Check, check_for};
use super::key::{OwnedKey, START};
use super::registers::check_count;
use super::{FIELDS, NAME, VERSION};
use crate::NodeId;
use crate::engine::controls::Progress;
use alloc::{format, vec::Vec};
use serde::ser::{Error as _, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

/// The body of a tree's `Serialize`.
///
/// # Errors
/// Those of the serializer and of the tree's values; and if a panic has left the tree in no state that it can run in.
pub fn save<T: Save, S: Serializer>(tree: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let running_nodes = innermost(tree);
    let saved = Saved { tree: tree.description(), innermost: &running_nodes, starting: &[] };
    let checks = serializer.is_human_readable().then(Vec::new);
    let mut keys = Keys { saved, set: Vec::new(), unset: Vec::new(), checks, is_torn: false };
    tree.walk(&mut keys);
    if keys.is_torn {
        return Err(S::Error::custom(
            "a panic has left the tree in the middle of a tick; halt it, and then save it",
        ));
    }
    // Sorted, so that equal trees give equal bytes on either engine.
    keys.set.sort_unstable();
    keys.unset.sort_unstable();
    let mut checks = keys.checks.unwrap_or_default();
    checks.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    let [bracetree, fingerprint, running, unset, values] = FIELDS;
    let mut fields = serializer.serialize_struct(NAME, FIELDS.len())?;
    fields.serialize_field(bracetree, &VERSION)?;
    // As text, because JavaScript would round a number of 64 bits.
    fields.serialize_field(fingerprint, &format!("{:016x}", tree.description().fingerprint()))?;
    fields.serialize_field(running, &running_nodes)?;
    fields.serialize_field(unset, &keys.unset)?;
    fields.serialize_field(values, &Values { tree, keys: &keys.set, checks: &checks })?;
    fields.end()
}

/// Lists the keys, and holds the tree to the checks that restoring will make.
struct Keys<'a> {
    saved: Saved<'a>,
    is_torn: bool,
    set: Vec<OwnedKey>,
    unset: Vec<OwnedKey>,
    /// Only a format for people can be one that has `null`.
    checks: Option<Vec<(OwnedKey, Check)>>,
}

impl Walker for Keys<'_> {
    fn wanted(&self) -> Option<Key<'_>> {
        None
    }

    fn value<T: Serialize>(&mut self, key: Key<'_>, value: Option<&T>) {
        if value.is_some() { &mut self.set } else { &mut self.unset }.push(OwnedKey::new(key));
        if let Some((checks, check @ Some(_))) =
            self.checks.as_mut().zip(value).map(|(all, value)| (all, check_for(value)))
        {
            checks.push((OwnedKey::new(Key { name: &format!("{}{CHECK}", key.name), ..key }), check));
        }
    }

    fn starting(&mut self, node: u32) {
        self.unset.push(OwnedKey::new(Key::of(node, START)));
    }

    fn progress(&mut self, node: u32, control: Progress, words: &[u32]) {
        let (mut running, mut restored, mut awaited) =
            (self.saved.children(node), Vec::from(words), Vec::new());
        control.awaited(words, running.len(), |child| running[child], |child| awaited.push(child));
        let children = self.saved.tree.node(NodeId::new(node)).filter(|_| !awaited.is_empty());
        for (place, child) in children.iter().flat_map(|node| node.children()).enumerate() {
            if awaited.binary_search(&place).is_ok() {
                running[place] = true;
                self.starting(child.id().get());
            }
        }
        let entered = control.enter(&mut restored, &running);
        let recorded =
            control.recorded(words).map_or(Ok(()), |recorded| recorded.restore(&mut restored, &running));
        self.is_torn |= entered.and(recorded).is_err() || restored != words;
        self.set.extend(control.name().map(|name| OwnedKey::new(Key::of(node, name))));
    }

    fn count(&mut self, key: Key<'_>, count: &u32) {
        self.is_torn |=
            key.node.is_some_and(|node| check_count(key.name, *count, &self.saved.children(node)).is_err());
        self.value(key, Some(count));
    }

    fn torn(&mut self) {
        self.is_torn = true;
    }
}

struct Values<'a, T> {
    tree: &'a T,
    keys: &'a [OwnedKey],
    checks: &'a [(OwnedKey, Check)],
}

impl<T: Save> Serialize for Values<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.keys.len() + self.checks.len()))?;
        for key in self.keys {
            let mut entry = Entry { key, map: &mut map, result: None };
            self.tree.walk(&mut entry);
            let lost = || Err(S::Error::custom(format_args!("the tree lost `{}` while saving", key.get())));
            entry.result.unwrap_or_else(lost)?;
        }
        self.checks.iter().try_for_each(|(key, check)| map.serialize_entry(key, check))?;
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
