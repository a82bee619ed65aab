//! The live view's side of a tick.

use super::Live;
use super::control::Pace;
use super::lamp::Lamp;
use super::plain::Plain;
use super::slot::Slot;
use crate::format::capture::{Capture, TreeKey};
use crate::format::outline::{self, Outline};
use crate::format::tick::Body;
use crate::lock;
use crate::tap::{Paused, Tap, Tapped};
use bracetree_runtime::{Due, Inspect, NodeId, Observer, Status, Tree};
use std::collections::HashMap;
use std::mem;
use std::sync::Arc;
use std::task::Waker;
use std::time::Instant;

/// One agent's way into the live view. It is kept beside the agent's tree, and ticks it.
///
/// While no browser shows the agent, its ticks are not observed.
#[derive(Debug)]
pub struct LiveAgent {
    lamp: Lamp,
    ticks: u64,
    /// Whether [`Listed::publish`] has nothing to do for a tick that is not watched.
    settled: bool,
    listed: Box<Listed>,
}

/// What the usual tick does not touch.
#[derive(Debug)]
struct Listed {
    live: Live,
    slot: Arc<Slot>,
    watched: Option<Box<Watched>>,
}

/// What only an agent that is being shown needs.
#[derive(Debug)]
struct Watched {
    capture: Capture,
    /// The last tree. It has no outline if it is past the limits of one.
    tree: Option<(TreeKey, Option<Arc<Outline>>)>,
}

impl LiveAgent {
    pub(super) fn new(live: Live, slot: Arc<Slot>) -> Self {
        LiveAgent {
            lamp: slot.lamp.clone(),
            ticks: 0,
            settled: false,
            listed: Box::new(Listed { live, slot, watched: None }),
        }
    }

    /// Ticks a tree, and shows the tick to whoever watches. While the agent [is paused](Self::is_paused) this
    /// gives `Running` at once.
    #[inline]
    pub fn tick<E: ?Sized>(&mut self, tree: &mut (impl Tree<E> + ?Sized), env: &mut E) -> Status {
        self.on(tree).tick(env)
    }

    /// Halts a tree, and shows the halt to whoever watches.
    pub fn halt<E: ?Sized>(&mut self, tree: &mut (impl Tree<E> + ?Sized), env: &mut E) {
        self.on(tree).halt(env);
    }

    /// Gives a tree a step of its [stop](Tree::stop), and shows that to whoever watches.
    pub fn stop<E: ?Sized>(&mut self, tree: &mut (impl Tree<E> + ?Sized), env: &mut E) -> Status {
        self.on(tree).stop(env)
    }

    /// [Polls](Tree::poll) a tree, and shows what keeps it awake. A page that picks the agent, or gives it a
    /// command, wakes `waker`.
    #[inline]
    pub fn poll<E: ?Sized>(
        &mut self,
        tree: &mut (impl Tree<E> + ?Sized),
        env: &mut E,
        waker: &Waker,
    ) -> (Status, Due) {
        self.on(tree).poll(env, waker)
    }

    /// The same for a [stop](Tree::poll_stop).
    pub fn poll_stop<E: ?Sized>(
        &mut self,
        tree: &mut (impl Tree<E> + ?Sized),
        env: &mut E,
        waker: &Waker,
    ) -> (Status, Due) {
        self.on(tree).poll_stop(env, waker)
    }

    /// Lends a tree and an observer to a call of `update_with` or `reload_with`, and shows what that halts.
    #[inline]
    pub fn change<T: Inspect + ?Sized, R>(
        &mut self,
        tree: &mut T,
        change: impl FnOnce(&mut T, &mut dyn Observer) -> R,
    ) -> R {
        Tapped { tap: self, tree }.changing(change)
    }

    /// The tree, with all that is done to it shown: for an observer of your own, or to record it as well.
    #[inline]
    pub fn on<'a, E: ?Sized, T: Tree<E> + ?Sized>(
        &'a mut self,
        tree: &'a mut T,
    ) -> impl Tree<E> + use<'a, E, T> {
        Tapped { tap: self, tree }
    }

    /// Whether a browser shows this agent now, so that a game can mark it on its own screen.
    #[inline]
    #[must_use]
    pub fn is_watched(&self) -> bool {
        self.lamp.is_watched()
    }

    /// Whether a page has paused this agent, which needs [`Live::allow_control`]. Its ticks are then skipped, and
    /// its halts and stops are not.
    #[inline]
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.is_watched() && self.listed.slot.is_paused()
    }
}

impl Listed {
    #[cold]
    fn capture(&mut self, number: u64) -> &mut Capture {
        let new = || Box::new(Watched { capture: Capture::new(true), tree: None });
        let capture = &mut self.watched.get_or_insert_with(new).capture;
        capture.begin(number, self.live.0.roster.started.elapsed());
        capture.forced.1.clear();
        capture
    }

    /// Does what the pages have asked for before a tick.
    #[cold]
    fn admit(&mut self, number: u64, tree: &mut (impl Inspect + ?Sized)) -> Result<&mut Capture, Paused> {
        let fingerprint = tree.description().fingerprint();
        let mut desk = lock(&self.slot.desk);
        if desk.control.pace() == Pace::Paused {
            return Err(Paused);
        }
        (desk.ticking, desk.is_wanted) = (Some(Instant::now()), false);
        let settings = mem::take(&mut desk.control.settings);
        let forced =
            desk.control.orders_for(fingerprint).flat_map(|orders| &orders.forced).copied().collect();
        drop(desk);
        if !settings.is_empty() {
            tree.lend_plain(&mut |call, name, variable| {
                let setting = settings
                    .iter()
                    .find(|setting| (setting.call.map(NodeId::get), &*setting.name) == (call, name));
                if let (Some(setting), Some(plain)) = (setting, Plain::of(variable)) {
                    plain.assign(&setting.text, variable);
                }
            });
        }
        let capture = self.capture(number);
        capture.forced = (fingerprint, forced);
        Ok(capture)
    }

    #[cold]
    fn publish(&mut self, tree: &mut (impl Inspect + ?Sized), status: Option<Status>, captured: bool) {
        self.slot.tree.get_or_init(|| tree.description().name().into());
        if !captured {
            self.watched = None;
        }
        let Some(watched) = &mut self.watched else { return };
        let key = watched.capture.end(tree, status);
        if let (Some((old, halt)), Some((last, Some(outline)))) = (watched.capture.reloaded(), &watched.tree)
            && old == *last
        {
            self.slot.publish(outline, halt);
        }
        watched.tree.take_if(|(last, _)| *last != key);
        let (_, outline) =
            watched.tree.get_or_insert_with(|| (key, outline_of(tree, &self.slot).map(Arc::new)));
        if let Some(outline) = outline.as_ref().filter(|_| !watched.capture.is_only_a_reload()) {
            self.slot.publish(outline, watched.capture.bytes());
        }
        let mut desk = lock(&self.slot.desk);
        desk.ticking = None;
        desk.control.after(Body::of_checked(watched.capture.bytes()), outline.as_deref());
    }
}

/// Also tells the pages' side which variables it may set.
fn outline_of(tree: &mut (impl Inspect + ?Sized), slot: &Slot) -> Option<Outline> {
    let (mut bytes, mut plain) = (Vec::new(), HashMap::new());
    outline::put(&mut bytes, tree, true);
    let mut outline = Outline::read(&bytes).ok()?;
    tree.lend_plain(&mut |call, name, variable| {
        plain.extend(Plain::of(variable).map(|ty| ((call.map(NodeId::new), name.into()), ty)));
    });
    outline.plain_types = outline.variables.iter().map(|variable| Some(plain.get(variable)?.name)).collect();
    lock(&slot.desk).plain = plain;
    Some(outline)
}

impl Tap for LiveAgent {
    #[inline]
    fn begin(&mut self) -> Option<&mut Capture> {
        self.lamp.is_watched().then(|| self.listed.capture(self.ticks))
    }

    #[inline]
    fn begin_tick(&mut self, tree: &mut (impl Inspect + ?Sized)) -> Result<Option<&mut Capture>, Paused> {
        self.lamp.is_watched().then(|| self.listed.admit(self.ticks, tree)).transpose()
    }

    #[inline]
    fn end(&mut self, tree: &mut (impl Inspect + ?Sized), status: Option<Status>, captured: bool) {
        if captured || !self.settled {
            self.listed.publish(tree, status, captured);
            self.settled = !captured;
        }
        self.ticks += u64::from(status.is_some());
        self.lamp.set_status(status);
    }

    fn falls_asleep(&mut self, waker: &Waker, due: Due) -> Due {
        let mut desk = lock(&self.listed.slot.desk);
        if mem::take(&mut desk.is_wanted) {
            return Due::Now;
        }
        desk.waker.get_or_insert_with(|| waker.clone()).clone_from(waker);
        self.lamp.set_asleep();
        due
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        self.live.0.roster.remove(&self.slot);
    }
}
