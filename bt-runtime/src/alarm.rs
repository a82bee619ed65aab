//! What one poll has been asked for.

use crate::{Description, Due, NodeId, Observer, Status};
use core::cell::Cell;
use core::time::Duration;

/// The soonest tick that has been asked for in one poll, and the node that asked.
#[derive(Debug)]
pub struct Alarm {
    is_due_now: Cell<bool>,
    deadline: Cell<Option<Duration>>,
    node: Cell<u32>,
}

impl Alarm {
    /// One that nothing has asked.
    #[inline]
    #[must_use]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub fn new() -> Self {
        Alarm { is_due_now: Cell::new(false), deadline: Cell::new(None), node: Cell::new(0) }
    }

    /// When it is due.
    #[inline]
    pub fn due(&self) -> Due {
        if self.is_due_now() { Due::Now } else { self.deadline.get().map_or(Due::Woken, Due::At) }
    }

    /// Tells an observer what a poll gives, and which node it is due for.
    pub fn tell(
        &self,
        polled: (Status, Due),
        tree: &Description<'_>,
        observer: &mut dyn Observer,
    ) -> (Status, Due) {
        let was_asked = polled.0.is_running() && self.due() != Due::Woken;
        observer.due(tree, polled.1, was_asked.then(|| NodeId::new(self.node.get())));
        polled
    }

    #[inline(always)]
    pub(crate) fn is_due_now(&self) -> bool {
        self.is_due_now.get()
    }

    #[inline(always)]
    pub(crate) fn ask(&self, due: Due, node: u32) {
        match due {
            Due::Now => self.is_due_now.set(true),
            Due::At(time)
                if !self.is_due_now() && self.deadline.get().is_none_or(|soonest| time < soonest) =>
            {
                self.deadline.set(Some(time));
            }
            Due::At(_) | Due::Woken => return,
        }
        self.node.set(node);
    }
}
