//! A task with what a robot's action has: feedback, a new goal, and a cancel that is acknowledged.

use super::Task;
use crate::{Status, Wake};
use core::fmt;
use core::future::poll_fn;
use core::task::{Poll, Waker};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A [`Task`] that works towards a `Goal`, reports `Feedback` and gives a `T`. Needs the feature `std`.
///
/// Declare it as the state of a node that winds down:
/// `node Drive { in to: Spot, state: Action<Spot, f32, bool>, winds_down, sleeps }`. As with a task, a clone or
/// a restored snapshot has no work under way.
pub struct Action<Goal, Feedback, T> {
    task: Task<T>,
    /// The goal that was last sent, and the way to the work.
    sent: Option<(Goal, Link<Goal, Feedback>)>,
}

/// The work's end of an [`Action`]. It may be moved to another task or thread.
pub struct Link<Goal, Feedback>(Arc<Mutex<Mailbox<Goal, Feedback>>>);

/// What the tree wants of an action's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change<Goal> {
    /// Go for this goal instead.
    Goal(Goal),
    /// Stop safely, and then end. The end of the future is the acknowledgement.
    Cancel,
}

struct Mailbox<Goal, Feedback> {
    goal: Option<Goal>,
    is_cancelled: bool,
    feedback: Option<Feedback>,
    tree: Waker,
    work: Waker,
}

impl<Goal, Feedback> Link<Goal, Feedback> {
    /// Reports progress, in place of any report that the node has not taken, and wakes the tree.
    pub fn feedback(&self, feedback: Feedback) {
        self.post(|mailbox| {
            mailbox.feedback = Some(feedback);
            mailbox.tree.clone()
        });
    }

    /// Waits for a new goal or the cancel. Nothing is lost if this future is dropped, as in a `select!`.
    pub fn changed(&self) -> impl Future<Output = Change<Goal>> + Unpin {
        poll_fn(|context| {
            let mut mailbox = self.mailbox();
            mailbox.work.clone_from(context.waker());
            let change = if mailbox.is_cancelled {
                Some(Change::Cancel)
            } else {
                mailbox.goal.take().map(Change::Goal)
            };
            change.map_or(Poll::Pending, Poll::Ready)
        })
    }

    /// Whether the node has been halted.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.mailbox().is_cancelled
    }

    fn mailbox(&self) -> MutexGuard<'_, Mailbox<Goal, Feedback>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes the waker that `write` gives, once the mailbox is free again.
    fn post(&self, write: impl FnOnce(&mut Mailbox<Goal, Feedback>) -> Waker) {
        let waker = write(&mut self.mailbox());
        waker.wake();
    }
}

impl<Goal, Feedback, T> Action<Goal, Feedback, T> {
    /// An action that has not started.
    #[must_use]
    pub const fn new() -> Self {
        Action { task: Task::new(), sent: None }
    }

    /// A leaf's whole tick. `start` makes the work if there is none, and a `goal` that differs from the last is
    /// sent to it. It is `Running` until the work ends, and then what `finish` makes of its value.
    pub fn tick<F, S>(
        &mut self,
        wake: Wake<'_>,
        goal: Goal,
        start: impl FnOnce(Goal, Link<Goal, Feedback>) -> F,
        finish: impl FnOnce(T) -> S,
    ) -> Status
    where
        Goal: Clone + PartialEq,
        F: IntoFuture<Output = T, IntoFuture: Send + 'static>,
        S: Into<Status>,
    {
        let (sent, link) = match &mut self.sent {
            Some(sent) if self.task.is_pending() => sent,
            unsent => {
                let [tree, work] = [(); 2].map(|()| Waker::noop().clone());
                let mailbox = Mailbox { goal: None, is_cancelled: false, feedback: None, tree, work };
                unsent.insert((goal.clone(), Link(Arc::new(Mutex::new(mailbox)))))
            }
        };
        link.mailbox().tree.clone_from(wake.waker());
        if *sent != goal {
            sent.clone_from(&goal);
            link.post(|mailbox| {
                mailbox.goal = Some(goal.clone());
                mailbox.work.clone()
            });
        }
        self.task.tick_with(wake, || start(goal, Link(link.0.clone())), finish)
    }

    /// The newest report since this was last asked.
    pub fn feedback(&mut self) -> Option<Feedback> {
        self.sent.as_ref().and_then(|(_, link)| link.mailbox().feedback.take())
    }

    /// A leaf's whole wind-down. It sends the cancel, is `Running` until the work ends, and then gives what `finish`
    /// makes of its value. With no work under way it succeeds.
    pub fn wind_down<S: Into<Status>>(&mut self, wake: Wake<'_>, finish: impl FnOnce(T) -> S) -> Status {
        if let Some((_, link)) = self.sent.as_ref().filter(|(_, link)| !link.is_cancelled()) {
            link.post(|mailbox| {
                // Nobody reads reports any more.
                (mailbox.is_cancelled, mailbox.tree) = (true, Waker::noop().clone());
                mailbox.work.clone()
            });
        }
        match self.task.poll_started(wake) {
            Some(Poll::Pending) => Status::Running,
            Some(Poll::Ready(value)) => finish(value).into(),
            None => Status::Success,
        }
    }
}

impl<Goal, Feedback, T> Default for Action<Goal, Feedback, T> {
    fn default() -> Self {
        Action::new()
    }
}

/// Gives an action that has not started.
impl<Goal, Feedback, T> Clone for Action<Goal, Feedback, T> {
    fn clone(&self) -> Self {
        Action::new()
    }
}

impl<Goal, Feedback, T> fmt::Debug for Action<Goal, Feedback, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Action").field("is_pending", &self.task.is_pending()).finish()
    }
}

impl<Goal, Feedback> fmt::Debug for Link<Goal, Feedback> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link").field("is_cancelled", &self.is_cancelled()).finish()
    }
}

/// Saves `()`.
#[cfg(feature = "serde")]
impl<Goal, Feedback, T> serde::Serialize for Action<Goal, Feedback, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.task.serialize(serializer)
    }
}

/// Gives an action that has not started.
#[cfg(feature = "serde")]
impl<'de, Goal, Feedback, T> serde::Deserialize<'de> for Action<Goal, Feedback, T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Task::deserialize(deserializer).map(|task| Action { task, sent: None })
    }
}
