//! What recording and watching share: a tree whose ticks are captured when someone wants them.

use crate::format::capture::Capture;
use bracetree_runtime::engine::Lend;
use bracetree_runtime::{Description, Due, Inspect, Observer, Status, Tree, Variable};
use std::task::Waker;

/// Takes the ticks of one agent.
pub(crate) trait Tap {
    /// Begins a capture, if this tick or halt is wanted.
    fn begin(&mut self) -> Option<&mut Capture>;

    /// The same for a tick, which need not take place.
    #[inline]
    fn begin_tick(&mut self, _: &mut (impl Inspect + ?Sized)) -> Result<Option<&mut Capture>, Paused> {
        Ok(self.begin())
    }

    /// Follows every tick, and every halt, which has no status. `captured` is whether it was wanted.
    fn end(&mut self, tree: &mut (impl Inspect + ?Sized), status: Option<Status>, captured: bool);

    /// Follows the end of a poll that leaves the tree asleep. It may ask for the next one sooner.
    fn falls_asleep(&mut self, _: &Waker, due: Due) -> Due {
        due
    }
}

pub(crate) struct Paused;

pub(crate) struct Tapped<'a, P, T: ?Sized> {
    pub tap: &'a mut P,
    pub tree: &'a mut T,
}

impl<P: Tap, T: Inspect + ?Sized> Tapped<'_, P, T> {
    #[inline]
    fn ticking(&mut self, tick: impl FnOnce(&mut T, Option<&mut Capture>) -> Status) -> Status {
        let Ok(capture) = self.tap.begin_tick(self.tree) else { return Status::Running };
        let captured = capture.is_some();
        let status = tick(self.tree, capture);
        self.tap.end(self.tree, Some(status), captured);
        status
    }

    /// A paused agent is due on every frame, so that it needs nothing to wake it.
    #[inline]
    fn polling(
        &mut self,
        waker: &Waker,
        poll: impl FnOnce(&mut T, Option<&mut Capture>) -> (Status, Due),
    ) -> (Status, Due) {
        let mut due = Due::Now;
        let status = self.ticking(|tree, capture| {
            let polled = poll(tree, capture);
            due = polled.1;
            polled.0
        });
        self.after_poll(waker, (status, due))
    }

    #[inline]
    fn after_poll(&mut self, waker: &Waker, (status, due): (Status, Due)) -> (Status, Due) {
        (status, if status.is_running() && due != Due::Now { self.tap.falls_asleep(waker, due) } else { due })
    }

    /// Most calls change nothing, and are then no step of the history.
    #[inline]
    pub fn changing<R>(&mut self, change: impl FnOnce(&mut T, &mut dyn Observer) -> R) -> R {
        let mut capture = self.tap.begin();
        let outcome = change(self.tree, &mut capture);
        if capture.is_some_and(|capture| capture.has_events()) {
            self.tap.end(self.tree, None, true);
        }
        outcome
    }

    fn halting<R>(&mut self, halt: impl FnOnce(&mut T, Option<&mut Capture>) -> R) -> R {
        let capture = self.tap.begin();
        let captured = capture.is_some();
        let outcome = halt(self.tree, capture);
        self.tap.end(self.tree, None, captured);
        outcome
    }
}

impl<E: ?Sized, P: Tap, T: Tree<E> + ?Sized> Tree<E> for Tapped<'_, P, T> {
    #[inline]
    fn tick(&mut self, env: &mut E) -> Status {
        self.ticking(|tree, capture| match capture {
            Some(capture) => tree.tick_with(env, capture),
            None => tree.tick(env),
        })
    }

    fn tick_with(&mut self, env: &mut E, observer: &mut dyn Observer) -> Status {
        self.ticking(|tree, capture| tree.tick_with(env, &mut (capture, observer)))
    }

    fn halt(&mut self, env: &mut E) {
        self.halting(|tree, capture| match capture {
            Some(capture) => tree.halt_with(env, capture),
            None => tree.halt(env),
        });
    }

    fn halt_with(&mut self, env: &mut E, observer: &mut dyn Observer) {
        self.halting(|tree, capture| tree.halt_with(env, &mut (capture, observer)));
    }

    fn stop(&mut self, env: &mut E) -> Status {
        self.halting(|tree, capture| match capture {
            Some(capture) => tree.stop_with(env, capture),
            None => tree.stop(env),
        })
    }

    fn stop_with(&mut self, env: &mut E, observer: &mut dyn Observer) -> Status {
        self.halting(|tree, capture| tree.stop_with(env, &mut (capture, observer)))
    }

    #[inline]
    fn poll(&mut self, env: &mut E, waker: &Waker) -> (Status, Due) {
        self.polling(waker, |tree, capture| match capture {
            Some(capture) => tree.poll_with(env, waker, capture),
            None => tree.poll(env, waker),
        })
    }

    fn poll_with(&mut self, env: &mut E, waker: &Waker, observer: &mut dyn Observer) -> (Status, Due) {
        self.polling(waker, |tree, capture| tree.poll_with(env, waker, &mut (capture, observer)))
    }

    fn poll_stop(&mut self, env: &mut E, waker: &Waker) -> (Status, Due) {
        let polled = self.halting(|tree, capture| match capture {
            Some(capture) => tree.poll_stop_with(env, waker, capture),
            None => tree.poll_stop(env, waker),
        });
        self.after_poll(waker, polled)
    }

    fn poll_stop_with(&mut self, env: &mut E, waker: &Waker, observer: &mut dyn Observer) -> (Status, Due) {
        let polled = self.halting(|tree, capture| tree.poll_stop_with(env, waker, &mut (capture, observer)));
        self.after_poll(waker, polled)
    }

    fn reset(&mut self, env: &mut E) {
        self.halting(|tree, capture| {
            if let Some(capture) = capture {
                tree.halt_with(env, capture);
            }
            tree.reset(env);
        });
    }
}

impl<P, T: Inspect + ?Sized> Inspect for Tapped<'_, P, T> {
    fn description(&self) -> Description<'_> {
        self.tree.description()
    }

    fn variables(&self, visit: &mut dyn FnMut(Variable<'_>)) {
        self.tree.variables(visit);
    }

    fn resume_points(&self, visit: &mut dyn FnMut(u32)) {
        self.tree.resume_points(visit);
    }

    fn outline_text(&self) -> &str {
        self.tree.outline_text()
    }

    fn lend_plain(&mut self, visit: &mut Lend<'_>) {
        self.tree.lend_plain(visit);
    }
}
