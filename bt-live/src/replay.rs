//! A recording in the viewer.

use crate::Recording;
use crate::http::Server;
use crate::view::{self, About, Feed, History, Listing, Source};
use std::io;
use std::sync::Arc;

/// Shows a recording in the viewer, on loopback, as `bt replay` does. Port 0 takes any free port.
///
/// # Errors
/// If the port is taken.
pub fn replay(recording: Arc<Recording>, title: &str, port: u16) -> io::Result<Server> {
    let about =
        About { title: title.to_owned(), started: recording.started(), ending: Some(recording.ending()) };
    Server::local(port, view::options(), view::handler(Arc::new(Replay { recording, about })))
}

struct Replay {
    recording: Arc<Recording>,
    about: About,
}

impl Source for Replay {
    fn about(&self) -> &About {
        &self.about
    }

    fn agents(&self, visit: &mut dyn FnMut(Listing<'_>)) {
        for agent in self.recording.agents() {
            let Some(last) = agent.ticks().next_back() else { continue };
            let (id, tree) = (agent.index() as u64, last.description().name());
            visit(Listing { id, name: agent.name(), tree, status: last.status() });
        }
    }

    fn follow(&self, agent: u64) -> Option<Box<dyn Feed>> {
        let agent = usize::try_from(agent).ok().filter(|&agent| agent < self.recording.agents().len())?;
        Some(Box::new(WholeAgent { recording: Arc::clone(&self.recording), agent }))
    }
}

struct WholeAgent {
    recording: Arc<Recording>,
    agent: usize,
}

impl Feed for WholeAgent {
    fn pour(&mut self, history: &mut History) -> bool {
        for tick in self.recording.agents().nth(self.agent).iter().flat_map(|agent| agent.ticks()) {
            history.push(tick.outline(), tick.bytes());
        }
        false
    }
}
