//! How a control node runs the nodes beneath it.

use crate::Status;

/// The children of a node that is declared with `children:`.
///
/// Any number of them may be running at once. When the node ends or is halted, those that still run
/// are halted for it.
pub trait Children<E: ?Sized>: sealed::Sealed {
    /// How many children there are.
    fn len(&self) -> usize;

    /// Ticks a child: it resumes if it is running, and otherwise starts. An index out of range gives `Failure`.
    fn tick(&mut self, index: usize, env: &mut E) -> Status;

    /// Halts a child, if it is running.
    fn halt(&mut self, index: usize, env: &mut E);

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

mod sealed {
    pub trait Sealed {}
}

/// What a control node asks of one child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Tick it.
    Tick,
    /// Halt it. The answer is ignored.
    Halt,
}

struct Served<F> {
    len: usize,
    serve: F,
}

/// Children that an engine runs through `serve`, which is given only indices below `len`.
#[inline(always)]
pub fn children<E: ?Sized>(
    len: usize,
    serve: impl FnMut(usize, Request, &mut E) -> Status,
) -> impl Children<E> {
    Served { len, serve }
}

impl<F> sealed::Sealed for Served<F> {}

impl<E: ?Sized, F: FnMut(usize, Request, &mut E) -> Status> Children<E> for Served<F> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn tick(&mut self, index: usize, env: &mut E) -> Status {
        if index < self.len { (self.serve)(index, Request::Tick, env) } else { Status::Failure }
    }

    #[inline(always)]
    fn halt(&mut self, index: usize, env: &mut E) {
        if index < self.len {
            (self.serve)(index, Request::Halt, env);
        }
    }
}
