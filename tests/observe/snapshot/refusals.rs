//! Snapshots that must be refused, with a reason. The ids are those in `fixtures/everything.v1.json`.

use super::{FIXTURE_TICKS, JSON, Main, POSTCARD, World, agent, before, run};
use bracetree::snapshot::{Error, ErrorKind, restore};
use serde::Deserializer;
use serde_json::{Value, json};

/// Opens a snapshot with both engines, which must agree.
fn open<'de, D>(source: impl Fn() -> D) -> Result<Main, Error>
where
    for<'a> &'a mut D: Deserializer<'de>,
{
    let (compiled, interpreted) = (restore(Main::new(), &mut source()), restore(agent(), &mut source()));
    // Of two nodes that cannot run together, an engine may name either.
    let reason = |error: &Error| Some(error.to_string()).filter(|text| !text.contains("running together"));
    assert_eq!(compiled.as_ref().err().map(reason), interpreted.as_ref().err().map(reason));
    if let (Ok(tree), Ok(mut agent)) = (&compiled, interpreted) {
        let world = World { ticks: FIXTURE_TICKS, draws: 0 };
        assert_eq!(run(&mut tree.clone(), &mut world.clone(), 3), run(&mut agent, &mut world.clone(), 3));
    }
    compiled
}

fn open_text(text: &str) -> Result<Main, Error> {
    open(|| serde_json::Deserializer::from_str(text))
}

fn open_bytes(bytes: &[u8]) -> Result<Main, Error> {
    open(|| postcard::Deserializer::from_bytes(bytes))
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Main, Error> {
    let mut snapshot: Value = serde_json::from_str(JSON).unwrap();
    edit(&mut snapshot);
    open_text(&snapshot.to_string())
}

#[track_caller]
fn is_damaged(result: Result<Main, Error>, reason: &str) {
    let error = result.expect_err(reason);
    assert_eq!(error.kind(), ErrorKind::Damaged, "{error}");
    assert!(error.to_string().contains(reason), "{error}");
}

fn with_running(remove: &[u64], add: &[u64]) -> Result<Main, Error> {
    edited(|snapshot| {
        let ids = snapshot["running"].as_array().unwrap().iter().filter_map(Value::as_u64);
        let mut ids: Vec<_> = ids.filter(|id| !remove.contains(id)).chain(add.iter().copied()).collect();
        ids.sort_unstable();
        snapshot["running"] = json!(ids);
    })
}

fn with_value(key: &str, value: Value) -> Result<Main, Error> {
    edited(|snapshot| snapshot["values"][key] = value)
}

#[test]
fn another_tree() {
    let other = before::Main::new();
    let error = open_bytes(&postcard::to_allocvec(&other).unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OtherTree);
    let error = serde_json::from_value::<Main>(serde_json::to_value(&other).unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("the snapshot is of another tree, or of `main` before an edit"));
}

#[test]
fn a_later_version_whatever_follows() {
    for error in [open_text(r#"{"bracetree": 2, "novelty": 1}"#).unwrap_err(), open_bytes(&[2]).unwrap_err()]
    {
        assert_eq!(error.kind(), ErrorKind::LaterVersion);
        assert_eq!(
            error.to_string(),
            "the snapshot has format version 2, and this release reads up to version 1"
        );
    }
}

#[test]
fn wrong_fields() {
    is_damaged(open_text("{}"), "it has no `bracetree`");
    is_damaged(open_text("7"), "expected a snapshot of a behavior tree");
    is_damaged(open_text(r#"{"values": {}}"#), "it has \"values\" in place of `bracetree`; its fields are");
    is_damaged(edited(|snapshot| snapshot["zeal"] = json!(1)), "\"zeal\" follows `values`");
    is_damaged(edited(|snapshot| snapshot["bracetree"] = json!(0)), "no format version 0");
    is_damaged(edited(|snapshot| snapshot["fingerprint"] = json!("12")), "not 16 hexadecimal digits");
}

#[test]
fn impossible_points() {
    is_damaged(edited(|snapshot| snapshot["running"] = json!([21, 21])), "do not rise");
    is_damaged(with_running(&[], &[58]), "has node 58, and the tree has no such node");
    is_damaged(edited(|snapshot| snapshot["running"] = json!([2])), "node 2 Look cannot be left running");
    // Two children of a Sequence, a node with its own child, and a call with nothing in it.
    is_damaged(with_running(&[], &[57]), "node 57 Work cannot be left running together");
    is_damaged(with_running(&[], &[49]), "node 49 Turns cannot");
    is_damaged(with_running(&[26], &[24]), "node 24 Chore cannot");
}

#[test]
fn impossible_children() {
    for (remove, add, node) in [
        (&[35][..], &[][..], "34 Race"),
        (&[], &[41], "38 TryCatch"),
        (&[], &[43], "42 RandomSequence"),
        (&[48], &[46], "46 Utility"),
        (&[54, 55], &[52], "52 Parallel"),
    ] {
        is_damaged(
            with_running(remove, add),
            &format!("node {node} cannot have just these children running"),
        );
    }
}

#[test]
fn impossible_progress() {
    for (key, value) in [
        ("8.successes", json!(12)),
        ("42.order", json!([2, 2, 0])),
        ("42.order", json!([2, 0])),
        ("42.order", json!([2, 0, 3])),
        ("30.index", json!(0)),
        ("3.result", json!(3)),
    ] {
        is_damaged(with_value(key, value), "is impossible for that node");
    }
    is_damaged(with_running(&[39], &[41]), "`38.catches_halt` (of TryCatch) is impossible");
}

#[test]
fn each_value_must_be_there_once() {
    let fixture: Value = serde_json::from_str(JSON).unwrap();
    for (key, value) in fixture["values"].as_object().unwrap() {
        let without = edited(|snapshot| drop(snapshot["values"].as_object_mut().unwrap().remove(key)));
        is_damaged(without.clone(), &format!("`{key}` "));
        is_damaged(without, " is missing");
        let twice = JSON.replace("\"values\": {", &format!("\"values\": {{\"{key}\": {value},"));
        is_damaged(open_text(&twice), " is there twice");
    }
    is_damaged(edited(|snapshot| snapshot["unset"] = json!([])), "`last` is missing");
    is_damaged(with_value("last", json!(1)), "`last` is there twice");
}

#[test]
fn wrong_values() {
    is_damaged(with_value("hp", json!(1)), "`hp` is no value of this tree");
    is_damaged(with_value("57.state", json!(1)), "`57.state` (of Work) is no value of this tree");
    is_damaged(with_value("26.state", json!("two")), "`26.state` (of Work) cannot be read: invalid type");
    is_damaged(with_value("gear", json!("Up")), "unknown variant `Up`, expected `Forward` or `Backward`");
    is_damaged(
        edited(|snapshot| snapshot["unset"] = json!(["name"])),
        "`name` is in `unset`, but always has",
    );
}

#[test]
fn a_snapshot_that_is_cut_short() {
    for length in 0..POSTCARD.len() {
        is_damaged(open_bytes(&POSTCARD[..length]), "damaged");
    }
    for length in (0..JSON.trim_end().len()).step_by(7) {
        is_damaged(open_text(&JSON[..length]), "EOF");
    }
}

/// A changed number is still a snapshot, and what opens is run.
#[test]
fn no_changed_byte_causes_a_panic() {
    let opens = |&(place, mask): &(usize, u8)| {
        let mut bytes = POSTCARD.to_vec();
        bytes[place] ^= mask;
        open_bytes(&bytes).is_ok()
    };
    let changes = (0..POSTCARD.len()).flat_map(|place| [(place, 0x01), (place, 0x84)]);
    let opened = changes.filter(opens).count();
    assert!((1..POSTCARD.len() / 2).contains(&opened), "{opened} of {} opened", 2 * POSTCARD.len());
}
