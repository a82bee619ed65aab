//! The server's half of the viewer, for a running program and for a recording alike.
//!
//! A page that shows an agent holds one event stream. That stream's thread takes the agent's ticks from a
//! [`Feed`] into a [`History`] of its own, and sends only the newest picture. To look back, the page asks
//! for pictures one at a time. So the page keeps nothing, and closing it frees everything.

mod history;
mod json;
mod messages;
mod routes;
mod scene;

pub(crate) use history::History;
pub(crate) use routes::handler;

use crate::Ending;
use crate::http::Options;
use bracetree_runtime::Status;
use std::time::SystemTime;

/// No request of the page has a body.
pub(crate) fn options() -> Options {
    Options { body_bytes: 0, connections: 32, ..Options::default() }
}

/// Where the agents come from.
pub(crate) trait Source: Send + Sync {
    fn about(&self) -> &About;

    fn agents(&self, visit: &mut dyn FnMut(Listing<'_>));

    fn follow(&self, agent: u64) -> Option<Box<dyn Feed>>;
}

/// The ticks of one agent.
pub(crate) trait Feed {
    /// Adds those that are new, and says whether more may come.
    fn pour(&mut self, history: &mut History) -> bool;
}

pub(crate) struct About {
    pub title: String,
    pub started: Option<SystemTime>,
    /// `None` for a running program.
    pub ending: Option<Ending>,
}

pub(crate) struct Listing<'a> {
    pub id: u64,
    pub name: &'a str,
    pub tree: &'a str,
    /// That of its last tick, unless it has been halted since.
    pub status: Option<Status>,
}
