//! What the viewer shows: a running program, or a recording.

use super::command::{Command, Setting, Trigger};
use super::history::History;
use super::point::Point;
use super::state::State;
use crate::Ending;
use crate::http::Secret;
use bracetree_runtime::NodeId;
use std::time::SystemTime;

/// Where the agents come from.
pub(crate) trait Source: Send + Sync {
    fn about(&self) -> &About;

    /// In order of id. A recording lists them as they were `at` a point, or else at its end.
    fn agents(&self, at: Option<Point>, visit: &mut dyn FnMut(Listing<'_>));

    fn follow(&self, agent: u64) -> Option<Box<dyn Feed>>;

    /// The message of each edit that the program has refused, for as long as the file stays so.
    fn refusals(&self) -> Vec<String> {
        Vec::new()
    }

    /// What a page must show to control an agent, if the program allows that.
    fn secret(&self) -> Option<&Secret> {
        None
    }
}

/// The ticks of one agent.
pub(crate) trait Feed: Send {
    /// Adds those that are new, and says whether more may come.
    fn pour(&mut self, history: &mut History) -> bool;

    fn vitals(&self) -> Vitals {
        Vitals::default()
    }

    /// Gives the reason if it refuses.
    fn obey(&mut self, _: Command) -> Result<(), String> {
        Err("a recording cannot be controlled".to_owned())
    }
}

pub(crate) struct About {
    pub title: String,
    pub started: Option<SystemTime>,
    /// `None` for a running program.
    pub ending: Option<Ending>,
}

impl About {
    /// When it started, in milliseconds since 1970, which tells one run of a program from the next.
    pub fn run(&self) -> Option<u64> {
        Some(self.started?.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_millis() as u64)
    }
}

pub(crate) struct Listing<'a> {
    pub id: u64,
    pub name: &'a str,
    pub tree: &'a str,
    pub state: State,
}

/// How an agent is now, as opposed to what it has done.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Vitals {
    /// For how many whole seconds it has been inside one tick.
    pub seconds_in_tick: u64,
    pub paused: bool,
    pub asleep: bool,
    /// The breakpoint that paused it.
    pub hit: Option<(NodeId, Trigger)>,
    /// What will be set before its next tick.
    pub settings: Vec<Setting>,
}
