//! All that an agent shares with the server while nobody watches it.
//!
//! It is two bytes, and those of agents that were added together lie side by side. With a place of its
//! own on the heap, each agent of a large crowd would miss the cache on every tick.

use bracetree_runtime::Status;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

const LAMPS: usize = 64;
/// In place of a status, which is stored as one more than its number.
const ASLEEP: u8 = u8::MAX;

#[derive(Debug)]
struct Panel {
    watched: [AtomicBool; LAMPS],
    statuses: [AtomicU8; LAMPS],
}

#[derive(Clone, Debug)]
pub(super) struct Lamp {
    panel: Arc<Panel>,
    place: u8,
}

impl Default for Lamp {
    fn default() -> Self {
        let panel = Panel {
            watched: [const { AtomicBool::new(false) }; LAMPS],
            statuses: [const { AtomicU8::new(0) }; LAMPS],
        };
        Lamp { panel: Arc::new(panel), place: 0 }
    }
}

impl Lamp {
    /// The lamp for the agent that is added after this one's.
    pub fn next(&self) -> Lamp {
        if self.place() + 1 < LAMPS {
            Lamp { place: self.place + 1, ..self.clone() }
        } else {
            Lamp::default()
        }
    }

    #[inline]
    pub fn is_watched(&self) -> bool {
        self.panel.watched[self.place()].load(Ordering::Relaxed)
    }

    pub fn set_watched(&self, watched: bool) {
        self.panel.watched[self.place()].store(watched, Ordering::Relaxed);
    }

    pub fn status(&self) -> Option<Status> {
        let stored = self.panel.statuses[self.place()].load(Ordering::Relaxed);
        [Status::Success, Status::Failure, Status::Running]
            .into_iter()
            .find(|&status| status as u8 + 1 == stored)
    }

    #[inline]
    pub fn set_status(&self, status: Option<Status>) {
        self.panel.statuses[self.place()]
            .store(status.map_or(0, |status| status as u8 + 1), Ordering::Relaxed);
    }

    pub fn is_asleep(&self) -> bool {
        self.panel.statuses[self.place()].load(Ordering::Relaxed) == ASLEEP
    }

    /// It lasts until the next status.
    pub fn set_asleep(&self) {
        self.panel.statuses[self.place()].store(ASLEEP, Ordering::Relaxed);
    }

    #[inline]
    fn place(&self) -> usize {
        usize::from(self.place) % LAMPS
    }
}
