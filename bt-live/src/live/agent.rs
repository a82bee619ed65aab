//! The live view's side of a tick.

use super::Live;
use super::lamp::Lamp;
use super::slot::Slot;
use crate::format::capture::{Capture, TreeKey};
use crate::format::outline::{self, Outline};
use crate::tap::{Tap, Tapped};
use bracetree_runtime::{Inspect, Status, Tree};
use std::sync::Arc;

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

    /// Ticks a tree, and shows the tick to whoever watches.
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
}

impl Listed {
    #[cold]
    fn capture(&mut self, number: u64) -> &mut Capture {
        let new = || Box::new(Watched { capture: Capture::new(true), tree: None });
        let capture = &mut self.watched.get_or_insert_with(new).capture;
        capture.begin(number, self.live.0.roster.started.elapsed());
        capture
    }

    #[cold]
    fn publish(&mut self, tree: &(impl Inspect + ?Sized), status: Option<Status>, captured: bool) {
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
        let (_, outline) = watched.tree.get_or_insert_with(|| {
            let mut bytes = Vec::new();
            outline::put(&mut bytes, tree, true);
            (key, Outline::read(&bytes).ok().map(Arc::new))
        });
        if let Some(outline) = outline {
            self.slot.publish(outline, watched.capture.bytes());
        }
    }
}

impl Tap for LiveAgent {
    #[inline]
    fn begin(&mut self) -> Option<&mut Capture> {
        self.lamp.is_watched().then(|| self.listed.capture(self.ticks))
    }

    #[inline]
    fn end(&mut self, tree: &(impl Inspect + ?Sized), status: Option<Status>, captured: bool) {
        if captured || !self.settled {
            self.listed.publish(tree, status, captured);
            self.settled = !captured;
        }
        self.ticks += u64::from(status.is_some());
        self.lamp.set_status(status);
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        self.live.0.roster.remove(&self.slot);
    }
}
