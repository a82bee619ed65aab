//! Edits that keep the state: the rule on `update` and `migrate` at once, and what only saves meet.

mod outlines;
mod rule;
mod saves;

use bracetree::dynamic::Agent;
use bracetree::{Children, Clock, Random, Status, behavior_tree};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Spot(i32);

behavior_tree! {
    #[dynamic(clock, random, serde)]
    pub trait Worker;
    const PACE: u32 = 1;
    node Threat -> bool
    node Claim -> ()
    node Release -> ()
    node Pay -> ()
    node See { out at: Spot } -> ()
    node Work { in speed: u32 = 1, state: u32 }
    node Walk { in speed?: f32, in to?: Spot }
    node Rest { memory: u32 }
    node Patrol
    node Drive { in to: u32 = 0, state: u32, winds_down }
    node Turns { children: 1.. }
}

#[derive(Clone, Default)]
struct World {
    log: Vec<String>,
    now: Duration,
}

impl World {
    /// The calls since this was last asked.
    fn calls(&mut self) -> String {
        std::mem::take(&mut self.log).join(", ")
    }

    fn note(&mut self, call: impl Into<String>) -> Status {
        self.log.push(call.into());
        Status::Running
    }

    /// The calls of some ticks, each of which takes a second.
    fn run(&mut self, tree: &mut dyn bracetree::Tree<World>, ticks: usize) -> String {
        let tick = |_| {
            let status = tree.tick(self);
            self.log.extend((!status.is_running()).then(|| status.to_string()));
            self.now += Duration::from_secs(1);
            self.calls()
        };
        (0..ticks).map(tick).collect::<Vec<_>>().join(" | ")
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

impl Random for World {
    fn next_u32(&mut self) -> u32 {
        u32::MAX
    }
}

impl Worker for World {
    fn threat(&mut self) -> bool {
        false
    }

    fn claim(&mut self) {
        self.note("claim");
    }

    fn release(&mut self) {
        self.note("release");
    }

    fn pay(&mut self) {
        self.note("pay");
    }

    fn see(&mut self, p: SeePorts) {
        p.at.set(Spot(7));
    }

    fn work(&mut self, p: WorkPorts) -> Status {
        *p.state += 1;
        self.note(format!("work {} at {}", p.state, p.speed));
        if *p.state < 3 { Status::Running } else { Status::Success }
    }

    fn halt_work(&mut self, state: &mut u32) {
        self.note(format!("halt work {state}"));
    }

    fn walk(&mut self, p: WalkPorts) -> Status {
        self.note(format!("walk {:?} {:?}", p.speed, p.to))
    }

    fn rest(&mut self, p: RestPorts) -> Status {
        *p.memory += 1;
        self.note(format!("rest {}", p.memory))
    }

    fn halt_rest(&mut self, memory: &mut u32) {
        *memory += 100;
    }

    fn patrol(&mut self) -> Status {
        self.note("patrol")
    }

    fn halt_patrol(&mut self) {
        self.note("halt patrol");
    }

    fn drive(&mut self, p: DrivePorts) -> Status {
        self.note(format!("drive to {}", p.to))
    }

    fn halt_drive(&mut self, _: &mut u32) {
        self.note("halt drive");
    }

    fn wind_down_drive(&mut self, state: &mut u32) -> Status {
        *state += 1;
        self.note(format!("brake {state}"));
        if *state < 3 { Status::Running } else { Status::Success }
    }

    fn turns(&mut self, children: &mut impl Children<Self>) -> Status {
        children.tick(children.len() - 1, self)
    }

    fn halt_turns(&mut self) {
        self.note("halt turns");
    }
}

/// A text that is only a node stands for a `main` of it.
fn program(text: &str) -> WorkerProgram {
    let text = if text.contains("tree ") { text.to_owned() } else { format!("tree main = {text}") };
    WorkerProgram::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

fn load(text: &str) -> Agent<WorkerProgram> {
    program(text).instantiate("main").unwrap()
}
