//! The children of a control node, where some may take time to stop.

use super::served::Request;
use super::stop::{Order, Stop, WHOLE};
use crate::Status;
use crate::children::{Children, Sealed};

pub(super) const RUNNING: u32 = 1;
const STOPPING: u32 = 2;
/// It has been ticked or halted in this call, so all that stops in it has had its step.
pub(super) const VISITED: u32 = 4;
pub(super) const FAILED: u32 = 8;

/// A child's first word for [`Patient`]. One more word, which is zero, follows those of all the children.
#[inline(always)]
pub fn standing(is_active: bool, stop: Stop) -> u32 {
    match (is_active, stop.is_from(WHOLE)) {
        (false, _) => 0,
        (true, false) => RUNNING,
        (true, true) => STOPPING,
    }
}

/// Children that start nothing while one of them is stopping.
pub struct Patient<'a, F> {
    len: usize,
    /// For this tick, each child's [`standing`], and then whether any stops or has failed to. It is empty if
    /// no child lingers.
    standing: &'a mut [u32],
    serve: F,
}

impl<'a, F> Patient<'a, F> {
    /// Children that an engine runs through `serve`, which is given only indices below `len`.
    #[inline(always)]
    pub fn new<E: ?Sized>(len: usize, standing: &'a mut [u32], serve: F) -> Self
    where
        F: FnMut(usize, Request, &mut E) -> Status,
    {
        Patient { len, standing, serve }
    }

    /// Gives each stopping child its step. Returns whether none has failed, so that a user's node is to be called.
    #[inline(always)]
    pub fn step_stopping<E: ?Sized>(&mut self, env: &mut E) -> bool
    where
        F: FnMut(usize, Request, &mut E) -> Status,
    {
        for child in 0..self.len {
            if self.has(child, STOPPING) {
                self.halt(child, env);
            }
        }
        !self.has(self.len, FAILED)
    }

    #[inline(always)]
    fn has(&self, index: usize, flags: u32) -> bool {
        self.standing.get(index).is_some_and(|word| word & flags != 0)
    }
}

impl<F> Sealed for Patient<'_, F> {}

impl<E: ?Sized, F: FnMut(usize, Request, &mut E) -> Status> Children<E> for Patient<'_, F> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn tick(&mut self, index: usize, env: &mut E) -> Status {
        if index >= self.len {
            return Status::Failure;
        }
        if self.has(index, STOPPING) {
            self.halt(index, env);
        }
        let waits = match self.has(index, RUNNING) {
            true => {
                self.has(index, VISITED)
                    && (self.serve)(index, Request::Stop(Order::look(false)), env).is_running()
            }
            false => self.has(self.len, STOPPING | FAILED),
        };
        if waits {
            return Status::Running;
        }
        let status = (self.serve)(index, Request::Tick, env);
        if let Some(word) = self.standing.get_mut(index) {
            *word = VISITED | if status.is_running() { RUNNING } else { 0 };
        }
        status
    }

    #[inline(always)]
    fn halt(&mut self, index: usize, env: &mut E) {
        if index >= self.len || !self.standing.is_empty() && !self.has(index, RUNNING | STOPPING) {
            return;
        }
        let order = Order::whole(!self.has(index, VISITED));
        let status = (self.serve)(index, Request::Stop(order), env);
        if let [children @ .., all] = self.standing {
            children[index] = VISITED | if status.is_running() { STOPPING } else { 0 };
            *all |= children[index] & STOPPING | if status.is_failure() { FAILED } else { 0 };
        }
    }

    #[inline(always)]
    fn is_stopping(&self, index: usize) -> bool {
        index < self.len && self.has(index, STOPPING)
    }
}
