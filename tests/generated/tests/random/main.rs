//! Seeded random trees on both engines, under random scripts.

mod edits;
mod engines;
#[path = "../../build/expressions/mod.rs"]
mod expressions;
mod ground_rules;
mod ledger;
mod mutation;
mod play;
mod snapshots;
#[path = "../../build/trees/mod.rs"]
mod trees;

use bracetree::dynamic::Agent;
use bracetree::{Inspect, Observer, Status, Tree};
use bracetree_generated_tests::{HOME, Job, LIMIT, NodesProgram, Point, Pose, Run, Spot, Trouble, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A tree of either engine. It is no `dyn Tree`, whose polls would double the code that each tree compiles to.
trait Subject: Inspect {
    fn tick(&mut self, world: &mut World) -> Status;
    fn tick_with(&mut self, world: &mut World, observer: &mut dyn Observer) -> Status;
    fn halt(&mut self, world: &mut World);
    fn halt_with(&mut self, world: &mut World, observer: &mut dyn Observer);
    fn stop(&mut self, world: &mut World) -> Status;
    fn stop_with(&mut self, world: &mut World, observer: &mut dyn Observer) -> Status;
    fn reset(&mut self, world: &mut World);
    fn json(&self) -> String;
    fn postcard(&self) -> Vec<u8>;
    fn copy(&self) -> Box<dyn Subject>;
}

impl<T: Tree<World> + Serialize + Clone + 'static> Subject for T {
    fn tick(&mut self, world: &mut World) -> Status {
        Tree::tick(self, world)
    }
    fn tick_with(&mut self, world: &mut World, observer: &mut dyn Observer) -> Status {
        Tree::tick_with(self, world, observer)
    }
    fn halt(&mut self, world: &mut World) {
        Tree::halt(self, world)
    }
    fn halt_with(&mut self, world: &mut World, observer: &mut dyn Observer) {
        Tree::halt_with(self, world, observer)
    }
    fn stop(&mut self, world: &mut World) -> Status {
        Tree::stop(self, world)
    }
    fn stop_with(&mut self, world: &mut World, observer: &mut dyn Observer) -> Status {
        Tree::stop_with(self, world, observer)
    }
    fn reset(&mut self, world: &mut World) {
        Tree::reset(self, world)
    }
    fn json(&self) -> String {
        serde_json::to_string(self).unwrap()
    }
    fn postcard(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap()
    }
    fn copy(&self) -> Box<dyn Subject> {
        Box::new(self.clone())
    }
}

/// One tree's text, and the ways to get its compiled type.
struct Case {
    text: &'static str,
    compiled: fn() -> Box<dyn Subject>,
    from_json: fn(&str) -> Box<dyn Subject>,
    from_postcard: fn(&[u8]) -> Box<dyn Subject>,
}

impl Case {
    const fn of<T: Subject + Default + DeserializeOwned + 'static>(text: &'static str) -> Case {
        Case {
            text,
            compiled: || Box::new(T::default()),
            from_json: |text| Box::new(serde_json::from_str::<T>(text).unwrap()),
            from_postcard: |bytes| Box::new(postcard::from_bytes::<T>(bytes).unwrap()),
        }
    }

    fn lingers(&self) -> bool {
        lingers(self.text)
    }

    fn interpreted(&self) -> Agent<NodesProgram> {
        interpreted(self.text)
    }
}

/// Whether a tree has a node that may take time to stop.
fn lingers(text: &str) -> bool {
    ["Slow", "Helm", "Finally"].iter().any(|name| text.contains(name))
}

/// The text of a random tree that the build script has not seen.
fn uncompiled(seed: u64) -> String {
    trees::random(seed).replace("tree ", "#[allow(never_written, missing_argument)] tree ")
}

fn interpreted(text: &str) -> Agent<NodesProgram> {
    NodesProgram::parse(text).unwrap_or_else(|error| panic!("{error}")).instantiate("main").unwrap()
}

macro_rules! cases {
    ($(($tree:ty, $text:expr),)*) => {
        const CASES: &[Case] = &[$(Case::of::<$tree>($text)),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/random.rs"));
