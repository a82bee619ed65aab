//! Blocking work as a future.

use core::pin::Pin;
use core::sync::atomic::{AtomicBool, Ordering};
use core::task::{Context, Poll, Waker};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Runs `work` on a new thread, at once, and gives a future of its value. Needs the feature `std`.
///
/// Dropping the future never waits. It sets the flag that `work` is given, so that long work can look
/// at it now and then and stop early.
///
/// # Panics
/// If the system cannot start a thread. A panic of `work` is raised again where the future is polled.
pub fn thread<T: Send + 'static>(
    work: impl FnOnce(&Cancelled) -> T + Send + 'static,
) -> impl Future<Output = T> + Send + Sync + Unpin + 'static {
    let shared = Arc::new(Shared {
        cancelled: Cancelled(AtomicBool::new(false)),
        mailbox: Mutex::new(Mailbox { outcome: None, waker: Waker::noop().clone() }),
    });
    let handle = Handle(Arc::clone(&shared));
    std::thread::spawn(move || {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&shared.cancelled)));
        let mut mailbox = shared.mailbox();
        mailbox.outcome = Some(outcome);
        let waker = mailbox.waker.clone();
        drop(mailbox);
        waker.wake();
    });
    handle
}

/// Tells the work on a [`thread`] that nobody waits for it any more.
#[derive(Debug)]
pub struct Cancelled(AtomicBool);

impl Cancelled {
    /// Whether its future has been dropped, as it is by a halt.
    #[must_use]
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}

struct Shared<T> {
    cancelled: Cancelled,
    mailbox: Mutex<Mailbox<T>>,
}

struct Mailbox<T> {
    outcome: Option<std::thread::Result<T>>,
    waker: Waker,
}

impl<T> Shared<T> {
    fn mailbox(&self) -> MutexGuard<'_, Mailbox<T>> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Handle<T>(Arc<Shared<T>>);

impl<T> Future for Handle<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let mut mailbox = self.0.mailbox();
        mailbox.waker.clone_from(context.waker());
        let outcome = mailbox.outcome.take();
        drop(mailbox);
        outcome.map_or(Poll::Pending, |outcome| {
            Poll::Ready(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
        })
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        self.0.cancelled.0.store(true, Ordering::Release);
    }
}
