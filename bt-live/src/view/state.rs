//! How a node or an agent was left.

use bracetree_runtime::Status;
use std::fmt;

/// It displays as the page's word for it, in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Success,
    Failure,
    Running,
    Halted,
    Stopping,
    Paused,
}

impl State {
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
            State::Paused => r#""paused""#,
        })
    }
}
