//! Which agents of a crowd are due. Needs the feature `alloc`.

mod agenda;
mod calendar;
mod wakers;

use crate::Due;
use agenda::{Agenda, prefetch};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::task::Waker;
use core::time::Duration;
use wakers::{PAGE, Page};

pub use wakers::Wakers;

/// Says which agents of a crowd are due, at a cost that follows those and not the sleepers.
///
/// An agent is a number below 2^32, such as its place in a `Vec` or an entity's index. The schedule takes 8 bytes
/// for each number up to the highest, and 4 to 8 more for each deadline.
#[derive(Default)]
pub struct Schedule {
    agenda: Agenda,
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
        self.agenda.insert(u32::try_from(agent).expect("an agent's number is below 2^32"));
        self.pages.resize_with(self.pages.len().max(agent / PAGE + 1), Arc::default);
    }

    /// Takes an agent out. Its wakers then do nothing, or cost the next agent of that number one needless poll.
    pub fn remove(&mut self, agent: usize) {
        self.agenda.remove(agent);
    }

    /// Makes an agent due, as after a change to its variables or when there is news for it.
    pub fn wake(&self, agent: usize) {
        if let Some(page) = self.pages.get(agent / PAGE) {
            page.wake(agent % PAGE);
        }
    }

    /// Polls each agent that is due at `now`, in rising order, and keeps what `poll` gives for the next frame.
    ///
    /// If `poll` panics, that agent and those after it are still due.
    pub fn poll_due(&mut self, now: Duration, mut poll: impl FnMut(usize, &Waker) -> Due) {
        self.visit_due(now, |agent, _, wakers| Some(poll(agent, wakers.waker(agent))));
    }

    /// The same where an agent's number is its place in `agents`, which is quicker: each is fetched from memory
    /// while those before it are polled.
    ///
    /// # Panics
    /// If a due agent is past the end of `agents`.
    pub fn poll_slice<T>(
        &mut self,
        now: Duration,
        agents: &mut [T],
        mut poll: impl FnMut(&mut T, &Waker) -> Due,
    ) {
        self.visit_due(now, |agent, soon, wakers| {
            prefetch(agents, soon);
            Some(poll(&mut agents[agent], wakers.waker(agent)))
        });
    }

    /// The agents that are due at `now`, once each and in rising order. Poll them on any threads, and then pass
    /// what each gave to [`set`](Self::set).
    pub fn take_due(&mut self, now: Duration) -> Vec<usize> {
        let mut due = Vec::new();
        self.visit_due(now, |agent, _, _| {
            due.push(agent);
            None
        });
        due
    }

    #[inline]
    fn visit_due(
        &mut self,
        now: Duration,
        mut visit: impl FnMut(usize, usize, &mut Wakers<'_>) -> Option<Due>,
    ) {
        self.call_the_woken();
        let mut wakers = Wakers::new(&self.pages);
        self.agenda.visit_due(now, |agent, soon| visit(agent, soon, &mut wakers));
    }

    fn call_the_woken(&mut self) {
        for (number, page) in self.pages.iter().enumerate() {
            page.drain(|place| self.agenda.call((number * PAGE + place) as u32));
        }
    }

    /// Says when an agent is next due. A wake that came during its poll still counts.
    #[inline]
    pub fn set(&mut self, agent: usize, due: Due) {
        self.agenda.set(agent, due);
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
        schedule.agenda.shrink_to_fit();
        schedule
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schedule").field("deadlines", &self.agenda.deadlines()).finish_non_exhaustive()
    }
}
