//! Filling an entered tree with a snapshot's values, each exactly once.

use super::declared::Boxed;
use super::engine::{Key, Restore, Saved, WalkerMut};
use super::fragile::{CHECK, Check};
use super::key::{OwnedKey, SPARE};
use super::refusal::Refusal;
use super::registers::{STOPPING, check_count, restored_stop};
use super::source::{ALWAYS_SET, Next, Source};
use crate::engine::StopWords;
use crate::engine::controls::Progress;
use crate::engine::progress::{Impossible, Recorded};
use crate::snapshot_error::Error;
use crate::{Description, NodeId};
use alloc::{collections::BTreeMap, format, string::String, string::ToString, vec::Vec};
use core::{fmt, marker::PhantomData};
use serde::Deserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor};

pub(super) struct Filler<'a, T> {
    tree: &'a mut T,
    saved: &'a Saved<'a>,
    pub refusal: &'a Refusal,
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

    /// Checks that each node which is not stopping can have its children running.
    pub fn check_stops(&mut self) -> Result<(), Error> {
        for Lingering { node, progress, can_run } in core::mem::take(&mut self.lingering) {
            let key = |name| OwnedKey::new(Key::of(node, name));
            if self.filled.remove(&key(STOPPING)) != Some(true) {
                can_run.then_some(()).ok_or_else(|| impossible(self.saved, node))?;
            } else if let Some(key) = progress.map(key).filter(|key| self.filled.remove(key) == Some(true)) {
                return Err(self.error(&key, "is no value of a node that is stopping"));
            }
        }
        Ok(())
    }

    /// Checks that each value has been filled.
    fn finish(mut self) -> Result<(), Error> {
        self.check_stops()?;
        self.filled
            .iter()
            .find(|(key, filled)| !**filled && !key.is_aside())
            .map_or(Ok(()), |(key, _)| Err(self.error(key, "is missing")))
    }

    pub fn has(&self, key: &OwnedKey) -> bool {
        self.filled.contains_key(key)
    }

    pub fn fill(&mut self, key: &OwnedKey, source: impl Source) -> Result<(), Error> {
        if key.is_aside() && !self.has(key) {
            return self.take_aside(key, source);
        }
        self.fill_own(key, source)
    }

    /// Reads a check, or a spare field that the tree has as a variable again or not at all.
    fn take_aside(&mut self, key: &OwnedKey, source: impl Source) -> Result<(), Error> {
        let name = key.get().name;
        let own =
            OwnedKey::new(Key { name: name.trim_end_matches(CHECK).trim_end_matches(SPARE), ..key.get() });
        let fault = if name.ends_with(CHECK) {
            let fault =
                "held a `Some` of NaN, infinity, `None` or `()`, which this format has turned into `None`";
            source.get::<Check>().map_or_else(Some, |check| check.is_none().then(|| fault.into()))
        } else if self.has(&own) {
            return self.fill_own(&own, source);
        } else {
            let fault = "is a field that a hot edit had removed, and this format cannot skip it";
            source.read(PhantomData::<IgnoredAny>).err().map(|_| fault.into())
        };
        fault.map_or(Ok(()), |fault: String| Err(self.error(&own, &fault)))
    }

    fn fill_own(&mut self, key: &OwnedKey, source: impl Source) -> Result<(), Error> {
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

    fn seeded<T: 'static, D: for<'de> DeserializeSeed<'de, Value = T>>(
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

/// Gives a tree that has been filled another value for a key.
pub(super) fn put<T: Restore>(tree: &mut T, key: &OwnedKey, value: Boxed) {
    let saved = Saved { tree: Description::from_outline(&[], "", 0, 0), innermost: &[], starting: &[] };
    tree.walk_mut(&mut Slot { key: key.get(), saved: &saved, source: Some(value), fault: None });
}

/// Fills the value of one key.
struct Slot<'a, S> {
    key: Key<'a>,
    saved: &'a Saved<'a>,
    source: Option<S>,
    fault: Option<String>,
}

impl<S: Source> Slot<'_, S> {
    fn read<T: DeserializeOwned + 'static>(&mut self, key: Key<'_>) -> Option<T> {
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

    fn seeded<T: 'static, D: for<'de> DeserializeSeed<'de, Value = T>>(
        &mut self,
        key: Key<'_>,
        is_optional: bool,
        seed: D,
        put: impl FnOnce(Option<T>),
    ) {
        let Some(source) = self.source.take_if(|_| key == self.key) else { return };
        match source.read(seed) {
            Ok(None) if !is_optional => self.fault = Some(ALWAYS_SET.into()),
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
