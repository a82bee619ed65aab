//! Filling an entered tree with a snapshot's values, each exactly once.

use super::engine::{Key, Restore, Saved, WalkerMut};
use super::error::Error;
use super::key::OwnedKey;
use super::progress::{Impossible, Recorded, STOPPING, check_count, restored_stop};
use super::refusal::Refusal;
use crate::NodeId;
use crate::engine::StopWords;
use crate::engine::controls::Progress;
use alloc::{collections::BTreeMap, format, string::String, string::ToString, vec::Vec};
use core::{fmt, marker::PhantomData};
use serde::Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, MapAccess, Visitor};

pub(super) struct Filler<'a, T> {
    tree: &'a mut T,
    saved: &'a Saved<'a>,
    refusal: &'a Refusal,
    /// The keys that the tree has, and whether each has been filled.
    filled: BTreeMap<OwnedKey, bool>,
    lingering: Vec<Lingering>,
}

/// A node that may have been stopping, which only its values say.
struct Lingering {
    node: u32,
    /// The name of its progress, which it has unless it was stopping.
    progress: Option<&'static str>,
    /// Whether it can have just these children running without being stopped.
    can_run: bool,
}

impl<'a, T: Restore> Filler<'a, T> {
    pub fn new(tree: &'a mut T, saved: &'a Saved<'a>, refusal: &'a Refusal) -> Result<Self, Error> {
        let mut survey = Survey { saved, keys: BTreeMap::new(), impossible: None, lingering: Vec::new() };
        tree.walk_mut(&mut survey);
        match survey.impossible {
            Some(node) => Err(impossible(saved, node)),
            None => Ok(Filler { tree, saved, refusal, filled: survey.keys, lingering: survey.lingering }),
        }
    }

    /// Checks that each value has been filled.
    fn finish(mut self) -> Result<(), Error> {
        for Lingering { node, progress, can_run } in core::mem::take(&mut self.lingering) {
            let key = |name| OwnedKey::new(Key::of(node, name));
            if self.filled.remove(&key(STOPPING)) != Some(true) {
                can_run.then_some(()).ok_or_else(|| impossible(self.saved, node))?;
            } else if let Some(key) = progress.map(key).filter(|key| self.filled.remove(key) == Some(true)) {
                return Err(self.error(&key, "is no value of a node that is stopping"));
            }
        }
        self.filled
            .iter()
            .find(|(_, filled)| !**filled)
            .map_or(Ok(()), |(key, _)| Err(self.error(key, "is missing")))
    }

    pub fn unset(&mut self, key: &OwnedKey) -> Result<(), Error> {
        self.fill(key, Unset)
    }

    fn fill(&mut self, key: &OwnedKey, source: impl Source) -> Result<(), Error> {
        let fault = match self.filled.get_mut(key).map(|filled| core::mem::replace(filled, true)) {
            None => Some("is no value of this tree, as it is running".into()),
            Some(true) => Some("is there twice".into()),
            Some(false) => {
                let mut slot = Slot { key: key.get(), saved: self.saved, source: Some(source), fault: None };
                self.tree.walk_mut(&mut slot);
                slot.source.map(|_| "was lost while restoring".into()).or(slot.fault)
            }
        };
        fault.map_or(Ok(()), |fault: String| Err(self.error(key, &fault)))
    }

    fn error(&self, key: &OwnedKey, fault: &str) -> Error {
        let text = key.get().to_string();
        match key.get().node.and_then(|id| self.saved.tree.node(NodeId::new(id))) {
            Some(node) => Error::damaged(format!("`{}` (of {}) {fault}", text.escape_debug(), node.title())),
            None => Error::damaged(format!("`{}` {fault}", text.escape_debug())),
        }
    }
}

impl<'de, T: Restore> DeserializeSeed<'de> for Filler<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, T: Restore> Visitor<'de> for Filler<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of a tree's values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<OwnedKey>()? {
            let source = Next(&mut map, PhantomData);
            self.fill(&key, source).map_err(|error| self.refusal.raise::<A::Error>(error))?;
        }
        let refusal = self.refusal;
        self.finish().map_err(|error| refusal.raise(error))
    }
}

fn impossible(saved: &Saved<'_>, node: u32) -> Error {
    let node = saved.tree.node(NodeId::new(node)).unwrap_or(saved.tree.root());
    Error::damaged(format!("node {node:?} cannot have just these children running"))
}

/// Lists a tree's keys, and gives its controls the words that follow from their running children.
struct Survey<'a> {
    saved: &'a Saved<'a>,
    keys: BTreeMap<OwnedKey, bool>,
    impossible: Option<u32>,
    lingering: Vec<Lingering>,
}

impl Survey<'_> {
    fn add(&mut self, key: Key<'_>) {
        self.keys.insert(OwnedKey::new(key), false);
    }
}

impl WalkerMut for Survey<'_> {
    fn wanted(&self) -> Option<Key<'_>> {
        None
    }

    fn seeded<T, D: for<'de> DeserializeSeed<'de, Value = T>>(
        &mut self,
        key: Key<'_>,
        _: bool,
        _: D,
        _: impl FnOnce(Option<T>),
    ) {
        self.add(key);
    }

    fn count(&mut self, key: Key<'_>, _: &mut u32) {
        self.add(key);
    }

    fn progress(&mut self, node: u32, control: Progress, words: &mut [u32]) {
        if let Some(name) = control.name() {
            self.add(Key::of(node, name));
        }
        if control.enter(words, &self.saved.children(node)).is_err() {
            self.impossible = Some(node);
        }
    }

    fn stop(&mut self, node: u32, stop: &mut StopWords, control: Option<(Progress, &mut [u32])>) {
        *stop = StopWords::default();
        let progress = control.as_ref().and_then(|(control, _)| control.name());
        progress.into_iter().chain([STOPPING]).for_each(|name| self.add(Key::of(node, name)));
        let can_run =
            control.is_none_or(|(control, words)| control.enter(words, &self.saved.children(node)).is_ok());
        self.lingering.push(Lingering { node, progress, can_run });
    }
}

/// Gives one saved value, once its type is known, or what is wrong with it.
trait Source {
    fn read<T>(self, seed: impl for<'any> DeserializeSeed<'any, Value = T>) -> Result<Option<T>, String>;
}

struct Unset;

impl Source for Unset {
    fn read<T>(self, _: impl for<'any> DeserializeSeed<'any, Value = T>) -> Result<Option<T>, String> {
        Ok(None)
    }
}

struct Next<'a, 'de, A>(&'a mut A, PhantomData<&'de ()>);

impl<'de, A: MapAccess<'de>> Source for Next<'_, 'de, A> {
    fn read<T>(self, seed: impl for<'any> DeserializeSeed<'any, Value = T>) -> Result<Option<T>, String> {
        self.0.next_value_seed(seed).map(Some).map_err(|error| format!("cannot be read: {error}"))
    }
}

/// Fills the value of one key.
struct Slot<'a, S> {
    key: Key<'a>,
    saved: &'a Saved<'a>,
    source: Option<S>,
    fault: Option<String>,
}

impl<S: Source> Slot<'_, S> {
    fn read<T: DeserializeOwned>(&mut self, key: Key<'_>) -> Option<T> {
        let mut saved = None;
        self.value_with(key, |value| saved = Some(value));
        saved
    }

    fn check(&mut self, result: Result<(), Impossible>) {
        if result.is_err() {
            self.fault = Some("is impossible for that node, with the children that it has running".into());
        }
    }
}

impl<S: Source> WalkerMut for Slot<'_, S> {
    fn wanted(&self) -> Option<Key<'_>> {
        Some(self.key)
    }

    fn seeded<T, D: for<'de> DeserializeSeed<'de, Value = T>>(
        &mut self,
        key: Key<'_>,
        is_optional: bool,
        seed: D,
        put: impl FnOnce(Option<T>),
    ) {
        let Some(source) = self.source.take_if(|_| key == self.key) else { return };
        match source.read(seed) {
            Ok(None) if !is_optional => self.fault = Some("is in `unset`, but always has a value".into()),
            Ok(value) => put(value),
            Err(fault) => self.fault = Some(fault),
        }
    }

    fn count(&mut self, key: Key<'_>, count: &mut u32) {
        if let Some((saved, node)) = self.read(key).zip(key.node) {
            *count = saved;
            self.check(check_count(key.name, saved, &self.saved.children(node)));
        }
    }

    fn progress(&mut self, node: u32, control: Progress, words: &mut [u32]) {
        let Some(key) = control.name().map(|name| Key::of(node, name)) else { return };
        let progress = match control {
            Progress::Parallel => self.read(key).map(Recorded::Successes),
            Progress::TryCatch => self.read(key).map(Recorded::CatchesHalt),
            Progress::Random => self.read(key).map(Recorded::Order),
            Progress::Finally => self.read(key).map(Recorded::BodyFailed),
            Progress::FallThrough => self.read(key).map(Recorded::Failed),
            Progress::ParallelWithSkips => self.read(key).map(Recorded::Finished),
            Progress::Race | Progress::Reactive | Progress::Utility | Progress::Pipeline => None,
        };
        if let Some(progress) = progress {
            self.check(progress.restore(words, &self.saved.children(node)));
        }
    }

    fn stop(&mut self, node: u32, stop: &mut StopWords, control: Option<(Progress, &mut [u32])>) {
        let saved = self.read(Key::of(node, STOPPING)).zip(self.saved.tree.node(NodeId::new(node)));
        match (saved, control) {
            (Some((saved, node)), control) => {
                control.into_iter().for_each(|(_, words)| words.fill(0));
                self.check(restored_stop(saved, node).map(|restored| *stop = restored.0));
            }
            (None, Some((control, words))) => self.progress(node, control, words),
            (None, None) => {}
        }
    }
}
