//! Saves of an earlier build, whose nodes and types may be gone, opened in a compiled tree.

use super::{Spot, World, load};
use bracetree::dynamic::outline_of;
use bracetree::snapshot::{ErrorKind, Migrating, migrate, restore};
use bracetree::{Inspect, behavior_tree};
use serde::de::DeserializeSeed;
use serde_json::json;

mod earlier {
    use super::*;

    #[derive(Default, serde::Serialize)]
    pub struct Song(u8, String);

    behavior_tree! {
        pub trait Nodes;
        node Release -> ()
        node Work { state: u32 }
        node Patrol { state: Vec<u8> }
        node Sing { state: Song }
        node Drive { state: u32, winds_down }

        #[derive(Serialize)]
        pub tree plain(in gold = 5, in map: [Option<Spot>; 2], in name = "Al") = Parallel { Work Patrol }
        #[derive(Serialize)]
        pub tree singer = Parallel { Work Sing }
        #[derive(Serialize)]
        pub tree driver = Finally { Drive Release }
    }

    /// The outline of a tree, and the tree after a tick.
    pub fn ticked<T: Default + bracetree::Tree<ScriptedNodes>>() -> (bracetree::Outline, T) {
        let (mut tree, mut world) = (T::default(), ScriptedNodes::new());
        ["Work", "Patrol", "Sing", "Drive"].into_iter().for_each(|node| _ = world.script(node, "R"));
        tree.tick(&mut world);
        (tree.outline(), tree)
    }
}

behavior_tree! {
    use trait super::Worker;

    #[derive(Serialize, Deserialize, Debug)]
    tree main(in gold = 0) = Pay && Work (speed <- 2)
}

fn from_postcard<T: serde::Serialize>(
    (outline, tree): &(bracetree::Outline, T),
    world: &mut World,
) -> Result<(Main, bracetree::edit::Report), bracetree::snapshot::Error> {
    let bytes = postcard::to_allocvec(tree).unwrap();
    migrate(Main::new(), outline, &mut postcard::Deserializer::from_bytes(&bytes), world)
}

fn lost(report: &bracetree::edit::Report) -> Vec<String> {
    report.lost().iter().map(ToString::to_string).collect()
}

#[test]
fn a_halt_reaches_each_node_that_is_still_declared_with_its_state() {
    let (mut saved, mut world) = (earlier::ticked::<earlier::Plain>(), World::default());
    saved.1.blackboard.map = Some([Some(Spot(1)), None]);
    let (tree, report) = from_postcard(&saved, &mut world).unwrap();
    assert_eq!((world.calls(), tree.blackboard.gold), ("halt work 0".into(), 5));
    assert_eq!(lost(&report), ["the variable `map`", "the variable `name`", "the halt of Patrol"]);
}

#[test]
fn a_cleanup_that_is_gone_is_reported_and_so_is_a_wind_down_with_no_place() {
    let mut world = World::default();
    let (_, report) = from_postcard(&earlier::ticked::<earlier::Driver>(), &mut world).unwrap();
    assert_eq!(world.calls(), "halt drive, brake 1");
    assert_eq!(lost(&report), ["the wind-down of Drive", "the cleanup of Finally"]);
}

#[test]
fn a_type_that_is_gone_is_skipped_in_json_and_refused_in_postcard() {
    let (saved, mut world) = (earlier::ticked::<earlier::Singer>(), World::default());
    let error = from_postcard(&saved, &mut world).unwrap_err();
    assert_eq!((error.kind(), world.calls()), (ErrorKind::UnknownType, String::new()));
    assert!(error.to_string().contains("`2.state` (of Sing) holds a `Song`"), "{error}");

    let seed = Migrating::new(Main::new(), &saved.0, &mut world);
    let (_, report) = seed.deserialize(serde_json::to_value(&saved.1).unwrap()).unwrap();
    assert_eq!((world.calls(), lost(&report)), ("halt work 0".into(), vec!["the halt of Sing".into()]));
}

#[test]
fn a_wrong_outline_or_a_damaged_snapshot_is_refused_before_any_halt() {
    let (outline, tree) = earlier::ticked::<earlier::Singer>();
    let (saved, mut world) = (serde_json::to_value(&tree).unwrap(), World::default());
    let error = migrate(Main::new(), &Main::new().outline(), &saved, &mut world).unwrap_err();
    assert!(
        error.kind() == ErrorKind::OtherTree && error.to_string().starts_with("the outline is not"),
        "{error}"
    );
    for (field, value, cause) in [
        ("running", json!([0, 1]), "together with the other nodes"),
        ("running", json!([9]), "no such node"),
        ("running", json!([1]), "`2.state` is no value"),
        ("unset", json!(["1.state"]), "always has a value"),
        ("values", json!({ "0.successes": 0, "1.state": 0 }), "`2.state` is missing"),
        ("values", json!({ "0.successes": 0, "1.state": "many", "2.state": 0 }), "`1.state` cannot be read"),
        ("zone", json!(1), "follows `values`"),
    ] {
        let mut damaged = saved.clone();
        damaged[field] = value;
        let error = migrate(Main::new(), &outline, damaged, &mut world).unwrap_err();
        assert!(error.kind() == ErrorKind::Damaged && error.to_string().contains(cause), "{error}");
    }
    assert_eq!(world.calls(), "");
}

#[test]
fn an_old_text_may_declare_nodes_that_are_gone() {
    let outline = outline_of(
        "node Work { state: u32 }  node Sing { state: Song }  pub tree singer = Parallel { Work Sing }",
        "singer",
    );
    assert_eq!(outline.unwrap(), earlier::Singer::new().outline());
    assert!(outline_of("tree main = Sing", "main").unwrap_err().to_string().contains("`Sing`"));
}

#[test]
fn a_some_that_json_writes_as_null_is_refused_and_postcard_keeps_it() {
    behavior_tree! {
        pub trait Idle;
        #[derive(Serialize, Deserialize, Debug)]
        pub tree kept(in range: Option<f32>, in list: Vec<Option<Option<u8>>>) = AlwaysRunning
    }
    for (range, list, culprit) in [(f32::INFINITY, Some(Some(1)), "`range`"), (1.0, Some(None), "`list`")] {
        let mut tree = Kept::new();
        (tree.blackboard.range, tree.blackboard.list) = (Some(Some(range)), Some(vec![None, list]));
        let error = restore(Kept::new(), serde_json::to_value(&tree).unwrap()).unwrap_err().to_string();
        assert!(error.contains(&format!("{culprit} held a `Some` of")), "{error}");
        let kept: Kept = postcard::from_bytes(&postcard::to_allocvec(&tree).unwrap()).unwrap();
        assert_eq!(format!("{kept:?}"), format!("{tree:?}"));
    }
}

#[test]
fn a_snapshot_must_say_that_a_node_is_about_to_start() {
    let (mut agent, mut world) = (load("Pay && Sequence { Work }"), World::default());
    world.run(&mut agent, 1);
    agent.update(&super::program("Pay && Sequence { Claim Work }"), &mut world).unwrap();
    let mut saved = serde_json::to_value(&agent).unwrap();
    assert_eq!((&saved["running"], &saved["unset"]), (&json!([2]), &json!(["2.(start)"])));
    saved["unset"] = json!([]);
    assert_eq!(restore(agent, saved).unwrap_err().kind(), ErrorKind::Damaged);
}
