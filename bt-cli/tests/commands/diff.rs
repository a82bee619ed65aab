use crate::sandbox::{GUARD, Outcome, Sandbox};
use serde_json::json;

fn diff(edited: &str, flags: &str) -> Outcome {
    Sandbox::new().with("new.btc", edited).bt(&format!("diff guard.btc new.btc {flags}"))
}

#[test]
fn tuning_and_layout_interrupt_nothing() {
    let tuned = GUARD.replace("hp < 20", "// Braver.\nhp < 10").replace("1s", "5s").replace("Chase", "Hunt");
    assert_eq!(diff(&tuned, "").quiet(), "`main`: 0 of 3 running places interrupted, 0 lost\n");
    assert_eq!(diff(&tuned, "--json").quiet(), "");
}

#[test]
fn json_has_each_place_its_cause_and_each_loss() {
    let effects = diff(&GUARD.replace("enemy", "foe"), "--json").json_lines();
    let at = |effect: usize, pointer| effects[effect].pointer(pointer).unwrap().clone();
    assert_eq!(effects.len(), 2);
    assert_eq!(
        ["/tree", "/effect", "/node/name", "/node/line", "/cause/name", "/reason", "/restarts/file"]
            .map(|key| at(0, key)),
        [
            json!("main"),
            json!("interrupted"),
            json!("Walk"),
            json!(15),
            json!("Chase"),
            json!("changed"),
            json!("new.btc")
        ]
    );
    assert_eq!(["/effect", "/kind", "/name"].map(|key| at(1, key)), ["lost", "variable", "enemy"]);
}

#[test]
fn it_names_what_a_save_would_lose() {
    let old = "enum M { A, B }  node Dig { state: u8 }  node Drop -> ()
        tree main(in m: M) = Finally { Dig Drop }  pub tree other = Dig";
    let sandbox = Sandbox::new()
        .with("old.btc", old)
        .with("new.btc", "enum M { A }  node Nap  tree main(in m: M) = Nap");
    let printed = sandbox.bt("diff old.btc new.btc").ok();
    for expected in [
        "the whole tree stops",
        "the cleanup of Finally is lost in a save",
        "the halt of Dig is lost in a save",
        "the variable `m` is lost, if it is B",
        "`other` is gone",
    ] {
        assert!(printed.contains(expected), "{printed}");
    }
    assert!(!sandbox.bt("diff old.btc new.btc --tree main").ok().contains("other"));
}

#[test]
fn a_file_with_a_mistake_is_refused() {
    diff("tree main = Wlak", "").fails(1, "new.btc:1:13");
    Sandbox::new().bt("diff - -").fails(2, "only once");
}

#[test]
fn outline_writes_what_the_library_stores() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/observe/fixtures");
    let read = |name| std::fs::read_to_string(format!("{fixtures}/{name}")).unwrap();
    let sandbox = Sandbox::new().with("old.btc", read("everything.btc")).with("nodes.btc", read("nodes.btc"));
    assert_eq!(sandbox.bt("outline old.btc").ok(), read("everything.v1.outline"));
}
