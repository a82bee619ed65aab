//! Which agents of a crowd are due. Needs the feature `alloc`.

mod calendar;
mod wakers;

use crate::Due;
use alloc::sync::Arc;
use alloc::vec::Vec;
use calendar::Calendar;
use core::task::Waker;
use core::time::Duration;
use core::{fmt, mem};
use wakers::{PAGE, Page};

pub use wakers::Wakers;

/// Deadlines are listed by stretches of about 4 ms, so that listing one costs the same however many there are.
const STRETCH_BITS: u32 = 22;
/// Tidying looks at every stretch, so a small crowd must not do it often.
const SPARE_ENTRIES: usize = 1024;

/// What an agent waits for: a deadline in nanoseconds, or one of the constants.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Wait(u64);

impl Wait {
    const ABSENT: Wait = Wait(u64::MAX);
    const UNTIMED: Wait = Wait(u64::MAX - 1);

    /// A time past 584 years counts as that.
    fn until(deadline: Duration) -> Wait {
        Wait(u64::try_from(deadline.as_nanos()).unwrap_or(u64::MAX).min(Wait::UNTIMED.0 - 1))
    }

    fn stretch(self) -> Option<u64> {
        (self.0 < Wait::UNTIMED.0).then_some(self.0 >> STRETCH_BITS)
    }
}

/// Says which agents of a crowd are due, at a cost that follows those and not the sleepers.
///
/// An agent is a number below 2^32, such as its place in a `Vec` or an entity's index. The schedule takes 8 bytes
/// for each number up to the highest, and 4 to 8 more for each deadline.
#[derive(Default)]
pub struct Schedule {
    waits: Vec<Wait>,
    /// Who is due in the next frame, perhaps more than once.
    ready: Vec<u32>,
    /// An agent that has since got another deadline stays listed until its stretch passes, or all are tidied.
    calendar: Calendar,
    pages: Vec<Arc<Page>>,
}

impl Schedule {
    /// A schedule with no agents.
    #[must_use]
    pub fn new() -> Self {
        Schedule::default()
    }

    /// Adds an agent, which is due at once.
    ///
    /// # Panics
    /// If its number is 2^32 or more.
    pub fn insert(&mut self, agent: usize) {
        let number = u32::try_from(agent).expect("an agent's number is below 2^32");
        if agent >= self.waits.len() {
            self.waits.resize(agent + 1, Wait::ABSENT);
            self.pages.resize_with(agent / PAGE + 1, Arc::default);
        }
        self.waits[agent] = Wait::UNTIMED;
        self.ready.push(number);
    }

    /// Takes an agent out. Its wakers then do nothing, or cost the next agent of that number one needless poll.
    pub fn remove(&mut self, agent: usize) {
        if let Some(wait) = self.waits.get_mut(agent) {
            *wait = Wait::ABSENT;
        }
    }

    /// Makes an agent due, as after a change to its variables or when there is news for it.
    pub fn wake(&self, agent: usize) {
        if let Some(page) = self.pages.get(agent / PAGE) {
            page.wake(agent % PAGE);
        }
    }

    /// Polls each agent that is due at `now`, in rising order, and keeps what `poll` gives for the next frame.
    pub fn poll_due(&mut self, now: Duration, mut poll: impl FnMut(usize, &Waker) -> Due) {
        let (agents, mut wakers) = (self.take_due(now), self.wakers());
        let dues: Vec<_> = agents.iter().map(|&agent| poll(agent, wakers.waker(agent))).collect();
        agents.into_iter().zip(dues).for_each(|(agent, due)| self.set(agent, due));
    }

    /// The agents that are due at `now`, once each and in rising order. Poll them on any threads, and then pass
    /// what each gave to [`set`](Self::set).
    pub fn take_due(&mut self, now: Duration) -> Vec<usize> {
        let (now, mut due) = (Wait::until(now), mem::take(&mut self.ready));
        for (page, first) in self.pages.iter().zip((0..).step_by(PAGE)) {
            page.drain(|place| due.push(first + place as u32));
        }
        self.calendar.advance(now.0 >> STRETCH_BITS, |stretch, agents| {
            agents.retain(|&agent| {
                let wait = &mut self.waits[agent as usize];
                if wait.stretch() == Some(stretch) && wait.0 <= now.0 {
                    *wait = Wait::UNTIMED;
                    due.push(agent);
                }
                wait.stretch() == Some(stretch)
            });
        });
        due.sort_unstable();
        due.dedup();
        let is_present = |agent: &usize| self.waits.get(*agent).is_some_and(|&wait| wait != Wait::ABSENT);
        due.into_iter().map(|agent| agent as usize).filter(is_present).collect()
    }

    /// Says when an agent is next due. A wake that came during its poll still counts.
    #[inline]
    pub fn set(&mut self, agent: usize, due: Due) {
        let Some(wait) = self.waits.get_mut(agent).filter(|wait| **wait != Wait::ABSENT) else { return };
        let next = if let Due::At(deadline) = due { Wait::until(deadline) } else { Wait::UNTIMED };
        let last = mem::replace(wait, next);
        if due == Due::Now {
            self.ready.push(agent as u32);
        }
        if let Some(stretch) = next.stretch().filter(|&stretch| last.stretch() != Some(stretch)) {
            self.calendar.list(stretch, agent as u32);
            if self.calendar.listed() > 2 * self.waits.len() + SPARE_ENTRIES {
                self.calendar.tidy(|stretch, agent| self.waits[agent as usize].stretch() == Some(stretch));
            }
        }
    }

    /// What makes the wakers for polls on one thread.
    #[must_use]
    pub fn wakers(&self) -> Wakers<'_> {
        Wakers::new(&self.pages)
    }
}

/// A schedule of these agents, all due.
impl FromIterator<usize> for Schedule {
    fn from_iter<I: IntoIterator<Item = usize>>(agents: I) -> Self {
        let mut schedule = Schedule::new();
        agents.into_iter().for_each(|agent| schedule.insert(agent));
        schedule.waits.shrink_to_fit();
        schedule
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schedule")
            .field("ready", &self.ready.len())
            .field("deadlines", &self.calendar.listed())
            .finish_non_exhaustive()
    }
}
