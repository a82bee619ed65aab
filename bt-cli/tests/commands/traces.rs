//! The traces recorded from BehaviorTree.CPP, reproduced through the binary.

use crate::sandbox::Sandbox;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct Trace {
    name: String,
    /// The same in `.btc`, in one of the files.
    #[serde(default)]
    tree: String,
    xml: String,
    leaves: BTreeMap<String, String>,
    halt_before: Vec<u32>,
    ticks: Vec<serde_json::Value>,
}

const PLAIN: (&str, usize) = ("btcpp.jsonl", 212);
const XML: (&str, usize) = ("xml.jsonl", 312);

fn assert_reproduced((file, count): (&str, usize), text_of: impl Fn(&Sandbox, &Trace) -> String) {
    let path = format!("{}/../../shared/traces/{file}", env!("CARGO_MANIFEST_DIR"));
    let lines = std::fs::read_to_string(path).unwrap();
    assert_eq!(lines.lines().count(), count);
    let sandbox = Sandbox::new();
    for line in lines.lines() {
        let trace: Trace = serde_json::from_str(line).unwrap();
        let mut command = format!("run - --infer --json --ticks {}", trace.ticks.len());
        command.extend(trace.leaves.iter().map(|(leaf, script)| format!(" --script {leaf}={script}")));
        let halts: Vec<_> = trace.halt_before.iter().map(u32::to_string).collect();
        command += &format!(" --halt-before={}", halts.join(","));
        let outcome = sandbox.pipe(&text_of(&sandbox, &trace), &command);
        assert_eq!(outcome.json_lines(), trace.ticks, "{}: {}", trace.name, outcome.stderr);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn shared_traces_from_btc() {
    assert_reproduced(PLAIN, |_, trace| trace.tree.clone());
}

#[test]
#[ignore = "reads ../shared"]
fn shared_traces_from_xml() {
    assert_reproduced(PLAIN, |_, trace| trace.xml.clone());
}

#[test]
#[ignore = "reads ../shared"]
fn shared_traces_after_btc_to_xml_to_btc() {
    assert_reproduced(PLAIN, |sandbox, trace| {
        let xml = sandbox.pipe(&trace.tree, "convert - --infer --to xml").ok();
        sandbox.pipe(&xml, "convert - --to btc").ok()
    });
}

#[test]
#[ignore = "reads ../shared"]
fn shared_traces_of_nav2_skipping_scripts_subtrees_and_loops() {
    assert_reproduced(XML, |_, trace| trace.xml.clone());
}
