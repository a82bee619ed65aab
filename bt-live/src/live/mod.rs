//! The live view, as a program sees it.

mod agent;
mod control;
mod lamp;
mod plain;
mod roster;
mod slot;

pub use agent::LiveAgent;

use crate::http::{Options, Secret, Server};
use crate::view::{self, Views};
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
    views: Arc<Views>,
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.views.wait_for_pages();
    }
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
        let (roster, views) = (Arc::new(Roster::new()), Views::start()?);
        let server = Server::bind(address, options, view::handler(roster.clone(), Arc::clone(&views)))?;
        Ok(Live(Arc::new(Shared { server, roster, views })))
    }

    /// Lets a page that was opened by [`Live::url`] pause agents, set breakpoints, force leaves' results and set
    /// variables. That URL now carries a secret. Without it a page only watches.
    ///
    /// # Errors
    /// If the system gives no random numbers.
    pub fn allow_control(self) -> io::Result<Live> {
        _ = self.0.roster.secret.set(Secret::of_user("live")?);
        Ok(self)
    }

    /// Whether a page has paused an agent. A host that wants its world to stand still meanwhile skips its frames
    /// while this is true. It is false while a step is wanted.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.0.roster.census.holds_world()
    }

    /// Where a browser on this machine finds the view.
    #[must_use]
    pub fn url(&self) -> String {
        let Shared { server, roster, .. } = &*self.0;
        roster.secret.get().map_or_else(|| server.url(), |secret| secret.url(server))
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
