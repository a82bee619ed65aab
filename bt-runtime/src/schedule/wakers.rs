//! A crowd's wakers. A wake sets a bit, so it takes no lock and can come from any thread.

use alloc::sync::Arc;
use alloc::task::Wake;
use core::fmt;
use core::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use core::task::Waker;

/// The agents of one page.
pub(super) const PAGE: usize = 32 * 32 * GROUPS;
const GROUPS: usize = 32;

/// A bit for each agent that has been woken, beneath two levels of bits that say where to look.
pub(super) struct Page {
    top: AtomicU32,
    groups: [AtomicU32; GROUPS],
    words: [AtomicU32; 32 * GROUPS],
}

impl Default for Page {
    fn default() -> Self {
        Page {
            top: AtomicU32::new(0),
            groups: [const { AtomicU32::new(0) }; GROUPS],
            words: [const { AtomicU32::new(0) }; 32 * GROUPS],
        }
    }
}

/// Clears a word, and gives the places of the bits that were set.
fn take_bits(word: &AtomicU32) -> impl Iterator<Item = usize> {
    let bits = if word.load(Ordering::Relaxed) == 0 { 0 } else { word.swap(0, Ordering::AcqRel) };
    let rests = core::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rests.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

impl Page {
    /// Sets the bits from the bottom up, and `drain` clears them from the top down, so none is left unmarked.
    pub fn wake(&self, place: usize) {
        let (word, group) = (place / 32, place / 32 / 32);
        self.words[word].fetch_or(1 << (place % 32), Ordering::AcqRel);
        self.groups[group].fetch_or(1 << (word % 32), Ordering::AcqRel);
        self.top.fetch_or(1 << group, Ordering::AcqRel);
    }

    pub fn drain(&self, mut visit: impl FnMut(usize)) {
        for group in take_bits(&self.top) {
            for word in take_bits(&self.groups[group]).map(|bit| group * 32 + bit) {
                take_bits(&self.words[word]).for_each(|bit| visit(word * 32 + bit));
            }
        }
    }
}

struct Ticket {
    page: Arc<Page>,
    /// It changes only while no node holds a waker of this ticket.
    place: AtomicUsize,
}

impl Wake for Ticket {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.page.wake(self.place.load(Ordering::Relaxed));
    }
}

/// Makes the wakers for the polls of one thread. It allocates one only after a node has kept the last.
pub struct Wakers<'a> {
    pages: &'a [Arc<Page>],
    last: Option<(Arc<Ticket>, Waker)>,
}

impl<'a> Wakers<'a> {
    pub(super) fn new(pages: &'a [Arc<Page>]) -> Self {
        Wakers { pages, last: None }
    }

    /// The waker to poll an agent with. That of an agent which the schedule never had does nothing.
    #[inline]
    pub fn waker(&mut self, agent: usize) -> &Waker {
        let Some(page) = self.pages.get(agent / PAGE) else { return Waker::noop() };
        // The two references are those in `last`.
        self.last.take_if(|(ticket, _)| Arc::strong_count(ticket) > 2 || !Arc::ptr_eq(&ticket.page, page));
        // A clone that another thread has woken and dropped must have read its place by now.
        core::sync::atomic::fence(Ordering::Acquire);
        let (ticket, waker) = self.last.get_or_insert_with(|| {
            let ticket = Arc::new(Ticket { page: page.clone(), place: AtomicUsize::new(0) });
            (ticket.clone(), ticket.into())
        });
        ticket.place.store(agent % PAGE, Ordering::Relaxed);
        waker
    }
}

impl fmt::Debug for Wakers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wakers").finish_non_exhaustive()
    }
}
