//! Takes each value of an old tree's snapshot to its place in the new tree, or passes over it.

use super::declared::{Boxed, Declared, Typed};
use super::engine::{Key, Restore};
use super::key::OwnedKey;
use super::registers::{STOPPING, read_stop, saved_stop};
use super::source::{ALWAYS_SET, Given, Next, Source, Unset};
use super::values::Filler;
use super::{Error, ErrorKind};
use crate::edit::engine::{Held, Matching, Position, Route};
use crate::engine::outline::{Mark, Trait};
use crate::engine::progress::{Recorded, is_place};
use crate::engine::{Phase, Plan, Stop, WHOLE};
use alloc::{borrow::Cow, collections::BTreeMap, format, string::String, string::ToString, vec, vec::Vec};
use core::{cell::Cell, fmt, marker::PhantomData};
use serde::Deserializer;
use serde::de::{DeserializeSeed, MapAccess, Visitor};

/// What the halts and the report still need of a snapshot.
#[derive(Default)]
pub(super) struct Salvage {
    /// The `state` and `memory` of the nodes that are halted by name.
    pub values: BTreeMap<usize, Boxed>,
    /// The nodes that were stopping.
    pub stops: Vec<(u32, Phase)>,
    /// The variables that held a variant which is gone.
    pub lost: Vec<usize>,
}

pub(super) struct Transfer<'a, T, E: ?Sized> {
    filler: Filler<'a, T>,
    matching: &'a Matching,
    from: &'a Position,
    route: &'a Route,
    is_seen: Vec<bool>,
    salvage: Salvage,
    env: PhantomData<fn(&E)>,
}

fn key_of(held: Held<'_>) -> OwnedKey {
    OwnedKey::new(Key { node: held.node, name: held.name() })
}

fn damaged(key: &OwnedKey, fault: &str) -> Error {
    Error::damaged(format!("`{}` {fault}", key.get().to_string().escape_debug()))
}

impl<'a, T: Restore + Declared<E>, E: ?Sized> Transfer<'a, T, E> {
    pub fn new(filler: Filler<'a, T>, matching: &'a Matching, from: &'a Position, route: &'a Route) -> Self {
        let is_seen = vec![false; matching.old.values().len()];
        Transfer { filler, matching, from, route, is_seen, salvage: Salvage::default(), env: PhantomData }
    }

    fn is_running(&self, node: u32) -> bool {
        self.route.running.binary_search(&node).is_ok()
    }

    /// Whether the old tree had a value where it was running.
    fn is_held(&self, held: Held<'_>) -> bool {
        let Some(node) = held.node.filter(|_| held.is(Mark::Run)) else { return true };
        match self.from.innermost.binary_search(&node) {
            Ok(_) => !self.matching.old.is(node, Trait::Threshold),
            Err(_) => self.is_running(node) && !held.is(Mark::Innermost),
        }
    }

    fn see(&mut self, key: &OwnedKey) -> Result<Held<'a>, Error> {
        let held =
            self.matching.old.value_named(key.get().node, key.get().name).filter(|&held| self.is_held(held));
        let held = held.ok_or_else(|| damaged(key, "is no value of the outline's tree, as it is running"))?;
        if core::mem::replace(&mut self.is_seen[held.index], true) {
            Err(damaged(key, "is there twice"))
        } else {
            Ok(held)
        }
    }

    /// A new tree's values are unset already, unless they have a first value.
    pub fn unset(&mut self, key: &OwnedKey) -> Result<(), Error> {
        if key.is_aside() {
            return self.filler.fill(key, Unset);
        }
        let held = self.see(key)?;
        let may_be_unset = held.is(Mark::Variable) || held.ty() == "Duration" && !held.is(Mark::Run);
        if may_be_unset { Ok(()) } else { Err(damaged(key, ALWAYS_SET)) }
    }

    fn value(&mut self, key: &OwnedKey, source: impl Source) -> Result<(), Error> {
        let (matching, old, fault) =
            (self.matching, &*self.matching.old, |fault: String| damaged(key, &fault));
        let node = key.get().node.filter(|&node| self.is_running(node));
        if key.is_aside() {
            return self.filler.fill(key, source);
        } else if let Some(node) =
            node.filter(|&node| key.get().name == STOPPING && old.is(node, Trait::Lingers))
        {
            let stop = read_stop(source.get().map_err(fault)?).filter(|stop| stop.from() <= node + 1);
            return self.stop(node, stop.ok_or_else(|| damaged(key, "is no stop of that node"))?);
        }
        let held = self.see(key)?;
        let is_orphan = node.is_some_and(|node| old.is(node, Trait::Told) && !self.route.spares(node))
            && ["state", "memory"].contains(&held.name());
        let heir = matching.heir(held).filter(|_| !is_orphan && self.route.carries(held));
        // What outlasts a run is always there, and most of it keeps its key.
        let new_key = |heir: Held<'_>| match (heir.node, heir.name()) == (held.node, held.name()) {
            true => Cow::Borrowed(key),
            false => Cow::Owned(key_of(heir)),
        };
        let heir = heir
            .map(|heir| (heir, new_key(heir)))
            .filter(|(_, key)| !held.is(Mark::Run) || self.filler.has(key));
        match (heir, held.node) {
            (heir, Some(node)) if held.is(Mark::Progress) => {
                let recorded = matching.recorded(node, read_recorded(held.name(), source).map_err(fault)?);
                heir.map_or(Ok(()), |(_, key)| self.progress(node, &key, recorded))
            }
            (Some((_, key)), Some(node)) if !held.is(Mark::Variable) && is_place(held.name()) => {
                self.filler.fill(&key, Given(matching.place(node, source.get().map_err(fault)?)))
            }
            (Some((heir, key)), _) if heir.variants().eq(held.variants()) => self.filler.fill(&key, source),
            (heir, _) if held.variants().next().is_some() => {
                match (source.get::<String>().map_err(fault)?, heir) {
                    (variant, _) if held.variants().all(|known| known != variant) => {
                        Err(damaged(key, "holds no variant of its enum"))
                    }
                    (variant, Some((heir, key))) if heir.variants().any(|known| known == variant) => {
                        self.filler.fill(&key, Given(variant))
                    }
                    (_, heir) => {
                        self.salvage.lost.extend(heir.map(|_| held.index));
                        Ok(())
                    }
                }
            }
            // A Rust type and a declared enum have the same name.
            (Some((_, key)), _) => self.filler.fill(&key, source),
            (None, _) => {
                let value = self.pass_over(key, held, source)?;
                self.salvage.values.extend(value.filter(|_| is_orphan).map(|value| (held.index, value)));
                Ok(())
            }
        }
    }

    fn pass_over(&self, key: &OwnedKey, held: Held<'_>, source: impl Source) -> Result<Option<Boxed>, Error> {
        let unknown = Cell::new(None);
        source.read(Typed::<T, E>::new(held.ty(), &unknown)).map(Option::flatten).map_err(|fault| {
            let Some(ty) = unknown.get() else { return damaged(key, &fault) };
            let owner = held.node.map(|node| format!(" (of {})", self.matching.old.name_of(node))).unwrap_or_default();
            let message = format!(
                "the snapshot's `{}`{owner} holds a `{ty}`, which is no longer known, and this format cannot skip a \
                 value without its type; keep a declaration that names the type, or save in a self-describing format \
                 such as JSON",
                key.get()
            );
            Error::new(ErrorKind::UnknownType, message)
        })
    }

    fn progress(&mut self, node: u32, key: &OwnedKey, recorded: Recorded) -> Result<(), Error> {
        match recorded {
            Recorded::CatchesHalt(flag) | Recorded::BodyFailed(flag) => self.filler.fill(key, Given(flag)),
            // A halt has no use for these, and some of the children may be missing.
            _ if self.route.only_halts(node) => Ok(()),
            Recorded::Successes(count) => self.filler.fill(key, Given(count)),
            Recorded::Order(list) | Recorded::Failed(list) | Recorded::Finished(list) => {
                self.filler.fill(key, Given(list))
            }
        }
    }

    /// A stop that cannot go on as it is becomes part of a halt of the whole tree.
    fn stop(&mut self, node: u32, stop: Stop) -> Result<(), Error> {
        self.salvage.stops.push((node, stop.phase()));
        let heir = self.matching.to_new(node).filter(|_| self.route.goes_on(node));
        let Some(key) =
            heir.map(|heir| OwnedKey::new(Key::of(heir, STOPPING))).filter(|key| self.filler.has(key))
        else {
            return Ok(());
        };
        let stop = match self.route.is_intact {
            true => self.matching.stop(stop),
            false => Stop::new(WHOLE, Plan::Open, stop.phase(), stop.has_failed()),
        };
        self.filler.fill(&key, Given(saved_stop(stop).to_vec()))
    }

    fn finish(mut self) -> Result<Salvage, Error> {
        let is_stopping = |node| self.salvage.stops.iter().any(|&(stopping, _)| Some(stopping) == node);
        let is_due =
            |&held: &Held<'_>| self.is_held(held) && !(held.is(Mark::Progress) && is_stopping(held.node));
        if let Some(missing) =
            self.matching.old.values().filter(|held| !self.is_seen[held.index]).find(is_due)
        {
            return Err(damaged(&key_of(missing), "is missing"));
        }
        if !self.route.stops_all {
            self.filler.check_stops()?;
        }
        Ok(self.salvage)
    }
}

fn read_recorded(name: &str, source: impl Source) -> Result<Recorded, String> {
    match name {
        "successes" => source.get().map(Recorded::Successes),
        "catches_halt" => source.get().map(Recorded::CatchesHalt),
        "body_failed" => source.get().map(Recorded::BodyFailed),
        "order" => source.get().map(Recorded::Order),
        "failed" => source.get().map(Recorded::Failed),
        "finished" => source.get().map(Recorded::Finished),
        _ => Err("is the progress of no node that this release knows".into()),
    }
}

impl<'de, T: Restore + Declared<E>, E: ?Sized> DeserializeSeed<'de> for Transfer<'_, T, E> {
    type Value = Salvage;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Salvage, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, T: Restore + Declared<E>, E: ?Sized> Visitor<'de> for Transfer<'_, T, E> {
    type Value = Salvage;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of a tree's values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Salvage, A::Error> {
        let refusal = self.filler.refusal;
        while let Some(key) = map.next_key::<OwnedKey>()? {
            self.value(&key, Next(&mut map, PhantomData))
                .map_err(|error| refusal.raise::<A::Error>(error))?;
        }
        self.finish().map_err(|error| refusal.raise(error))
    }
}
