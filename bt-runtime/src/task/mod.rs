//! Slow work in a leaf's `state`: a future that each tick polls and a halt cancels. Needs the feature `alloc`.
//!
//! It needs no async runtime, and starts none. The feature `std` adds `thread`, for work that blocks,
//! and `Action`, for work that takes feedback, new goals and a cancel.

#[cfg(feature = "std")]
mod action;
#[cfg(feature = "std")]
mod thread;

#[cfg(feature = "std")]
pub use action::{Action, Change, Link};
#[cfg(feature = "std")]
pub use thread::{Cancelled, thread};

use crate::{Status, Wake};
use alloc::boxed::Box;
use core::task::{Context, Poll};
use core::{fmt, pin::Pin};

type Boxed<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// A future that gives a `T`, or none yet. Declare it as a node's state: `node Plan { state: Task<Path> }`.
///
/// A state is dropped when its node is halted, and that drops the future. Work that is under way cannot
/// be copied or saved, so a clone or a restored snapshot has none, and starts it again on its next tick.
pub struct Task<T> {
    /// The mutex is never locked. It makes a tree `Sync`, as an ECS asks, though the future may not be.
    #[cfg(feature = "std")]
    future: Option<std::sync::Mutex<Boxed<T>>>,
    #[cfg(not(feature = "std"))]
    future: Option<Boxed<T>>,
}

impl<T> Task<T> {
    /// A task that has not started.
    #[must_use]
    pub const fn new() -> Self {
        Task { future: None }
    }

    /// Polls the future, which `start` makes if there is none. Once that is ready, there is none again.
    ///
    /// The future gets a waker that does nothing, so this is for a node that does not sleep.
    pub fn poll<F>(&mut self, start: impl FnOnce() -> F) -> Poll<T>
    where
        F: IntoFuture<Output = T, IntoFuture: Send + 'static>,
    {
        self.poll_with(Wake::default(), start)
    }

    /// Like `poll`, for a node that is declared `sleeps`: the future wakes the tree.
    pub fn poll_with<F>(&mut self, wake: Wake<'_>, start: impl FnOnce() -> F) -> Poll<T>
    where
        F: IntoFuture<Output = T, IntoFuture: Send + 'static>,
    {
        self.poll_started(wake).unwrap_or_else(|| self.advance(Box::pin(start().into_future()), wake))
    }

    fn poll_started(&mut self, wake: Wake<'_>) -> Option<Poll<T>> {
        // Taken, so that a future that has panicked is not polled again.
        self.take().map(|future| self.advance(future, wake))
    }

    fn advance(&mut self, mut future: Boxed<T>, wake: Wake<'_>) -> Poll<T> {
        let poll = future.as_mut().poll(&mut Context::from_waker(wake.waker()));
        if poll.is_pending() {
            #[cfg(feature = "std")]
            let future = std::sync::Mutex::new(future);
            self.future = Some(future);
        }
        poll
    }

    /// A leaf's whole tick: `Running` until the future is ready, and then what `finish` makes of its value,
    /// which may be a `Status`, a `bool` or `()`.
    pub fn tick<F, S>(&mut self, start: impl FnOnce() -> F, finish: impl FnOnce(T) -> S) -> Status
    where
        F: IntoFuture<Output = T, IntoFuture: Send + 'static>,
        S: Into<Status>,
    {
        self.tick_with(Wake::default(), start, finish)
    }

    /// Like `tick`, for a node that is declared `sleeps`: the future wakes the tree.
    pub fn tick_with<F, S>(
        &mut self,
        wake: Wake<'_>,
        start: impl FnOnce() -> F,
        finish: impl FnOnce(T) -> S,
    ) -> Status
    where
        F: IntoFuture<Output = T, IntoFuture: Send + 'static>,
        S: Into<Status>,
    {
        match self.poll_with(wake, start) {
            Poll::Ready(value) => finish(value).into(),
            Poll::Pending => Status::Running,
        }
    }

    /// Whether there is a future, which was not ready when it was last polled.
    #[must_use]
    pub fn is_pending(&self) -> bool {
        self.future.is_some()
    }

    /// Drops the future, so that the next poll starts another.
    pub fn cancel(&mut self) {
        self.future = None;
    }

    fn take(&mut self) -> Option<Boxed<T>> {
        let future = self.future.take()?;
        #[cfg(feature = "std")]
        let future = future.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        Some(future)
    }
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Task::new()
    }
}

/// Gives a task that has not started.
impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        Task::new()
    }
}

impl<T> fmt::Debug for Task<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").field("is_pending", &self.is_pending()).finish()
    }
}

/// Saves `()`.
#[cfg(feature = "serde")]
impl<T> serde::Serialize for Task<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

/// Gives a task that has not started.
#[cfg(feature = "serde")]
impl<'de, T> serde::Deserialize<'de> for Task<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <()>::deserialize(deserializer).map(|()| Task::new())
    }
}
