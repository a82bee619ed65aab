//! The probe of a poll, which works out when the next tick is needed. It may err towards too soon, never too late.

use super::hints::{Cue, Habits, Hinted, Scope};
use super::probe::Probe;
use super::stop::{Order, Stop};
use crate::alarm::Alarm;
use crate::{Due, Status, Value, Wake};
use core::task::Waker;
use core::time::Duration;

/// How many deadlines can wait at once to see what is left running. Any more count whatever is.
const ROOM: usize = 3;
const NOBODY: u32 = u32::MAX;

/// A node that needs a tick if one in its scope is left running.
#[derive(Clone, Copy, Default)]
struct Reason {
    node: u32,
    scope: Scope,
}

/// Sets an alarm by what a tick does.
pub struct Sleeper<'a, H> {
    waker: &'a Waker,
    alarm: &'a Alarm,
    tables: H,
    base: u32,
    /// The last node to resume among those that restart.
    resumed: u32,
    last_writer: u32,
    claimed: u32,
    /// All that need the next frame, as one.
    stirring: Reason,
    timed: [(Reason, Duration); ROOM],
    count: usize,
}

impl<'a, H: Hinted> Sleeper<'a, H> {
    /// A probe for the tree with these tables.
    #[inline(always)]
    pub fn new(waker: &'a Waker, alarm: &'a Alarm, tables: H) -> Self {
        let (stirring, timed) = Default::default();
        Sleeper {
            waker,
            alarm,
            tables,
            base: 0,
            resumed: NOBODY,
            last_writer: NOBODY,
            claimed: 0,
            stirring,
            timed,
            count: 0,
        }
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
        let habits = || self.tables.hints().habits(node);
        match cue {
            Cue::Start if habits().has(Habits::STIRS) => self.stir(node),
            Cue::Success if habits().has(Habits::STIRS_AFTER_SUCCESS) => self.stir(node),
            Cue::End if (node..habits().end).contains(&self.resumed) => self.stir(node),
            Cue::Start | Cue::Success | Cue::End => {}
            Cue::Resume => self.resumed = node,
            Cue::Rest => match habits().awake {
                Some(awake) => self.alarm.ask(Due::Now, awake),
                None => self.ask_for(|scope| scope.contains(node)),
            },
            Cue::Yield => self.alarm.ask(Due::Now, node),
        }
        next
    }

    /// Notes that the next tick would do something new if it started this node again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stir(&mut self, node: u32) {
        let scope = self.tables.hints().habits(node).repeats;
        if !scope.is_empty() {
            self.stirring = Reason { node, scope: scope.hull(self.stirring.scope) };
        }
    }

    #[inline]
    fn add_deadline(&mut self, reason: Reason, deadline: Duration) {
        // A tick goes through the ids in order, so it has left a scope that ends before this node.
        while self
            .timed
            .get(self.count.wrapping_sub(1))
            .is_some_and(|(last, _)| last.scope.end <= reason.node)
        {
            self.count -= 1;
        }
        match self.timed.get_mut(self.count.wrapping_sub(1)) {
            Some((last, soonest)) if last.scope.end == reason.scope.end => {
                last.scope = last.scope.hull(reason.scope);
                if deadline < *soonest {
                    (last.node, *soonest) = (reason.node, deadline);
                }
            }
            _ if self.count >= ROOM => self.alarm.ask(Due::At(deadline), reason.node),
            _ => (self.timed[self.count], self.count) = ((reason, deadline), self.count + 1),
        }
    }

    /// Sets the alarm by the reasons whose scopes count.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ask_for(&self, counts: impl Fn(Scope) -> bool) {
        if counts(self.stirring.scope) {
            return self.alarm.ask(Due::Now, self.stirring.node);
        }
        for (reason, deadline) in
            self.timed.iter().take(self.count).filter(|(reason, _)| counts(reason.scope))
        {
            self.alarm.ask(Due::At(*deadline), reason.node);
        }
    }
}

impl<'a, H: Hinted> Probe for Sleeper<'a, H> {
    const LISTENS: bool = false;
    const SLEEPS: bool = true;
    type Wake = Wake<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note(&mut self, notes: u32) {
        // Once the next frame has been asked for, there is nothing left to find out.
        if notes == 0 || self.alarm.is_due_now() {
            return;
        }
        let mut row = self.tables.hints().first(notes);
        while row != 0 && !self.alarm.is_due_now() {
            row = self.follow(row);
        }
    }

    /// A node that is halted in the tick that starts it would be started and halted again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halted(&mut self, path: u32, _: u32) {
        if self.alarm.is_due_now() {
            return;
        }
        let hints = self.tables.hints();
        self.stir(self.whole(hints.cue(hints.first(path)).1));
    }

    /// A node that waits for a stop goes through its guards again, and its choice may be any child.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn obeyed(&mut self, path: u32, _: Stop, _: Order, status: Status) {
        if status.is_running() {
            self.note(path);
            self.ask_for(|scope| !scope.is_empty());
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
        let is_contested = habits.contests & self.claimed != 0 && self.last_writer != node;
        if habits.has(Habits::UNSETTLES) || is_contested {
            self.alarm.ask(Due::Now, node);
        }
        if habits.claims != 0 {
            (self.claimed, self.last_writer) = (self.claimed | habits.claims, node);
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
        let Some(deadline) = deadline.filter(|_| !self.alarm.is_due_now()) else { return };
        let node = self.whole(node);
        let habits = self.tables.hints().habits(node);
        if habits.has(Habits::WAITS) {
            self.alarm.ask(Due::At(deadline), node);
        } else if habits.has(Habits::LIMITS) {
            self.add_deadline(Reason { node, scope: Scope { start: node, end: habits.end } }, deadline);
        } else if !habits.repeats.is_empty() {
            self.add_deadline(Reason { node, scope: habits.repeats }, deadline);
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
