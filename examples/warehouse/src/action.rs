//! A leaf's end of a command to an action server.

use bracetree::Status;
use bracetree::task::Task;
use tokio::sync::watch;

#[derive(Clone)]
pub enum Change<Goal> {
    Goal(Goal),
    Cancel,
}

/// The server's end.
pub struct Link<Goal, Feedback> {
    changes: tokio::sync::Mutex<watch::Receiver<Change<Goal>>>,
    feedback: watch::Sender<Option<Feedback>>,
}

impl<Goal: Clone, Feedback> Link<Goal, Feedback> {
    pub fn feedback(&self, feedback: Feedback) {
        self.feedback.send_replace(Some(feedback));
    }

    pub async fn changed(&self) -> Change<Goal> {
        let mut changes = self.changes.lock().await;
        changes.changed().await.map_or(Change::Cancel, |()| changes.borrow().clone())
    }
}

#[derive(Default)]
pub struct Action<Goal, Feedback, T> {
    task: Task<T>,
    changes: Option<watch::Sender<Change<Goal>>>,
    feedback: watch::Sender<Option<Feedback>>,
}

impl<Goal: Clone + PartialEq, Feedback, T: Send + 'static> Action<Goal, Feedback, T> {
    pub fn tick<F: Future<Output = T> + Send + 'static>(
        &mut self,
        goal: Goal,
        start: impl FnOnce(Goal, Link<Goal, Feedback>) -> F,
        finish: impl FnOnce(T) -> bool,
    ) -> Status {
        let changes = self.changes.get_or_insert_with(|| watch::Sender::new(Change::Goal(goal.clone())));
        if !matches!(&*changes.borrow(), Change::Goal(sent) if *sent == goal) {
            changes.send_replace(Change::Goal(goal.clone()));
        }
        let link = || Link { changes: changes.subscribe().into(), feedback: self.feedback.clone() };
        self.task.tick(|| start(goal, link()), finish)
    }

    pub fn feedback(&mut self) -> Option<Feedback> {
        self.feedback.send_replace(None)
    }

    /// Sends the cancel, and is `Running` until the server has answered.
    pub fn wind_down(&mut self, finish: impl FnOnce(T)) -> Status {
        self.changes = None;
        self.task.tick(std::future::pending, finish)
    }
}
