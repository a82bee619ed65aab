//! How a node or an agent was left.

use crate::format::outline::Outline;
use crate::format::tick::Body;
use bracetree_runtime::{Due, Status};
use std::fmt;

/// It displays as the page's word for it, in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Success,
    Failure,
    Running,
    Halted,
    Stopping,
    Skipped,
    Sleeping,
    Paused,
}

impl State {
    /// How a tick left the agent.
    pub fn after(tick: Body, tree: &Outline) -> State {
        let is_asleep =
            tick.status == Some(Status::Running) && tick.due(tree).is_some_and(|(due, _)| due != Due::Now);
        if is_asleep { State::Sleeping } else { State::of(tick.status) }
    }

    /// `None` is a halt.
    pub fn of(status: Option<Status>) -> State {
        match status {
            Some(Status::Success) => State::Success,
            Some(Status::Failure) => State::Failure,
            Some(Status::Running) => State::Running,
            None => State::Halted,
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            State::Success => r#""success""#,
            State::Failure => r#""failure""#,
            State::Running => r#""running""#,
            State::Halted => r#""halted""#,
            State::Stopping => r#""stopping""#,
            State::Skipped => r#""skipped""#,
            State::Sleeping => r#""sleeping""#,
            State::Paused => r#""paused""#,
        })
    }
}
