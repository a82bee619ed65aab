//! A save of version 1 opens however this release would print the tree's literals and names.

use crate::SECOND;
use bracetree::snapshot::restore;
use bracetree::{Clock, Status, behavior_tree};
use std::time::Duration;

behavior_tree! {
    #[dynamic(clock, serde)]
    pub trait Walker;
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    include "tests/observe/fixtures/literals.btc";
}

struct World;

impl Walker for World {
    fn go(&mut self, p: GoPorts) -> Status {
        *p.state += 1;
        Status::Running
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        SECOND
    }
}

fn saved_tree() -> Main {
    let mut tree = Main::new();
    tree.tick(&mut World);
    tree.tick(&mut World);
    tree
}

const JSON: &str = include_str!("../fixtures/literals.v1.json");
const POSTCARD: &[u8] = include_bytes!("../fixtures/literals.v1.postcard");

#[test]
fn the_fixtures_open_in_a_compiled_tree() {
    assert_eq!(serde_json::from_str::<Main>(JSON).unwrap(), saved_tree());
    assert_eq!(postcard::from_bytes::<Main>(POSTCARD).unwrap(), saved_tree());
}

#[test]
fn the_fixtures_open_in_a_loaded_tree() {
    let program = WalkerProgram::from_file("tests/observe/fixtures/literals.btc").unwrap();
    let new = || program.instantiate("main").unwrap();
    let from_json = restore(new(), &mut serde_json::Deserializer::from_str(JSON)).unwrap();
    let from_postcard = restore(new(), &mut postcard::Deserializer::from_bytes(POSTCARD)).unwrap();
    for agent in [from_json, from_postcard] {
        assert_eq!(postcard::to_allocvec(&agent).unwrap(), POSTCARD);
    }
}
