//! What one poll has been asked for.

use crate::{Description, Due, NodeId, Observer, Status};
use core::cell::Cell;

/// The soonest tick that has been asked for in one poll, and the node that asked.
#[derive(Debug)]
pub struct Alarm {
    due: Cell<Due>,
    node: Cell<u32>,
}

impl Alarm {
    /// One that nothing has asked.
    #[inline]
    #[must_use]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub fn new() -> Self {
        Alarm { due: Cell::new(Due::Woken), node: Cell::new(0) }
    }

    /// When it is due.
    #[inline]
    pub fn due(&self) -> Due {
        self.due.get()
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

    #[inline]
    pub(crate) fn ask(&self, due: Due, node: u32) {
        if due < self.due() {
            self.due.set(due);
            self.node.set(node);
        }
    }
}
