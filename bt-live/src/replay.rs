//! A recording in the viewer.

use crate::Recording;
use crate::http::Server;
use crate::view::{self, About, Feed, History, Listing, Point, Source, State, Views};
use std::io;
use std::sync::Arc;

/// Shows a recording in the viewer, on loopback, as `bt replay` does. Port 0 takes any free port.
///
/// # Errors
/// If the port is taken.
pub fn replay(recording: Arc<Recording>, title: &str, port: u16) -> io::Result<Server> {
    let about =
        About { title: title.to_owned(), started: recording.started(), ending: Some(recording.ending()) };
    Server::local(
        port,
        view::options(),
        view::handler(Arc::new(Replay { recording, about }), Views::start()?),
    )
}

struct Replay {
    recording: Arc<Recording>,
    about: About,
}

impl Source for Replay {
    fn about(&self) -> &About {
        &self.about
    }

    fn agents(&self, at: Option<Point>, visit: &mut dyn FnMut(Listing<'_>)) {
        for agent in self.recording.agents() {
            let count = agent.ticks().len();
            let Some(last) = count.checked_sub(1) else { continue };
            let place = at.map_or(Some(last), |at| at.place(count, |place| agent.tick(place).body()));
            let tree = agent.tick(place.unwrap_or(0)).description().name();
            let state = place
                .map(|place| agent.tick(place))
                .map_or(State::Halted, |tick| State::after(tick.body(), tick.outline()));
            visit(Listing { id: agent.index() as u64, name: agent.name(), tree, state });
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
