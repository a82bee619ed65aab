//! How a control node runs the nodes beneath it.

use crate::Status;

/// The children of a node that is declared with `children:`.
///
/// Any number of them may be running at once. When the node ends or is halted, those that still run
/// are halted for it, and it waits until they have stopped.
pub trait Children<E: ?Sized>: Sealed {
    /// How many children there are.
    fn len(&self) -> usize;

    /// Ticks a child: it resumes if it is running, and otherwise starts. An index out of range gives `Failure`.
    ///
    /// While any child is stopping, none starts: one that is not running gives `Running`.
    fn tick(&mut self, index: usize, env: &mut E) -> Status;

    /// Halts a child, if it is running.
    fn halt(&mut self, index: usize, env: &mut E);

    /// Whether a child has been halted and is not yet quiet. It has had its step before the node is called.
    fn is_stopping(&self, index: usize) -> bool;

    /// Whether there are no children.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Halts every running child, first to last.
    fn halt_all(&mut self, env: &mut E) {
        for index in 0..self.len() {
            self.halt(index, env);
        }
    }
}

pub(crate) use sealed::Sealed;

mod sealed {
    pub trait Sealed {}
}
