//! The traces recorded from BehaviorTree.CPP, event for event.

use crate::{Script, cases, engines, letter};
use serde_json::{Value, json};

include!(concat!(env!("OUT_DIR"), "/traces.rs"));

#[test]
#[ignore = "reads ../shared"]
fn shared_traces_are_reproduced() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/traces/btcpp.jsonl");
    let lines = std::fs::read_to_string(path).expect("../shared lies beside the checkout");
    assert_eq!(
        (lines.lines().count(), CASES.len()),
        (212, 212),
        "the traces must be there when this test is built"
    );
    for (line, case) in lines.lines().zip(CASES) {
        let trace: Value = serde_json::from_str(line).unwrap();
        for (engine, mut tree) in engines(case) {
            let mut script = Script { leaves: trace["leaves"].clone(), tick: 0, events: Vec::new() };
            for (tick, expected) in trace["ticks"].as_array().unwrap().iter().enumerate() {
                script.tick = tick;
                if trace["halt_before"].as_array().unwrap().contains(&json!(tick)) {
                    tree.halt(&mut script);
                }
                let status = letter(tree.tick(&mut script));
                let got = json!({ "status": status, "events": std::mem::take(&mut script.events) });
                assert_eq!(&got, expected, "{engine} {}, tick {tick}: {}", trace["name"], case.1);
            }
        }
    }
}
