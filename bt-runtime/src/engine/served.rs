//! The children of a control node, as an engine runs them.

use super::stop::Order;
use crate::Status;
use crate::children::{Children, Sealed};

/// What a control node asks of one child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Tick it.
    Tick,
    /// Halt it. The answer is ignored.
    Halt,
    /// Follow an order, if it lingers. Any other is halted if the order says so, and gives success.
    Stop(Order),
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

impl<F> Sealed for Served<F> {}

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

    #[inline(always)]
    fn is_stopping(&self, _: usize) -> bool {
        false
    }
}
