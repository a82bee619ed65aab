//! Where an agent's thread meets its viewers' threads. Neither holds a lock while it waits for anything.

use super::control::{Census, Control, Pace};
use super::lamp::Lamp;
use super::plain::Plain;
use crate::format::outline::Outline;
use crate::lock;
use crate::view::{Command, Feed, History, State, Vitals};
use bracetree_runtime::NodeId;
use std::collections::HashMap;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::task::Waker;
use std::time::Instant;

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
    pub desk: Mutex<Desk>,
}

/// What is shared only while the agent is watched, or asleep.
#[derive(Debug, Default)]
pub(super) struct Desk {
    pub control: Control,
    /// When the tick that it is inside began.
    pub ticking: Option<Instant>,
    /// That of the last poll which left it asleep.
    pub waker: Option<Waker>,
    /// Whether a page needs a tick that has not begun, so that one in progress must not end in sleep.
    pub is_wanted: bool,
    /// The variables that can be set, by the call that they belong to and their name.
    pub plain: HashMap<(Option<NodeId>, Box<str>), &'static Plain>,
}

impl Slot {
    pub fn new(id: u64, name: Box<str>, lamp: Lamp, census: Arc<Census>) -> Self {
        Slot {
            id,
            name,
            lamp,
            tree: OnceLock::new(),
            gone: AtomicBool::new(false),
            inboxes: Mutex::default(),
            desk: Mutex::new(Desk { control: Control::new(census), ..Desk::default() }),
        }
    }

    pub fn is_paused(&self) -> bool {
        self.lamp.is_watched() && lock(&self.desk).control.pace() == Pace::Paused
    }

    pub fn state(&self) -> State {
        match (self.is_paused(), self.lamp.is_asleep()) {
            (true, _) => State::Paused,
            (false, true) => State::Sleeping,
            (false, false) => State::of(self.lamp.status()),
        }
    }

    /// Asks for a tick, which an agent that sleeps might otherwise never have.
    fn rouse(&self) {
        let mut desk = lock(&self.desk);
        desk.is_wanted = true;
        let waker = desk.waker.take();
        drop(desk);
        waker.into_iter().for_each(Waker::wake);
    }

    pub fn publish(&self, tree: &Arc<Outline>, tick: &[u8]) {
        for inbox in lock(&self.inboxes).iter() {
            lock(inbox).push(tree, tick);
        }
    }

    pub fn leave(&self) {
        self.gone.store(true, Ordering::Release);
        let mut desk = lock(&self.desk);
        desk.control.set_pace(Pace::Free);
        (desk.ticking, desk.waker) = (None, None);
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
        slot.rouse();
        Subscription { slot, inbox, spare: Inbox::default() }
    }

    /// No other subscription has it while this one lives.
    fn page(&self) -> usize {
        Arc::as_ptr(&self.inbox).addr()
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

    fn vitals(&self) -> Vitals {
        let Desk { control, ticking, .. } = &*lock(&self.slot.desk);
        Vitals {
            seconds_in_tick: ticking.map_or(0, |since| since.elapsed().as_secs()),
            paused: control.pace() != Pace::Free,
            asleep: self.slot.lamp.is_asleep(),
            hit: control.hit,
            settings: control.settings.clone(),
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), String> {
        let mut desk = lock(&self.slot.desk);
        if self.slot.gone.load(Ordering::Acquire) {
            return Err("this agent is no longer in the program".to_owned());
        }
        let orders = desk.control.orders.entry(self.page()).or_default();
        match command {
            Command::Pause => desk.control.set_pace(Pace::Paused),
            Command::Continue => desk.control.set_pace(Pace::Free),
            Command::Step => desk.control.set_pace(Pace::Stepping),
            Command::Orders(new) => *orders = new,
            Command::Set(setting) => {
                let ty = desk.plain.get(&(setting.call, setting.name.as_str().into()));
                ty.ok_or_else(|| format!("the tree has no variable `{}` of a plain type", setting.name))?
                    .check(&setting.text)?;
                desk.control.settings.retain(|old| (old.call, &old.name) != (setting.call, &setting.name));
                desk.control.settings.push(setting);
            }
        }
        drop(desk);
        self.slot.rouse();
        Ok(())
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        lock(&self.slot.desk).control.forget(self.page());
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
