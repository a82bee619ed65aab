//! The observers and the test kit on an interpreted tree, across reloads.

use bracetree::behavior_tree;
use bracetree::observe::{LastTick, Profile, Why};
use std::time::Duration;

behavior_tree! {
    #[dynamic]
    pub trait Guard;
    node Look -> bool
    node Walk
}

/// Ticks one agent once with each text, under the same observers.
fn observe(texts: &[&str]) -> (LastTick, Why, Profile) {
    let (mut last, mut why, mut profile) =
        (LastTick::new(), Why::new(), Profile::with_clock(|| Duration::ZERO));
    let mut agent = GuardProgram::parse(texts[0]).unwrap().instantiate("main").unwrap();
    let mut world = ScriptedGuard::new();
    world.script("Look", "F").script("Walk", "R");
    for text in texts {
        agent.reload(&GuardProgram::parse(text).unwrap(), &mut world).unwrap();
        agent.tick_with(&mut world, &mut (&mut last, (&mut why, &mut profile)));
    }
    (last, why, profile)
}

fn ticks(profile: &Profile) -> Vec<(String, u64)> {
    profile.nodes().map(|(node, tally)| (node.to_string(), tally.ticks)).collect()
}

#[test]
fn an_edit_starts_each_observer_afresh() {
    let (last, why, profile) =
        observe(&["tree main = Fallback { Look  Sequence { Walk } }", "tree main = Walk"]);
    assert_eq!(last.to_string(), "Running  Walk");
    assert!(why.failure_named("Look").is_none());
    assert_eq!(ticks(&profile), [("Walk".into(), 1)]);
    assert_eq!(profile.to_string().matches("tree main").count(), 2);
}

#[test]
fn new_labels_and_positions_are_followed_and_counts_are_kept() {
    let (last, why, profile) =
        observe(&["tree main = Look", "// A comment.\ntree main = #[name = \"peek\"] Look"]);
    assert_eq!(last.to_string(), "Failure  Look \"peek\"");
    assert_eq!(why.failure_named("peek").unwrap().decider().node().position().line, 2);
    assert_eq!(ticks(&profile), [("peek".into(), 2)]);
}
