//! The names of saved values.

use super::fragile::CHECK;
use alloc::string::String;
use core::fmt;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Names a saved value: `hp` for a variable of the root, and `7.state` for what belongs to node 7.
///
/// Keys are saved in their own order: the root's first, then by node, then by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<'a> {
    /// The node's id in the whole tree. A subtree's variable belongs to the node that calls it.
    pub node: Option<u32>,
    /// A variable's or a register's name, `state` or `memory`.
    pub name: &'a str,
}

impl<'a> Key<'a> {
    /// The key of something that belongs to a node.
    #[inline]
    #[must_use]
    pub fn of(node: u32, name: &'a str) -> Self {
        Key { node: Some(node), name }
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.node {
            Some(node) => write!(f, "{node}.{}", self.name),
            None => f.write_str(self.name),
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OwnedKey {
    node: Option<u32>,
    name: String,
}

/// The name of a key in `unset` that marks a node as about to start.
pub(super) const START: &str = "(start)";
/// What the key ends in of a hot tree's field, whose variable an edit has removed.
pub const SPARE: &str = " (spare)";

impl OwnedKey {
    /// Whether it is a check or a spare field, which a snapshot need not have and a tree need not take.
    pub fn is_aside(&self) -> bool {
        self.name.ends_with(CHECK) || self.name.ends_with(SPARE)
    }

    pub fn new(key: Key<'_>) -> Self {
        OwnedKey { node: key.node, name: key.name.into() }
    }

    pub fn get(&self) -> Key<'_> {
        Key { node: self.node, name: &self.name }
    }
}

impl Serialize for OwnedKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.get())
    }
}

impl<'de> Deserialize<'de> for OwnedKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let of_node = text.split_once('.').and_then(|(node, name)| Some(Key::of(node.parse().ok()?, name)));
        Ok(OwnedKey::new(of_node.unwrap_or(Key { node: None, name: &text })))
    }
}
