//! A tree as a future, under any executor.

use crate::{Clock, Due, Status, Tree};
use core::future::poll_fn;
use core::pin::pin;
use core::task::{Poll, Waker};
use core::time::Duration;

/// Polls a tree whenever it is due, until it ends.
///
/// `sleep` makes a future that is ready after so much of the environment's time, as `tokio::time::sleep` does.
/// A tree that is [`Due::Now`] sleeps for `frame`. If this future is dropped the tree is left as it is, so follow
/// it with [`shut_down`].
pub async fn run<E: Clock + ?Sized, S: Future>(
    tree: &mut (impl Tree<E> + ?Sized),
    env: &mut E,
    frame: Duration,
    sleep: impl FnMut(Duration) -> S,
) -> Status {
    drive(|env, waker| tree.poll(env, waker), env, frame, sleep).await
}

/// Stops a tree, and waits for its wind-downs and cleanups as [`run`] waits. Gives whether they all succeeded.
pub async fn shut_down<E: Clock + ?Sized, S: Future>(
    tree: &mut (impl Tree<E> + ?Sized),
    env: &mut E,
    frame: Duration,
    sleep: impl FnMut(Duration) -> S,
) -> Status {
    drive(|env, waker| tree.poll_stop(env, waker), env, frame, sleep).await
}

async fn drive<E: Clock + ?Sized, S: Future>(
    mut poll: impl FnMut(&mut E, &Waker) -> (Status, Due),
    env: &mut E,
    frame: Duration,
    mut sleep: impl FnMut(Duration) -> S,
) -> Status {
    let mut timer = pin!(None);
    poll_fn(|context| {
        let time = match poll(env, context.waker()) {
            (Status::Running, Due::Now) => Some(frame),
            (Status::Running, Due::At(deadline)) => Some(deadline.saturating_sub(env.now())),
            (Status::Running, Due::Woken) => None,
            (status, _) => return Poll::Ready(status),
        };
        timer.set(time.map(&mut sleep));
        if timer.as_mut().as_pin_mut().is_some_and(|timer| timer.poll(context).is_ready()) {
            // Through the executor, so that other tasks get their turn.
            context.waker().wake_by_ref();
        }
        Poll::Pending
    })
    .await
}
