//! Snapshots of one tree that has every kind of saved value.

mod engines;
mod large;
mod literals;
mod migrating;
mod refusals;

use crate::SECOND;
use bracetree::dynamic::Agent;
use bracetree::observe::LastTick;
use bracetree::{Children, Clock, Random, Status, Tree, behavior_tree};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    x: i32,
    y: i32,
}

behavior_tree! {
    #[dynamic(clock, random, serde)]
    pub trait Rover;
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    include "tests/observe/fixtures/everything.btc";
}

#[derive(Clone, Default)]
struct World {
    ticks: u32,
    draws: u32,
}

impl Rover for World {
    fn look(&mut self, p: LookPorts) {
        p.spot.set(Spot { x: 3, y: -4 });
        // Set, to a value that JSON writes as `null`.
        p.maybe.set(None);
        p.gears.set(vec![Gear::Backward, Gear::Forward]);
    }

    fn work(&mut self, p: WorkPorts) -> Status {
        (*p.state, *p.memory) = (p.state.saturating_add(1), p.memory.saturating_add(1));
        if *p.state < p.steps {
            return Status::Running;
        }
        p.done.set(*p.memory as u32);
        Status::Success
    }

    fn flaky(&mut self, p: FlakyPorts) -> bool {
        *p.memory = p.memory.wrapping_add(1);
        p.memory.is_multiple_of(2)
    }

    /// Ticks one child a tick, in turn, after a first tick on which no child runs.
    fn turns(&mut self, p: TurnsPorts, children: &mut impl Children<Self>) -> Status {
        (*p.state, *p.memory) = (p.state.saturating_add(1), p.memory.wrapping_add(1));
        if *p.state == 1 { Status::Running } else { children.tick(*p.memory as usize % children.len(), self) }
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        SECOND * self.ticks
    }
}

impl Random for World {
    fn next_u32(&mut self) -> u32 {
        self.draws += 1;
        self.draws.wrapping_mul(0x9e37_79b9)
    }
}

/// Ticks a tree, and gives all that an observer is told.
fn run(tree: &mut impl Tree<World>, world: &mut World, ticks: u32) -> Vec<String> {
    let mut last = LastTick::new();
    let tick = |_| {
        if world.ticks % 17 == 3 && world.ticks > 17 {
            tree.halt(world);
        }
        tree.tick_with(world, &mut last);
        world.ticks += 1;
        format!("{last:?}")
    };
    (0..ticks).map(tick).collect()
}

fn after(ticks: u32) -> (Main, World) {
    let (mut tree, mut world) = (Main::new(), World::default());
    run(&mut tree, &mut world, ticks);
    (tree, world)
}

/// A new agent of the same tree.
fn agent() -> Agent<RoverProgram> {
    static PROGRAM: LazyLock<RoverProgram> =
        LazyLock::new(|| RoverProgram::from_file("tests/observe/fixtures/everything.btc").unwrap());
    PROGRAM.instantiate("main").unwrap()
}

const FIXTURE_TICKS: u32 = 4;
const JSON: &str = include_str!("../fixtures/everything.v1.json");
const POSTCARD: &[u8] = include_bytes!("../fixtures/everything.v1.postcard");

#[test]
fn a_tree_restored_at_any_tick_is_equal_and_goes_on_alike() {
    for ticks in 0..45 {
        let (tree, world) = after(ticks);
        let copies: [Main; 4] = [
            serde_json::from_str(&serde_json::to_string(&tree).unwrap()).unwrap(),
            serde_json::from_reader(serde_json::to_vec(&tree).unwrap().as_slice()).unwrap(),
            serde_json::from_value(serde_json::to_value(&tree).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&tree).unwrap()).unwrap(),
        ];
        let expected = run(&mut tree.clone(), &mut world.clone(), 20);
        for mut copy in copies {
            assert_eq!(copy, tree, "after {ticks} ticks");
            assert_eq!(run(&mut copy, &mut world.clone(), 20), expected, "after {ticks} ticks");
        }
    }
}

#[test]
fn the_fixtures_of_version_1_open() {
    let (tree, _) = after(FIXTURE_TICKS);
    assert_eq!(serde_json::from_str::<Main>(JSON).unwrap(), tree);
    assert_eq!(postcard::from_bytes::<Main>(POSTCARD).unwrap(), tree);
}

#[test]
fn version_1_is_written_as_the_fixtures_are() {
    let (tree, _) = after(FIXTURE_TICKS);
    assert_eq!(
        serde_json::to_value(&tree).unwrap(),
        serde_json::from_str::<serde_json::Value>(JSON).unwrap()
    );
    assert_eq!(postcard::to_allocvec(&tree).unwrap(), POSTCARD);
}

#[test]
fn restoring_replaces_all_that_a_used_tree_held() {
    for (saved, used) in [(0, 4), (4, 0), (4, 30), (30, 4)] {
        let snapshot = serde_json::to_value(after(saved).0).unwrap();
        assert_eq!(bracetree::snapshot::restore(after(used).0, snapshot).unwrap(), after(saved).0);
    }
}

#[test]
fn a_snapshot_may_lie_within_other_data() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Game {
        rovers: Vec<Main>,
        score: u32,
    }
    let game = Game { rovers: vec![after(2).0, after(6).0], score: 9 };
    assert_eq!(postcard::from_bytes::<Game>(&postcard::to_allocvec(&game).unwrap()).unwrap(), game);
    assert_eq!(serde_json::from_str::<Game>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
}

mod before {
    bracetree::behavior_tree! {
        enum Gear { Forward, Backward }
        node Drive { in gear: Gear, in speed: u8 }
        #[derive(Serialize)]
        tree main(in gear: Gear = Gear::Forward) = Drive (gear <- gear, speed <- 1)
    }
}

mod edited {
    bracetree::behavior_tree! {
        #[derive(serde::Deserialize)]
        enum Gear { Backward, Neutral, Forward }
        node Drive { in gear: Gear, in speed: u8 }
        /// Comments, labels, layout and the order of bindings are no part of the fingerprint.
        #[derive(serde::Deserialize)]
        tree main(in gear: Gear = Gear::Forward) =
            #[name = "go"]
            Drive (speed <- 1, gear)
    }
}

#[test]
fn a_save_outlasts_harmless_edits_and_a_new_order_of_variants() {
    let mut tree = before::Main::new();
    tree.blackboard.gear = before::Gear::Backward;
    let restored: edited::Main = postcard::from_bytes(&postcard::to_allocvec(&tree).unwrap()).unwrap();
    assert_eq!(restored.blackboard.gear, edited::Gear::Backward);
}
