//! Where an agent's thread meets its viewers' threads. Neither holds a lock while it waits for anything.

use super::lamp::Lamp;
use crate::format::outline::Outline;
use crate::lock;
use crate::view::{Feed, History};
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

/// How much may wait for one viewer. Past that, what waits is dropped in favour of what is new.
const INBOX_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Slot {
    pub id: u64,
    pub name: Box<str>,
    pub tree: OnceLock<Box<str>>,
    pub lamp: Lamp,
    gone: AtomicBool,
    inboxes: Mutex<Vec<Arc<Mutex<Inbox>>>>,
}

impl Slot {
    pub fn new(id: u64, name: Box<str>, lamp: Lamp) -> Self {
        Slot {
            id,
            name,
            lamp,
            tree: OnceLock::new(),
            gone: AtomicBool::new(false),
            inboxes: Mutex::default(),
        }
    }

    pub fn publish(&self, tree: &Arc<Outline>, tick: &[u8]) {
        for inbox in lock(&self.inboxes).iter() {
            lock(inbox).push(tree, tick);
        }
    }

    pub fn leave(&self) {
        self.gone.store(true, Ordering::Release);
    }
}

#[derive(Debug, Default)]
struct Inbox {
    bytes: Vec<u8>,
    /// Each tick's tree, and its end in `bytes`.
    ticks: Vec<(Arc<Outline>, usize)>,
    /// The memory of the trees that only the inbox keeps alive.
    old_trees: usize,
}

impl Inbox {
    fn push(&mut self, tree: &Arc<Outline>, tick: &[u8]) {
        if let Some((last, _)) = self.ticks.last().filter(|(last, _)| !Arc::ptr_eq(last, tree)) {
            self.old_trees += last.bytes();
        }
        if self.bytes.len() + size_of_val(&*self.ticks) + self.old_trees > INBOX_BYTES {
            self.clear();
        }
        self.bytes.extend_from_slice(tick);
        self.ticks.push((Arc::clone(tree), self.bytes.len()));
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.ticks.clear();
        self.old_trees = 0;
    }
}

/// Keeps an agent watched for as long as it lives.
pub(super) struct Subscription {
    slot: Arc<Slot>,
    inbox: Arc<Mutex<Inbox>>,
    /// Changes places with the inbox, so that the agent's thread seldom allocates.
    spare: Inbox,
}

impl Subscription {
    pub fn new(slot: Arc<Slot>) -> Self {
        let inbox = Arc::default();
        let mut inboxes = lock(&slot.inboxes);
        inboxes.push(Arc::clone(&inbox));
        slot.lamp.set_watched(true);
        drop(inboxes);
        Subscription { slot, inbox, spare: Inbox::default() }
    }
}

impl Feed for Subscription {
    fn pour(&mut self, history: &mut History) -> bool {
        let gone = self.slot.gone.load(Ordering::Acquire);
        mem::swap(&mut *lock(&self.inbox), &mut self.spare);
        let mut start = 0;
        for (tree, end) in &self.spare.ticks {
            history.push(tree, &self.spare.bytes[start..*end]);
            start = *end;
        }
        self.spare.clear();
        history.trim();
        !gone
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut inboxes = lock(&self.slot.inboxes);
        inboxes.retain(|inbox| !Arc::ptr_eq(inbox, &self.inbox));
        self.slot.lamp.set_watched(!inboxes.is_empty());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tree of one node, with no texts or variables.
    fn leaf() -> Arc<Outline> {
        Arc::new(Outline::read(&[[0; 17].as_slice(), &[1, 0, 1], &[0; 10]].concat()).unwrap())
    }

    /// A tick with no events.
    fn tick(number: u8) -> [u8; 4] {
        [0, number % 128, 0, 0]
    }

    #[test]
    fn a_viewer_that_takes_nothing_holds_little_and_loses_only_old_ticks() {
        let slot = Arc::new(Slot::default());
        let (stalled, tree) = (Subscription::new(Arc::clone(&slot)), leaf());
        for number in 0..500_000 {
            slot.publish(&tree, &tick(number as u8));
        }
        let inbox = lock(&stalled.inbox);
        assert!(inbox.bytes.capacity() + inbox.ticks.capacity() * 16 <= 2 * INBOX_BYTES);
        assert!(inbox.bytes.ends_with(&tick((499_999 % 256) as u8)));
    }

    #[test]
    fn a_history_is_bounded_whether_paused_or_not_and_however_often_the_tree_changes() {
        for (held, reloads) in [(false, false), (true, false), (false, true), (true, true)] {
            let slot = Arc::new(Slot::default());
            let (mut feed, mut history) = (Subscription::new(Arc::clone(&slot)), History::default());
            history.held = held;
            let mut trees = vec![leaf()];
            for round in 0..40_000 {
                trees.extend(reloads.then(leaf));
                slot.publish(&trees[trees.len() - 1], &tick(0));
                if round % 1000 == 999 {
                    feed.pour(&mut history);
                }
            }
            let kept = history.span().count();
            assert!((5000..=20_001).contains(&kept), "{kept}");
            assert!(trees.iter().filter(|tree| Arc::strong_count(tree) > 1).count() <= kept);
        }
    }
}
