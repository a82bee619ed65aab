//! The agents of a running program.

use super::slot::{Slot, Subscription};
use crate::lock;
use crate::view::{About, Feed, Listing, Source};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

/// A search holds the lock for this many agents at a time, since the program needs it to add and drop one.
const BATCH: usize = 256;

pub(super) struct Roster {
    pub started: Instant,
    about: About,
    next_id: AtomicU64,
    slots: Mutex<BTreeMap<u64, Arc<Slot>>>,
}

impl Roster {
    pub fn new() -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        let title = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Roster {
            started: Instant::now(),
            about: About { title, started: Some(SystemTime::now()), ending: None },
            next_id: AtomicU64::new(0),
            slots: Mutex::default(),
        }
    }

    pub fn add(&self, name: String) -> Arc<Slot> {
        let slot = Arc::new(Slot::new(self.next_id.fetch_add(1, Ordering::Relaxed), name.into()));
        lock(&self.slots).insert(slot.id, Arc::clone(&slot));
        slot
    }

    pub fn remove(&self, slot: &Slot) {
        lock(&self.slots).remove(&slot.id);
        slot.leave();
    }
}

impl Source for Roster {
    fn about(&self) -> &About {
        &self.about
    }

    fn agents(&self, visit: &mut dyn FnMut(Listing<'_>)) {
        let (mut next, end) = (0, self.next_id.load(Ordering::Relaxed));
        while next < end {
            let batch: Vec<_> =
                lock(&self.slots).range(next..).take(BATCH).map(|(_, slot)| slot.clone()).collect();
            next = batch.last().map_or(end, |last| last.id + 1);
            for slot in batch {
                let tree = slot.tree.get().map_or("", |tree| tree);
                visit(Listing { id: slot.id, name: &slot.name, tree, status: slot.status() });
            }
        }
    }

    fn follow(&self, agent: u64) -> Option<Box<dyn Feed>> {
        let slot = lock(&self.slots).get(&agent)?.clone();
        Some(Box::new(Subscription::new(slot)))
    }
}
