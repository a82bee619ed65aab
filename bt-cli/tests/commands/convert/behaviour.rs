//! Translations that take several nodes, run. Each expected run is also BehaviorTree.CPP 4.8's.

use super::{xml, xml_with};
use crate::sandbox::Sandbox;

/// Each tick's events and status, with `|` between ticks. `A` follows `script`, and other leaves succeed.
fn run(xml: &str, script: &str, ticks: usize) -> String {
    let outcome = Sandbox::new().pipe(xml, &format!("run - --json --ticks {ticks} --script A={script}"));
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    let ticks = outcome.json_lines().into_iter().map(|tick| {
        let parts = tick["events"].as_array().unwrap().iter().chain([&tick["status"]]);
        parts.map(|part| part.as_str().unwrap()).collect::<Vec<_>>().join(", ")
    });
    ticks.collect::<Vec<_>>().join(" | ")
}

/// `nodes` under a ReactiveSequence, with `t` counting ticks from 1.
fn counted(nodes: &str) -> String {
    let start =
        r#"<RunOnce then_skip="false"><Script code="t := 0; log := 0"/></RunOnce><Script code="t += 1"/>"#;
    xml(&format!("<ReactiveSequence>{start}{nodes}</ReactiveSequence>"))
}

#[test]
fn guards_are_tested_as_the_node_starts_but_while_on_every_tick() {
    for (node, expected) in [
        (r#"<A _skipIf="t > 1"/>"#, "A start R, R | A resume S, S | S"),
        (r#"<A _failureIf="t > 1" _successIf="t > 1"/>"#, "A start R, R | A resume S, S | F"),
        (r#"<A _while="t != 2"/>"#, "A start R, R | A halt, S | A start R, R"),
        (r#"<Precondition if="t == 1"><A/></Precondition>"#, "A start R, R | A resume S, S | F"),
        (r#"<Precondition if="t == 2" else="RUNNING"><A/></Precondition>"#, "R | A start S, S | R"),
        (r#"<Fallback><A _skipIf="t != 2"/><B/></Fallback>"#, "B start S, S | A start S, S | B start S, S"),
    ] {
        assert_eq!(run(&counted(node), "RS", 3), expected, "{node}");
    }
}

#[test]
fn scripts_follow_results_even_forced_ones_but_not_skips() {
    let node = r#"<ForceSuccess><A _failureIf="t == 3" _skipIf="t == 4" _onSuccess="log := 1" _onFailure="log := 2"
        _post="log += 10"/></ForceSuccess><Switch2 variable="{log}" case_1="11" case_2="12"><Won/><Lost/><Neither/></Switch2>"#;
    let expected =
        "A start S, Won start S, S | A start F, Lost start S, S | Lost start S, S | Neither start S, S";
    assert_eq!(run(&counted(&format!(r#"<Script code="log := 0"/>{node}"#)), "SF", 4), expected);
}

#[test]
fn on_halted_runs_for_a_halt_and_not_for_a_failure() {
    let tree = counted(r#"<A _while="t != 3" _onHalted="log := t"/><ScriptCondition code="log == 3"/>"#);
    assert_eq!(run(&tree, "FR", 3), "A start F, F | A start R, R | A halt, S");
}

#[test]
fn run_once_is_skipped_after_a_failure_unless_told_otherwise() {
    let tree = |flag| xml(&format!("<Sequence><RunOnce {flag}><A/></RunOnce><B/></Sequence>"));
    assert_eq!(run(&tree(""), "F", 2), "A start F, F | B start S, S");
    assert_eq!(run(&tree("then_skip=\"false\""), "F", 2), "A start F, F | F");
}

#[test]
fn a_literal_that_a_subtree_changes_is_set_once() {
    let subtree =
        r#"<BehaviorTree ID="Sub"><A _failureIf="job == 'done'" _onSuccess="job = 'done'"/></BehaviorTree>"#;
    let tree = xml_with(r#"<SubTree ID="Sub" job="new"/>"#, subtree);
    assert_eq!(run(&tree, "S", 3), "A start S, S | F | F");
}
