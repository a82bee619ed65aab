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

/// One tick of `nodes`, after `script`.
fn once(script: &str, nodes: &str) -> String {
    run(
        &xml(&format!(
            r#"<Sequence><Script code="{script}"/><ForceSuccess><A _failureIf="true"/></ForceSuccess>{nodes}</Sequence>"#
        )),
        "S",
        1,
    )
}

#[test]
fn a_test_with_a_fault_runs_nothing() {
    for test in ["unset < 10", "!unset", "!(unset < 1 && big > 0)", "unset || big > 0", "big * big > 0"] {
        for node in [
            format!(r#"<B _failureIf="{test}"/>"#),
            format!(r#"<B _successIf="{test}"/>"#),
            format!(r#"<B _skipIf="{test}"/>"#),
            format!(r#"<B _while="{test}"/>"#),
            format!(r#"<Precondition if="{test}" else="SUCCESS"><B/></Precondition>"#),
            format!(r#"<ScriptCondition code="{test}"/>"#),
            format!(r#"<Script code="x := ({test}) ? 1 : 2"/>"#),
            format!(r#"<Script code="x := 1; x += ({test})"/>"#),
        ] {
            assert_eq!(once("big := 9000000000000", &format!("{node}<C/>")), "F", "{node}");
        }
    }
}

#[test]
fn scripts_have_the_values_that_they_have_there() {
    for (script, test) in [
        ("a := b := 3", "a == 3 && b == 3"),
        ("a := 2; n := 1; n += a > 0", "n == 2"),
        ("a := 1\n b := a + 1", "b == 2"),
        ("a := 1; b := a + (a := 5)", "b == 6"),
        ("a := 6", "(a & 3 | 8 ^ 1) == 11 && ~a == -7"),
        ("a := 6; b := a / 4", "(a & 2) == 2 && b > 1.4"),
        ("a := 'x'; b := a .. 'y' + a .. 1", "b == 'xyx1'"),
        ("a := 3", "1 < a + 1 <= 4"),
        ("mode := Fast", "mode == Fast && mode != Slow"),
    ] {
        assert_eq!(once(script, &format!(r#"<ScriptCondition code="{test}"/>"#)), "S", "{script}");
    }
    let texts = r#"<SetBlackboard output_key="a" value="10"/><SetBlackboard output_key="b" value="9"/>"#;
    assert_eq!(once("", &format!(r#"{texts}<ScriptCondition code="a < b"/>"#)), "S");
    assert_eq!(once("a := 1", r#"<UnsetBlackboard key="a"/><B _successIf="a > 0"/>"#), "F");
}

#[test]
fn a_switch_compares_as_it_does_there() {
    let switch = |cases| format!(r#"<Switch2 variable="{{v}}" {cases}><First/><Second/><Other/></Switch2>"#);
    assert_eq!(once("v := Fast", &switch(r#"case_1="Slow" case_2="Fast""#)), "Second start S, S");
    assert_eq!(once("v := '1.0'", &switch(r#"case_1="1" case_2="x""#)), "First start S, S");
    assert_eq!(once("", &switch(r#"case_1="1" case_2="2""#)), "Other start S, S");
    assert_eq!(once("v := 2", &switch(r#"case_2="2""#)), "Second start S, S");
}

#[test]
fn whole_numbers_are_divided_with_their_fraction() {
    let ports = r#"<input_port name="done" type="int"/><input_port name="total" type="int"/>"#;
    let test = r#"<A _failureIf="done / total * 100 != 75"/>"#;
    let rest = format!(
        r#"<BehaviorTree ID="Sub">{test}</BehaviorTree><TreeNodesModel><SubTree ID="Sub">{ports}</SubTree></TreeNodesModel>"#
    );
    assert_eq!(run(&xml_with(r#"<SubTree ID="Sub" done="3" total="4"/>"#, &rest), "S", 1), "A start S, S");
    let nodes = format!(
        r#"<Sequence><Script code="done := 3; total := 4"/><Log done="{{done}}" total="{{total}}"/>{test}</Sequence>"#
    );
    let model = format!(r#"<TreeNodesModel><Action ID="Log">{ports}</Action></TreeNodesModel>"#);
    assert_eq!(run(&xml_with(&nodes, &model), "S", 1), "Log start S, A start S, S");
}

#[test]
fn a_time_is_read_once_and_a_count_again_after_a_failure() {
    let timer = |node| counted(&format!(r#"<Script code="ms := t * 150"/>{node}"#));
    assert_eq!(
        run(&timer(r#"<Sequence><Sleep msec="{ms}"/><A/></Sequence>"#), "S", 3),
        "R | R | A start S, S"
    );
    assert_eq!(run(&timer(r#"<Delay delay_msec="{ms}"><A/></Delay>"#), "S", 3), "R | R | A start S, S");
    assert_eq!(
        run(&timer(r#"<Timeout msec="{ms}"><A/></Timeout>"#), "R", 3),
        "A start R, R | A resume R, R | A halt, F"
    );
    let retry = r#"<Sequence><Script code="n := 1"/><RetryUntilSuccessful num_attempts="{n}"><A _onFailure="n = 2"/></RetryUntilSuccessful></Sequence>"#;
    assert_eq!(run(&xml(retry), "F", 2), "A start F, R | A start F, F");
}

#[test]
fn parallel_has_the_counts_that_it_has_there() {
    let parallel = |counts| xml(&format!("<Parallel {counts}><A/><B/></Parallel>"));
    assert_eq!(
        run(&parallel(r#"threshold="1""#).replace(r#"BTCPP_format="4""#, ""), "F", 1),
        "A start F, B start S, S"
    );
    assert_eq!(run(&parallel(r#"success_count="0""#), "R", 1), "A start R, A halt, S");
    assert_eq!(
        run(&parallel(r#"success_count="1" failure_count="0""#), "RFS", 3),
        "A start R, A halt, F | A start F, B start S, S | A start S, S"
    );
}

#[test]
fn a_parent_whose_children_are_all_skipped_is_skipped() {
    let skipped = r#"<Sequence _onSuccess="t = 100"><A _skipIf="t > 1"/></Sequence>"#;
    let tree = counted(&format!(r#"<Fallback>{skipped}<B/></Fallback>"#).replace("t = 100", "log = 1"));
    assert_eq!(run(&tree, "S", 2), "A start S, S | B start S, S");
}

#[test]
fn a_loop_takes_one_element_a_tick() {
    let nodes = |queue| {
        format!(
            r#"<Sequence><Script code="q := '1;2'"/><LoopInt queue="{queue}" value="{{v}}" if_empty="FAILURE"><A _successIf="v == 1"/></LoopInt></Sequence>"#
        )
    };
    for queue in ["1;2", "{q}"] {
        assert_eq!(run(&xml(&nodes(queue)), "S", 3), "R | A start S, R | F");
    }
}
