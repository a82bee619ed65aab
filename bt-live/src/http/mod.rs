//! The small HTTP server behind the live view and the editor.
//!
//! It gives each connection a thread and answers one request on it. It serves no files: every
//! reply comes from the handler. Before the handler sees a request, `guard` has checked who sent
//! it and `request` has bounded its size and time.

mod bundle;
mod guard;
mod request;
mod response;
mod secret;
mod server;

use std::time::Duration;

pub use bundle::Bundle;
pub use request::Request;
pub use response::{Events, Response};
pub use secret::{Secret, state_folder};
pub use server::Server;

/// What a [`Server`] accepts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most bytes in a request's body.
    pub body_bytes: usize,
    /// The most connections that are served at once, event streams included.
    pub connections: usize,
    /// How long a client has to send its whole request, and to take a whole reply or event.
    pub timeout: Duration,
    /// Names that the server may be reached by, besides `localhost` and its addresses.
    pub hosts: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Options { body_bytes: 64 << 10, connections: 64, timeout: Duration::from_secs(10), hosts: Vec::new() }
    }
}

#[cfg(test)]
mod tests;
