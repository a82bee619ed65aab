//! The live view, as a program sees it.

mod agent;
mod lamp;
mod roster;
mod slot;

pub use agent::LiveAgent;

use crate::http::{Options, Server};
use crate::view;
use roster::Roster;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::{fmt, io};

/// Serves a program's agents to a browser, from threads of its own.
///
/// It stops when the last clone and the last [`LiveAgent`] are dropped.
#[derive(Clone)]
pub struct Live(Arc<Shared>);

struct Shared {
    server: Server,
    roster: Arc<Roster>,
}

impl Live {
    /// Serves to this machine alone. Port 0 takes any free port.
    ///
    /// # Errors
    /// If the port is taken.
    pub fn serve(port: u16) -> io::Result<Live> {
        Live::bind((Ipv4Addr::LOCALHOST, port), &[]).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot serve the live view on port {port}: {error}"))
        })
    }

    /// Serves on any address, such as `0.0.0.0:7878` on a robot. There is no password: whoever reaches the
    /// address sees the trees and their variables.
    ///
    /// A browser may name the machine by an IP address, as `localhost`, or by one of `hosts`.
    ///
    /// # Errors
    /// If the address is taken or is not this machine's.
    pub fn bind(address: impl ToSocketAddrs, hosts: &[&str]) -> io::Result<Live> {
        let options =
            Options { hosts: hosts.iter().map(|&host| host.to_owned()).collect(), ..view::options() };
        let roster = Arc::new(Roster::new());
        let server = Server::bind(address, options, view::handler(roster.clone()))?;
        Ok(Live(Arc::new(Shared { server, roster })))
    }

    /// Where a browser on this machine finds the view.
    #[must_use]
    pub fn url(&self) -> String {
        self.0.server.url()
    }

    /// The address in [`Live::url`].
    #[must_use]
    pub fn address(&self) -> SocketAddr {
        self.0.server.address()
    }

    /// Adds an agent, which is listed until the result is dropped.
    #[must_use]
    pub fn agent(&self, name: impl Into<String>) -> LiveAgent {
        LiveAgent::new(self.clone(), self.0.roster.add(name.into()))
    }
}

impl fmt::Debug for Live {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Live").field(&self.address()).finish()
    }
}
