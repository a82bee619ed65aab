//! What BehaviorTree.CPP did with the same trees.

use crate::{Letters, Log, simulate};
use serde_json::{Value, json};

#[test]
#[ignore = "reads ../shared"]
fn shared_traces_are_reproduced() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/traces/btcpp.jsonl");
    let cases = std::fs::read_to_string(path).expect(path);
    assert_eq!(cases.lines().count(), 212);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let mut simulation = simulate(case["tree"].as_str().unwrap());
        let scripts = serde_json::from_value(case["leaves"].clone()).unwrap();
        let mut letters = Letters { scripts, ..Letters::default() };
        for (tick, expected) in case["ticks"].as_array().unwrap().iter().enumerate() {
            if case["halt_before"].as_array().unwrap().contains(&tick.into()) {
                simulation.halt(&mut letters, &mut None::<Log>);
            }
            let (status, events) = letters.step(&mut simulation);
            assert_eq!(
                json!({ "status": status, "events": events }),
                *expected,
                "tick {tick} of {}",
                case["tree"]
            );
        }
    }
}
