//! What pages have told one agent to do. It takes effect between ticks, so a paused agent holds no thread.

use crate::format::outline::Outline;
use crate::format::tick::Body;
use crate::view::{Orders, Setting, Trigger};
use bracetree_runtime::NodeId;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Pace {
    #[default]
    Free,
    Paused,
    /// It pauses after its next tick.
    Stepping,
}

/// How many of a program's agents are paused, and how many are stepping.
#[derive(Debug, Default)]
pub(super) struct Census {
    paused: AtomicUsize,
    stepping: AtomicUsize,
}

impl Census {
    /// A step needs the world to move, even if another agent is paused.
    pub fn holds_world(&self) -> bool {
        self.paused.load(Ordering::Relaxed) > 0 && self.stepping.load(Ordering::Relaxed) == 0
    }

    fn count_of(&self, pace: Pace) -> Option<&AtomicUsize> {
        match pace {
            Pace::Free => None,
            Pace::Paused => Some(&self.paused),
            Pace::Stepping => Some(&self.stepping),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Control {
    census: Arc<Census>,
    pace: Pace,
    /// The breakpoint that paused it.
    pub hit: Option<(NodeId, Trigger)>,
    /// Those of each page that has given any command.
    pub orders: BTreeMap<usize, Orders>,
    pub settings: Vec<Setting>,
}

impl Control {
    pub fn new(census: Arc<Census>) -> Self {
        Control { census, ..Control::default() }
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn set_pace(&mut self, pace: Pace) {
        if let Some(count) = self.census.count_of(pace) {
            count.fetch_add(1, Ordering::Relaxed);
        }
        if let Some(count) = self.census.count_of(self.pace) {
            count.fetch_sub(1, Ordering::Relaxed);
        }
        (self.pace, self.hit) = (pace, None);
    }

    /// Nobody could release an agent whose pages have all gone, so it goes on by itself.
    pub fn forget(&mut self, page: usize) {
        self.orders.remove(&page);
        if self.orders.is_empty() {
            self.set_pace(Pace::Free);
            self.settings.clear();
        }
    }

    /// Pauses after a step, or after a tick or halt that met a breakpoint.
    pub fn after(&mut self, tick: Body, tree: Option<&Outline>) {
        let mut hit = None;
        if let Some(tree) = tree {
            for orders in self.orders_for(tree.description().fingerprint()) {
                tick.events(tree, |event| {
                    let met = Trigger::of(event).map(|trigger| (event.node(), trigger));
                    hit = hit.or(met.filter(|met| orders.breakpoints.binary_search(met).is_ok()));
                });
            }
        }
        if hit.is_some() || (self.pace == Pace::Stepping && tick.status.is_some()) {
            self.set_pace(Pace::Paused);
            self.hit = hit;
        }
    }

    pub fn orders_for(&self, fingerprint: u64) -> impl Iterator<Item = &Orders> {
        self.orders.values().filter(move |orders| orders.fingerprint == fingerprint)
    }
}
