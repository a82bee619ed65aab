//! Seeded random trees on both engines, under random scripts.

mod engines;
mod ground_rules;
mod ledger;
mod play;
mod snapshots;

use bracetree::Tree;
use bracetree::dynamic::Agent;
use bracetree_generated_tests::{HOME, LIMIT, NodesProgram, Run, Spot, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A tree of either engine.
trait Subject: Tree<World> {
    fn json(&self) -> String;
    fn postcard(&self) -> Vec<u8>;
    fn copy(&self) -> Box<dyn Subject>;
}

impl<T: Tree<World> + Serialize + Clone + 'static> Subject for T {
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

    /// Whether it has a node that may take time to stop.
    fn lingers(&self) -> bool {
        ["Slow", "Helm", "Finally"].iter().any(|name| self.text.contains(name))
    }

    fn interpreted(&self) -> Agent<NodesProgram> {
        NodesProgram::parse(self.text).unwrap_or_else(|error| panic!("{error}")).instantiate("main").unwrap()
    }
}

macro_rules! cases {
    ($(($tree:ty, $text:expr),)*) => {
        const CASES: &[Case] = &[$(Case::of::<$tree>($text)),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/random.rs"));
