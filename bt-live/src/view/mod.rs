//! The server's half of the viewer, for a running program and for a recording alike.
//!
//! A page that shows an agent has a view, which takes the agent's ticks from a [`Feed`] into a [`History`] of
//! its own. The page asks for what is new, and holds no connection in between, since a browser allows all its
//! tabs only six. It keeps the latest pictures, which outlast the program, and asks for older ones one at a time.

mod command;
mod history;
mod json;
mod messages;
mod pictures;
mod point;
mod query;
mod routes;
mod scene;
mod source;
mod state;
mod views;

pub(crate) use command::{Command, Orders, Setting, Trigger};
pub(crate) use history::History;
pub(crate) use point::Point;
pub(crate) use routes::handler;
pub(crate) use source::{About, Feed, Listing, Source, Vitals};
pub(crate) use state::State;
pub(crate) use views::Views;

use crate::http::Options;

/// No request of the page has a body.
pub(crate) fn options() -> Options {
    Options { body_bytes: 0, connections: 32, ..Options::default() }
}
