//! The agents of a running program.

use super::control::Census;
use super::lamp::Lamp;
use super::slot::{Slot, Subscription};
use crate::http::Secret;
use crate::lock;
use crate::view::{About, Feed, Listing, Point, Source};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Instant, SystemTime};

/// A search holds the lock for this many agents at a time, since the program needs it to add and drop one.
const BATCH: usize = 256;

pub(super) struct Roster {
    pub started: Instant,
    pub census: Arc<Census>,
    /// Set once the program allows control.
    pub secret: OnceLock<Secret>,
    about: About,
    agents: Mutex<Agents>,
}

#[derive(Default)]
struct Agents {
    slots: BTreeMap<u64, Arc<Slot>>,
    next_id: u64,
    next_lamp: Lamp,
}

impl Roster {
    pub fn new() -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        let title = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Roster {
            started: Instant::now(),
            census: Arc::default(),
            secret: OnceLock::new(),
            about: About { title, started: Some(SystemTime::now()), ending: None },
            agents: Mutex::default(),
        }
    }

    pub fn add(&self, name: String) -> Arc<Slot> {
        let Agents { slots, next_id, next_lamp } = &mut *lock(&self.agents);
        let slot = Arc::new(Slot::new(*next_id, name.into(), next_lamp.clone(), Arc::clone(&self.census)));
        (*next_id, *next_lamp) = (*next_id + 1, next_lamp.next());
        slots.insert(slot.id, Arc::clone(&slot));
        slot
    }

    pub fn remove(&self, slot: &Slot) {
        lock(&self.agents).slots.remove(&slot.id);
        slot.leave();
    }
}

impl Source for Roster {
    fn about(&self) -> &About {
        &self.about
    }

    fn agents(&self, _: Option<Point>, visit: &mut dyn FnMut(Listing<'_>)) {
        let (mut next, end) = (0, lock(&self.agents).next_id);
        while next < end {
            let batch: Vec<_> =
                lock(&self.agents).slots.range(next..).take(BATCH).map(|(_, slot)| slot.clone()).collect();
            next = batch.last().map_or(end, |last| last.id + 1);
            for slot in batch {
                let tree = slot.tree.get().map_or("", |tree| tree);
                visit(Listing { id: slot.id, name: &slot.name, tree, state: slot.state() });
            }
        }
    }

    fn follow(&self, agent: u64) -> Option<Box<dyn Feed>> {
        let slot = lock(&self.agents).slots.get(&agent)?.clone();
        Some(Box::new(Subscription::new(slot)))
    }

    fn refusals(&self) -> Vec<String> {
        bracetree_runtime::engine::refusals::current()
    }

    fn secret(&self) -> Option<&Secret> {
        self.secret.get()
    }
}
