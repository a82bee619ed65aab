//! The probe of a poll, which works out when the next tick is needed. It may err towards too soon, never too late.

use super::hints::{Cue, Habits, Hinted, Scope};
use super::probe::Probe;
use super::stop::{Order, Stop};
use crate::alarm::Alarm;
use crate::{Due, Status, Value, Wake};
use core::task::Waker;
use core::time::Duration;

/// How many reasons can wait at once to see what is left running. Any more count whatever is.
const ROOM: usize = 6;

/// A reason to tick, which counts if a node in its scope is left running.
#[derive(Clone, Copy)]
struct Reason {
    node: u32,
    scope: Scope,
    /// It is void if a node from `node` up to this id is left running.
    void_until: u32,
    due: Due,
}

/// Sets an alarm by what a tick does.
pub struct Sleeper<'a, H> {
    waker: &'a Waker,
    alarm: &'a Alarm,
    tables: H,
    base: u32,
    last_writer: Option<u32>,
    claimed: u32,
    count: usize,
    reasons: Option<[Reason; ROOM]>,
}

impl<'a, H: Hinted> Sleeper<'a, H> {
    /// A probe for the tree with these tables.
    #[inline(always)]
    pub fn new(waker: &'a Waker, alarm: &'a Alarm, tables: H) -> Self {
        Sleeper { waker, alarm, tables, base: 0, last_writer: None, claimed: 0, count: 0, reasons: None }
    }

    #[inline(always)]
    fn whole(&self, node: u32) -> u32 {
        if H::SHARES { self.base + node } else { node }
    }

    /// Follows the cue in a row, and gives the row of the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(&mut self, row: u32) -> u32 {
        let (cue, node, next) = self.tables.hints().cue(row);
        let node = self.whole(node);
        let habits = self.tables.hints().habits(node);
        let now = |void_until| Reason { node, scope: habits.repeats, void_until, due: Due::Now };
        match cue {
            Cue::Start if habits.has(Habits::STIRS) => self.add(now(0)),
            Cue::Success if habits.has(Habits::STIRS_AFTER_SUCCESS) => self.add(now(0)),
            Cue::Resume if habits.has(Habits::RESTARTS) => self.add(now(habits.end)),
            Cue::Start | Cue::Success | Cue::Resume => {}
            Cue::Rest => match habits.awake {
                Some(awake) => self.alarm.ask(Due::Now, awake),
                None if self.count > 0 => self.rest(node),
                None => {}
            },
            Cue::Yield => self.alarm.ask(Due::Now, node),
        }
        next
    }

    #[inline]
    fn add(&mut self, reason: Reason) {
        let reasons = self.reasons.get_or_insert([reason; ROOM]);
        // A tick goes through the ids in order, so it has left a scope that ends before this node.
        self.count = reasons[..self.count]
            .iter()
            .rposition(|last| last.scope.end > reason.node)
            .map_or(0, |last| last + 1);
        match reasons[..self.count].last_mut() {
            Some(last) if last.scope == reason.scope && last.void_until == 0 && reason.void_until == 0 => {
                if reason.due < last.due {
                    *last = reason;
                }
            }
            _ if self.count == ROOM => self.alarm.ask(reason.due, reason.node),
            _ => (reasons[self.count], self.count) = (reason, self.count + 1),
        }
    }

    #[inline]
    fn rest(&mut self, running: u32) {
        for reason in self.reasons.iter_mut().flat_map(|reasons| &mut reasons[..self.count]) {
            if (reason.node..reason.void_until).contains(&running) {
                (reason.scope, reason.due) = (Scope::default(), Due::Woken);
            } else if (reason.scope.start..reason.scope.end).contains(&running) {
                self.alarm.ask(reason.due, reason.node);
            }
        }
    }
}

impl<'a, H: Hinted> Probe for Sleeper<'a, H> {
    const LISTENS: bool = false;
    const SLEEPS: bool = true;
    type Wake = Wake<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note(&mut self, notes: u32) {
        let mut row = self.tables.hints().first(notes);
        while row != 0 {
            row = self.follow(row);
        }
    }

    /// A node that is halted in the tick that starts it would be started and halted again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halted(&mut self, path: u32, _: u32) {
        let hints = self.tables.hints();
        let node = self.whole(hints.cue(hints.first(path)).1);
        let scope = hints.habits(node).repeats;
        if scope.end != 0 {
            self.add(Reason { node, scope, void_until: 0, due: Due::Now });
        }
    }

    /// A node that waits for a stop goes through its guards again, and its choice may be any child.
    #[inline]
    fn obeyed(&mut self, path: u32, _: Stop, _: Order, status: Status) {
        if status.is_running() {
            self.note(path);
            for reason in self.reasons.iter().flat_map(|reasons| &reasons[..self.count]) {
                self.alarm.ask(reason.due, reason.node);
            }
        } else {
            self.halted(path, 0);
        }
    }

    #[inline(always)]
    fn wrote(&mut self, node: u32, _: &str, _: Value<'_>) {
        self.changed(node);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn changed(&mut self, node: u32) {
        let node = self.whole(node);
        let habits = self.tables.hints().habits(node);
        let is_contested = habits.contests & self.claimed != 0 && self.last_writer != Some(node);
        if habits.has(Habits::UNSETTLES) || is_contested {
            self.alarm.ask(Due::Now, node);
        }
        if habits.claims != 0 {
            (self.claimed, self.last_writer) = (self.claimed | habits.claims, Some(node));
        }
    }

    #[inline(always)]
    fn enter(&mut self, call: u32) {
        self.base += call + 1;
    }

    #[inline(always)]
    fn leave(&mut self, call: u32) {
        self.base -= call + 1;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn timer(&mut self, node: u32, deadline: Option<Duration>) {
        let Some(deadline) = deadline else { return };
        let (node, due) = (self.whole(node), if deadline.is_zero() { Due::Now } else { Due::At(deadline) });
        let habits = self.tables.hints().habits(node);
        if habits.has(Habits::WAITS) {
            self.alarm.ask(due, node);
        } else if habits.has(Habits::LIMITS) {
            self.add(Reason { node, scope: Scope { start: node, end: habits.end }, void_until: 0, due });
        } else if habits.repeats.end != 0 {
            self.add(Reason { node, scope: habits.repeats, void_until: 0, due });
        }
    }

    #[inline(always)]
    fn wake(&self, node: u32) -> Wake<'a> {
        Wake::new(self.waker, self.alarm, self.whole(node))
    }
}

/// What a poll gives, once its tick has given `status`. A tree that has ended starts again on its next tick.
#[inline(always)]
pub fn polled(status: Status, due: Due) -> (Status, Due) {
    (status, if status.is_running() { due } else { Due::Now })
}

/// The same for a stop. A quiet tree needs no other.
#[inline(always)]
pub fn polled_stop(status: Status, due: Due) -> (Status, Due) {
    (status, if status.is_running() { due } else { Due::Woken })
}
