//! The stored snapshots of version 1, which were saved with no outline, opened after an edit.

use super::{FIXTURE_TICKS, JSON, Main, POSTCARD, RoverProgram, after, run};
use bracetree::dynamic::outline_of;
use bracetree::snapshot::migrate;
use bracetree::{Inspect, Outline};

const OUTLINE: &str = include_str!("../fixtures/everything.v1.outline");

fn old_text() -> String {
    include_str!("../fixtures/everything.btc").replace("nodes.btc", "tests/observe/fixtures/nodes.btc")
}

#[test]
fn the_stored_outline_is_that_of_the_tree_on_both_engines_and_of_its_text() {
    let stored: Outline = OUTLINE.parse().unwrap();
    assert_eq!(
        [Main::new().outline(), super::agent().outline(), outline_of(&old_text(), "main").unwrap()],
        [0; 3].map(|_| stored.clone())
    );
    let (tree, mut world) = after(FIXTURE_TICKS);
    let (migrated, report) =
        migrate(Main::new(), &stored, &mut postcard::Deserializer::from_bytes(POSTCARD), &mut world).unwrap();
    assert_eq!((migrated, report.is_empty()), (tree, true));
}

#[test]
fn they_go_on_after_an_edit_as_an_agent_that_was_updated() {
    let outline = outline_of(&old_text(), "main").unwrap();
    let edited = old_text()
        .replace("Repeat (n <- 5)", "Repeat (n <- 6)")
        .replace("Work (steps <- 7)", "Work (steps <- 9)");
    let program = RoverProgram::parse(edited.replace("ParallelAll {", "ParallelAll { Flaky")).unwrap();
    let (mut updated, mut world) = (super::agent(), super::World::default());
    run(&mut updated, &mut world, FIXTURE_TICKS);
    let report = updated.update(&program, &mut world).unwrap();
    assert_eq!(report.halted().iter().map(|halted| halted.name()).collect::<Vec<_>>(), ["Work"]);

    let new = || program.instantiate("main").unwrap();
    let from_json =
        migrate(new(), &outline, &mut serde_json::Deserializer::from_str(JSON), &mut world).unwrap();
    let from_postcard =
        migrate(new(), &outline, &mut postcard::Deserializer::from_bytes(POSTCARD), &mut world).unwrap();
    let expected = (run(&mut updated, &mut world.clone(), 12), report);
    for (mut agent, report) in [from_json, from_postcard] {
        assert_eq!((run(&mut agent, &mut world.clone(), 12), report), expected);
    }
}
