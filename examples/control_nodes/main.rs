//! A user's own control nodes. A robot reports while it drives, and then sends its log by whichever radio works.
//!
//! `cargo run --example control_nodes`

mod rules;
#[cfg(test)]
mod tests;

use bracetree::{Children, Clock, Status, behavior_tree};
use std::time::Duration;

behavior_tree! {
    trait Robot;
    include "./nodes.btc";

    tree main = Sequence {
        Alongside {
            Act (name <- "drive")
            Throttle (time <- 1s) { Act (name <- "report") }
        }
        Backoff (pause <- 1s) {
            Favourite { Act (name <- "wifi")  Act (name <- "modem") }
        }
    }
}

/// A robot whose actions give the results that they are told to.
struct World {
    now: Duration,
    /// Each action's coming results, as the letters S, F and R. When they run out it succeeds.
    results: Vec<(&'static str, std::str::Chars<'static>)>,
    log: Vec<String>,
}

impl World {
    fn new(results: &[(&'static str, &'static str)]) -> World {
        let results = results.iter().map(|(name, letters)| (*name, letters.chars())).collect();
        World { now: Duration::ZERO, results, log: Vec::new() }
    }

    /// Ticks a tree, lets half a second pass, and tells what the actions did and what the tree gave.
    fn step(&mut self, tree: &mut impl bracetree::Tree<World>) -> String {
        let status = tree.tick(self);
        self.now += Duration::from_millis(500);
        format!("{}: {status}", std::mem::take(&mut self.log).join(", "))
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

impl Robot for World {
    fn act(&mut self, p: ActPorts) -> Status {
        let coming = self.results.iter_mut().find(|(name, _)| *name == p.name);
        let letter = coming.and_then(|(_, letters)| letters.next()).unwrap_or('S');
        self.log.push(format!("{} {letter}", p.name));
        p.name.clone_into(p.state);
        if letter == 'R' { Status::Running } else { Status::from(letter == 'S') }
    }

    fn halt_act(&mut self, name: &mut String) {
        self.log.push(format!("{name} halted"));
    }

    fn backoff(&mut self, p: BackoffPorts, children: &mut impl Children<Self>) -> Status {
        rules::backoff(p, children, self)
    }

    fn alongside(&mut self, children: &mut impl Children<Self>) -> Status {
        rules::alongside(children, self)
    }

    fn favourite(&mut self, p: FavouritePorts, children: &mut impl Children<Self>) -> Status {
        rules::favourite(p, children, self)
    }

    fn throttle(&mut self, p: ThrottlePorts, children: &mut impl Children<Self>) -> Status {
        rules::throttle(p, children, self)
    }
}

fn journey() -> Vec<String> {
    let (mut tree, mut world) =
        (Main::new(), World::new(&[("drive", "RRR"), ("wifi", "FF"), ("modem", "F")]));
    (0..7).map(|_| world.step(&mut tree)).collect()
}

fn main() {
    for (tick, step) in (0u8..).zip(journey()) {
        println!("{:.1}s  {step}", f32::from(tick) / 2.0);
    }
}
