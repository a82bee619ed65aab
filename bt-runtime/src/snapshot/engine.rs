//! What an engine implements to be saved and restored. It may change in any release.
//!
//! An engine walks over what it holds, in any order. The format walks once to list the keys, and then
//! once for each value, since `serde` takes values one at a time and with their types. What belongs to
//! a run (`state`, a register that lasts for a run, a control's progress) is met only while its node runs.

use super::registers::{STOPPING, saved_stop};
use crate::engine::controls::Progress;
use crate::engine::progress::Recorded;
use crate::engine::{Stop, StopWords};
use crate::{Description, Inspect, NodeId};
use alloc::{string::String, vec::Vec};
use core::marker::PhantomData;
use serde::de::{DeserializeOwned, DeserializeSeed, Error as _};
use serde::{Deserialize, Deserializer, Serialize};

pub use super::declared::{Declared, Lacks, Of, Orphan, Read};
pub use super::key::{Key, SPARE};
pub use serde;

/// A tree that can be saved.
pub trait Save: Inspect {
    /// Shows `walker` every value.
    #[doc(hidden)]
    fn walk(&self, walker: &mut impl Walker);
}

/// A tree that can be restored. A compiled tree is one if it derives `Deserialize`.
#[diagnostic::on_unimplemented(note = "put `#[derive(Deserialize)]` on the tree")]
pub trait Restore: Inspect {
    /// Becomes the version of its tree with this fingerprint, if it has several.
    #[doc(hidden)]
    fn choose(&mut self, _fingerprint: u64) {}

    /// Forgets what is running, with no halts, and enters every point that is running in `saved`, with
    /// default values. It need not check that they can run together.
    #[doc(hidden)]
    fn enter(&mut self, saved: &Saved<'_>);

    /// Lends `walker` every value.
    #[doc(hidden)]
    fn walk_mut(&mut self, walker: &mut impl WalkerMut);
}

/// Is shown a tree's values.
pub trait Walker {
    /// The only key that matters on this walk, if there is one. An engine may go straight to it.
    fn wanted(&self) -> Option<Key<'_>>;

    /// A variable, a `state`, a `memory` or a register. `None` is an unset variable, or no moment.
    fn value<T: Serialize>(&mut self, key: Key<'_>, value: Option<&T>);

    /// The words of a running built-in control. Its key, if it has one, has this node.
    fn progress(&mut self, node: u32, control: Progress, words: &[u32]) {
        let Some(key) = control.name().map(|name| Key::of(node, name)) else { return };
        match control.recorded(words) {
            Some(Recorded::Successes(successes)) => self.value(key, Some(&successes)),
            Some(Recorded::CatchesHalt(flag) | Recorded::BodyFailed(flag)) => self.value(key, Some(&flag)),
            Some(Recorded::Order(children) | Recorded::Failed(children) | Recorded::Finished(children)) => {
                self.value(key, Some(&children))
            }
            None => {}
        }
    }

    /// A register that is a count.
    fn count(&mut self, key: Key<'_>, count: &u32) {
        self.value(key, Some(count));
    }

    /// The stop of the region in which a lingering node runs, and that node's progress if it is built in.
    fn stop(&mut self, node: u32, stop: &StopWords, control: Option<(Progress, &[u32])>) {
        match (Stop(*stop), control) {
            (stop, _) if stop.is_set() => self.value(Key::of(node, STOPPING), Some(&saved_stop(stop))),
            (_, Some((control, words))) => self.progress(node, control, words),
            (_, None) => {}
        }
    }

    /// A node is at its threshold. Only the walk that lists the keys need be told.
    fn starting(&mut self, _node: u32) {}

    /// Something is marked as running, and nothing in it is. Only a panic leaves a tree so.
    fn torn(&mut self) {}
}

/// Is lent a tree's values.
pub trait WalkerMut {
    /// The only key that matters on this walk, if there is one. An engine may go straight to it.
    fn wanted(&self) -> Option<Key<'_>>;

    /// A value that `seed` reads. `put` is called at most once, and with `None` only if `is_optional`.
    fn seeded<T: 'static, S: for<'de> DeserializeSeed<'de, Value = T>>(
        &mut self,
        key: Key<'_>,
        is_optional: bool,
        seed: S,
        put: impl FnOnce(Option<T>),
    );

    /// A value that may be unset. `put` is called at most once, with the saved value.
    fn optional_with<T: DeserializeOwned + 'static>(&mut self, key: Key<'_>, put: impl FnOnce(Option<T>)) {
        self.seeded(key, true, PhantomData::<T>, put);
    }

    /// A value that is always set. `put` is called at most once, with the saved value.
    fn value_with<T: DeserializeOwned + 'static>(&mut self, key: Key<'_>, put: impl FnOnce(T)) {
        self.seeded(key, false, PhantomData::<T>, |value| value.map_or((), put));
    }

    /// A register that is a count.
    fn count(&mut self, key: Key<'_>, count: &mut u32);

    /// The words of a running built-in control. Its key, if it has one, has this node.
    fn progress(&mut self, node: u32, control: Progress, words: &mut [u32]);

    /// The stop of the region in which a lingering node runs, and that node's progress if it is built in.
    fn stop(&mut self, node: u32, stop: &mut StopWords, control: Option<(Progress, &mut [u32])>);

    /// A value that may be unset.
    fn optional<T: DeserializeOwned + 'static>(&mut self, key: Key<'_>, place: &mut Option<T>) {
        self.optional_with(key, |value| *place = value);
    }

    /// A value that is always set.
    fn value<T: DeserializeOwned + 'static>(&mut self, key: Key<'_>, place: &mut T) {
        self.value_with(key, |value| *place = value);
    }
}

/// The nodes that were running when a tree was saved.
pub struct Saved<'a> {
    pub(super) tree: Description<'a>,
    pub(super) innermost: &'a [u32],
    pub(super) starting: &'a [u32],
}

impl Saved<'_> {
    /// The running nodes that have no running child, in rising order. Each is a node of the tree.
    #[must_use]
    pub fn innermost(&self) -> &[u32] {
        self.innermost
    }

    /// Whether a node is running and none of its children is. That is when a point with no regions is entered.
    #[must_use]
    pub fn is_innermost(&self, node: u32) -> bool {
        self.innermost.binary_search(&node).is_ok()
    }

    /// Whether an edit has left a node about to start, at a point that lies before it.
    #[must_use]
    pub fn is_at_threshold(&self, node: u32) -> bool {
        self.is_innermost(node) && self.starting.binary_search(&node).is_ok()
    }

    /// Whether a node is running. That is when a point with regions is entered.
    #[must_use]
    pub fn is_running(&self, node: u32) -> bool {
        let next = self.innermost.get(self.innermost.partition_point(|&id| id < node));
        next.zip(self.tree.node(NodeId::new(node))).is_some_and(|(&id, node)| node.contains(NodeId::new(id)))
    }

    /// For each child of a node, whether it is running or about to start.
    pub(super) fn children(&self, node: u32) -> Vec<bool> {
        let children = self.tree.node(NodeId::new(node)).into_iter().flat_map(|node| node.children());
        children
            .map(|child| child.id().get())
            .map(|id| self.is_running(id) || self.starting.binary_search(&id).is_ok())
            .collect()
    }
}

/// The same as `Running`, in one pass.
pub(super) fn innermost(tree: &(impl Inspect + ?Sized)) -> Vec<u32> {
    let (description, mut ids) = (tree.description(), Vec::new());
    tree.resume_points(&mut |id| {
        ids.pop_if(|&mut last| {
            description.node(NodeId::new(last)).is_some_and(|last| last.contains(NodeId::new(id)))
        });
        ids.push(id);
    });
    ids
}

/// Reads a declared enum, which is saved as the name of its variant. Gives the place of that name.
///
/// # Errors
/// If it is not one of `names`.
pub fn variant<'de, D: Deserializer<'de>>(
    deserializer: D,
    names: &'static [&'static str],
) -> Result<usize, D::Error> {
    let name = String::deserialize(deserializer)?;
    names.iter().position(|known| *known == name).ok_or_else(|| D::Error::unknown_variant(&name, names))
}
