//! What each agent waits for, and who may be due.

use super::calendar::Calendar;
use crate::Due;
use alloc::vec::Vec;
use core::mem;
use core::time::Duration;

/// Deadlines are listed by stretches of about 4 ms, so that listing one costs the same however many there are.
const STRETCH_BITS: u32 = 22;
/// Tidying looks at every stretch, so a small crowd must not do it often.
const SPARE_ENTRIES: usize = 1024;
/// How many agents ahead memory is asked for. Due agents lie far apart, so each would otherwise be waited for.
const AHEAD: usize = 16;

/// A deadline in nanoseconds, or one of the constants. Its sign says that the agent is due whatever the time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wait(i64);

impl Wait {
    const ABSENT: Wait = Wait(i64::MAX);
    const UNTIMED: Wait = Wait(i64::MAX - 1);

    /// A time past 292 years counts as that.
    #[inline]
    fn until(deadline: Duration) -> Wait {
        Wait(deadline.as_nanos().min(Wait::UNTIMED.0 as u128 - 1) as i64)
    }

    #[inline]
    fn called(self) -> Wait {
        Wait(self.0 | i64::MIN)
    }

    #[inline]
    fn uncalled(self) -> Wait {
        Wait(self.0 & i64::MAX)
    }

    #[inline]
    fn stretch(self) -> Option<u64> {
        (self.uncalled() < Wait::UNTIMED).then_some(self.uncalled().0 as u64 >> STRETCH_BITS)
    }
}

#[derive(Default)]
pub(super) struct Agenda {
    waits: Vec<Wait>,
    /// Who may be due, perhaps more than once. They stay until their frame is over, so a panic loses none.
    candidates: Vec<u32>,
    /// An agent that has since got another deadline stays listed until its stretch passes, or all are tidied.
    calendar: Calendar,
}

impl Agenda {
    pub fn insert(&mut self, agent: u32) {
        if agent as usize >= self.waits.len() {
            self.waits.resize(agent as usize + 1, Wait::ABSENT);
        }
        self.waits[agent as usize] = Wait::UNTIMED;
        self.call(agent);
    }

    pub fn remove(&mut self, agent: usize) {
        if let Some(wait) = self.waits.get_mut(agent) {
            *wait = Wait::ABSENT;
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.waits.shrink_to_fit();
    }

    pub fn deadlines(&self) -> usize {
        self.calendar.listed()
    }

    /// Makes an agent due. It keeps its deadline, so that the same one need not be listed again.
    pub fn call(&mut self, agent: u32) {
        if let Some(wait) = self.waits.get_mut(agent as usize).filter(|wait| **wait != Wait::ABSENT) {
            *wait = wait.called();
            self.candidates.push(agent);
        }
    }

    #[inline]
    pub fn set(&mut self, agent: usize, due: Due) {
        let Some(wait) = self.waits.get_mut(agent).filter(|wait| **wait != Wait::ABSENT) else { return };
        let next = if let Due::At(deadline) = due { Wait::until(deadline) } else { Wait::UNTIMED };
        let last = mem::replace(wait, if due == Due::Now { next.called() } else { next });
        if due == Due::Now {
            self.candidates.push(agent as u32);
        } else if let Some(stretch) = next.stretch().filter(|&stretch| last.stretch() != Some(stretch)) {
            self.calendar.list(stretch, agent as u32);
            if self.calendar.listed() > 2 * self.waits.len() + SPARE_ENTRIES {
                self.tidy();
            }
        }
    }

    #[cold]
    fn tidy(&mut self) {
        self.calendar.tidy(|stretch, agent| self.waits[agent as usize].stretch() == Some(stretch));
    }

    /// Visits the due agents in rising order, each with one whose turn comes soon. What `visit` gives is `set`.
    #[inline]
    pub fn visit_due(&mut self, now: Duration, mut visit: impl FnMut(usize, usize) -> Option<Due>) {
        let now = Wait::until(now);
        let stretch = now.0 as u64 >> STRETCH_BITS;
        let count = self.gather(stretch);
        for place in 0..count {
            let [agent, soon] =
                [place, (place + AHEAD).min(count - 1)].map(|at| self.candidates[at] as usize);
            prefetch(&self.waits, soon);
            let wait = self.waits[agent];
            let due = if wait <= now { visit(agent, soon) } else { None };
            // The present stretch has been taken whole, with those whose time in it is yet to come.
            let left = if wait.uncalled() <= now { Wait::UNTIMED } else { wait.uncalled() };
            self.waits[agent] = left;
            if left.stretch() == Some(stretch) {
                self.calendar.list(stretch, agent as u32);
            }
            if let Some(due) = due {
                self.set(agent, due);
            }
        }
        self.candidates.drain(..count);
        self.candidates.shrink_to(4 * count);
    }

    /// Puts all that may be due in this stretch among the candidates, once each and in order, and gives how many they are.
    fn gather(&mut self, stretch: u64) -> usize {
        self.calendar.take(stretch, &mut self.candidates);
        if !self.candidates.is_sorted() {
            radsort::sort(&mut self.candidates);
        }
        self.candidates.dedup();
        self.candidates.len()
    }
}

/// Asks the processor for both ends of an item.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], at: usize) {
    const NEAREST_CACHE: i32 = 0;
    let start = items.as_ptr().wrapping_add(at).cast::<u8>();
    branches::prefetch_read_data::<_, NEAREST_CACHE>(start);
    if size_of::<T>() > align_of::<T>() {
        branches::prefetch_read_data::<_, NEAREST_CACHE>(start.wrapping_add(size_of::<T>() - 1));
    }
}
