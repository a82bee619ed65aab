//! Generated code under the strictest lints. `tests/no_std` builds this file too, as a library, because
//! `missing_docs` is off in a test binary.
#![deny(warnings, missing_docs, unused, unused_qualifications, elided_lifetimes_in_paths, clippy::pedantic)]

use bracetree::{Children, Clock, Random, Status, behavior_tree};
use core::time::Duration;

const ROUTE: [u8; 2] = [1, 2];

behavior_tree! {
    #[derive(Clone, Debug, PartialEq)]
    include "./files/every_node.btc";
}

/// The imports serve only the macro.
pub mod imported {
    use core::fmt::Debug;
    use core::time::Duration;

    bracetree::behavior_tree! {
        node Show { in time: Duration, in value: dyn Debug } -> ()
        tree main = Show (time <- 1s, value <- 1) && do { false }
    }
}

/// Nothing is imported, and names break Rust's conventions.
pub mod bare {
    bracetree::behavior_tree! {
        enum gear { first_gear, SECOND }
        node Show { in Time: Duration, in someValue: dyn Debug } -> ()
        node unused_node { in which: gear }
        tree main(in A: bool = true, in b: bool = true, in c: bool = true, in d: bool = true) =
            Show (Time <- 1s, someValue <- A && b && c && d)
        pub tree instant = AlwaysSuccess
    }
}

/// Rust's own values, none of which needs a heap.
pub mod values {
    /// A struct.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Spot {
        x: f32,
        marks: [u8; 2],
    }

    /// An enum, of which nothing here makes a value.
    #[allow(dead_code)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Job {
        /// Has no data.
        Idle,
        /// Has data.
        Build(Spot, Option<u8>),
    }

    bracetree::behavior_tree! {
        use struct Spot: PartialEq { x: f32, marks: [u8; 2] }
        use struct f32 { fn to_radians(self) -> f32; }
        use enum Job { Idle, Build(Spot, Option<u8>) }
        const LEAST: u8 = 2;
        fn job(after: Job, tries: u8) -> Job;
        node Aim { inout x: f32, out mark: u8 } -> Result<bool, Job>

        #[derive(Clone, Copy, Debug, PartialEq)]
        tree main(inout at: Spot, in last: u8) = match self.job(Job::Idle, at.marks[last] << 1) {
            Job::Build(site, Some(LEAST..)) => site != at && at.x = (site.x.to_radians() as u8).min(3) as f32,
            Job::Build(_, mark) => { last_mark = mark  Aim (x <-> at.x, mark -> last_mark, error -> why) }
            Job::Idle => why != None && last_mark != None && at.marks.contains(last_mark) && why = None,
        }
    }
}

/// An environment in which the tree of every node comes to succeed.
#[derive(Default)]
pub struct World {
    /// Each reading of the clock is this many milliseconds.
    pub ticks: u64,
}

impl Clock for World {
    fn now(&self) -> Duration {
        Duration::from_millis(self.ticks)
    }
}

impl Random for World {
    fn next_u32(&mut self) -> u32 {
        u32::MAX / 3
    }
}

impl Nodes for World {
    fn see(&mut self, p: SeePorts<'_>) -> bool {
        p.at.set(4);
        true
    }

    fn walk(&mut self, p: WalkPorts<'_>) -> Status {
        *p.state += 1;
        if *p.state < 2 { Status::Running } else { Status::Success }
    }

    fn say(&mut self, _: SayPorts<'_>) {}

    fn spend(&mut self, p: SpendPorts<'_>) {
        *p.coins -= 1;
    }

    fn twice(&mut self, p: TwicePorts<'_>, children: &mut impl Children<Self>) -> Status {
        *p.state += u8::from(children.tick(0, self).is_success());
        p.rounds.set(*p.state);
        if *p.state < 2 { Status::Running } else { Status::Success }
    }
}

/// Ticks until the tree ends, or halts it after `most` ticks.
pub fn run(tree: &mut impl bracetree::Tree<World>, most: u64) -> Status {
    let mut world = World::default();
    while world.ticks < most {
        let status = tree.tick(&mut world);
        if !status.is_running() {
            return status;
        }
        world.ticks += 1;
    }
    tree.halt(&mut world);
    Status::Running
}

/// Runs a new tree of every node to its end.
#[must_use]
pub fn run_new() -> Status {
    run(&mut Main::new(), 100)
}
