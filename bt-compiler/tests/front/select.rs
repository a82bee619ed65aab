//! `select`, `winds_down`, `Finally` and `Every`: how they are read, and their mistakes.

use crate::support::*;
use bracetree_compiler::check::Options;
use bracetree_compiler::fingerprint::fingerprint;
use bracetree_syntax::ast::Returns;
use std::collections::HashSet;

#[test]
fn the_children_of_a_select_are_its_guards_and_bodies() {
    let text = "tree main(in n: u8) = select { while Ready && n > 1 => A, if (!See (at)) => { B C } _ => Finally { A B } }";
    assert_eq!(
        shape(text),
        "select[Sequence[Ready, n > 1], A, Inverter[See(at -> at)], Sequence[B, C], Finally[A, B]]"
    );
    let model = clean(checked(text));
    let main = tree(&model, "main");
    assert_eq!(model.child_roles(main, &main.nodes[0]), ["while", "then", "if", "then", "_"]);
}

#[test]
fn new_words_keep_their_old_meanings() {
    for (text, expected) in [
        (
            "node select { children: 1.. }  tree main = select { A while Ready { B } }",
            "select[A, while[Ready, Sequence[B]]]",
        ),
        ("node select { children: 1 }  tree main = select { match 1 { _ => A } }", "select[match 1[A]]"),
        ("node select { children: 1 }  tree main = select { select { _ => A } }", "select[select[A]]"),
        ("tree main(in select: bool) = if select { A }", "if[select, Sequence[A]]"),
        ("tree main(in select: u8) = match select { _ => A }", "match select[A]"),
        ("node N { in winds_down: u8, winds_down }  tree main = N (winds_down <- 1)", "N(winds_down <- 1)"),
        (
            "node Finally  node Every { in n: u8 }  tree main = Finally && Every (n <- 1)",
            "Sequence[Finally, Every(n <- 1)]",
        ),
        ("tree main = Utility { #[score = 1] A }", "Utility(margin <- 0.0)[A]"),
        ("tree main = Every (time <- 1s) { A }", "Every(time <- 1s, offset <- 0s)[A]"),
    ] {
        assert_eq!(shape(text), expected);
    }
}

fn inferred(text: &str) -> bracetree_compiler::check::Checked {
    files(&[("a.btc", text)], Options { infer: true, ..Options::default() })
}

#[test]
fn an_undeclared_namesake_of_a_new_builtin_is_still_inferred() {
    reports(
        &inferred("tree main = Sequence { Finally  Every (n <- 3) { A } }"),
        &[("Finally", "warning: "), ("Every", "warning: ")],
    );
    assert_eq!(clean(inferred("tree main = Finally { A  Every (time <- 1s) { A } }")).declarations.len(), 1);
}

#[test]
fn a_leaf_in_a_guard_ends_at_once_unless_it_is_declared_otherwise() {
    let model = clean(inferred("tree main = select { while low => Dock, _ => Work }  tree low = !Charged"));
    let tests: Vec<_> = model
        .declarations
        .iter()
        .filter(|node| node.returns == Returns::Bool)
        .map(|node| &node.name.text)
        .collect();
    assert_eq!(tests, ["Charged"]);
    let checked =
        in_macro("tree main = select { while do { 1 } || low => do { 2 } }  tree low = do { 3 }", &[]);
    reports(&checked, &[]);
    let bodies: HashSet<_> =
        checked.model.guards_in_rust.iter().map(|&body| checked.sources.text(body)).collect();
    assert_eq!(bodies, ["{ 1 }", "{ 3 }"].into());
}

fn guarded(guard: &str) -> String {
    format!(
        "node Slow {{ winds_down }}  node Once {{ children: 1 }} -> bool  pub tree busy = Ready && A  tree main = select {{ while ({guard}) => B }}"
    )
}

#[test]
fn a_guard_that_can_run_is_refused_where_it_does() {
    for (guard, at, part) in [
        ("A", "A", "add `-> bool` to its declaration"),
        ("Ready && !(Ready || C)", "C", "`C` can give `Running`"),
        ("A && C", "A", "must end within its tick"),
        ("busy", "busy", "if `A` only tests something"),
        ("Wait (time <- 1s)", "Wait", "put the test in `Every"),
        ("Retry (n <- 2) { Ready }", "Retry", "move `Retry` after `=>`"),
        ("SequenceWithMemory { Ready Ready }", "SequenceWithMemory", "can give `Running`"),
        ("for x in [1] { Ready }", "for", "can give `Running`"),
        ("Once { Slow }", "Slow", "move `Slow` after `=>`"),
    ] {
        reports(&checked(&guarded(guard)), &[(at, part)]);
    }
    for guard in [
        "Every (time <- 1s) { Ready }",
        "Parallel { Ready Shoot }",
        "Once { A }",
        "select { if Ready => Shoot }",
        "Finally { Ready Shoot }",
    ] {
        reports(&checked(&guarded(guard)), &[]);
    }
}

#[test]
fn a_slip_in_an_arm_is_one_mistake() {
    for (arms, at, part) in [
        ("Ready => A, Ready => B, _ => C", "Ready", "an arm is `while guard => node`"),
        ("while Ready => A, else => B", "else", "did you mean `_`?"),
        ("while Ready => A  if Ready => B", "if", "`,` after the arm"),
        ("while Ready => A B, _ => C", "B", "`,` after the arm"),
        ("while Ready { A } _ => B", "{", "expected `=>`"),
        ("while Ready -> A, _ => B", "->", "expected `=>`"),
        ("while Sequence { Ready } => A, _ => B", "{", "goes in parentheses"),
        ("while => A, _ => B", "=>", "expected a node"),
        ("while Ready => , _ => B", ",", "expected a node"),
        ("while Ready => A; _ => B", ";", "expected `,`"),
        ("#[name = \"x\"] while Ready => A", "#", "an attribute goes on"),
        ("_ => A, while Ready => B, if Ready => C", "Ready", "warning: this arm is never reached"),
        ("A B", "select", "a `select` has arms"),
    ] {
        let text = format!("tree main = Sequence {{ select {{ {arms} }} A }}");
        reports(&checked(&text), &[(at, part)]);
    }
}

#[test]
fn cleanups_and_wind_downs_are_checked() {
    each_reports(&[
        (
            "tree main = Finally { A }",
            "Finally",
            "takes 2 children, but has 1; write `Finally { Body  Cleanup }`",
        ),
        ("tree main = Finally { A B C }", "Finally", "put them in a `Sequence"),
        ("node N { winds_down } -> bool", "winds_down", "or remove `-> bool`"),
        ("node N { winds_down, winds_down }", "winds_down", "already a port or member named `winds_down`"),
        ("node N { winds_down: true }", ":", "stands alone"),
        ("node N { wind_down }", "wind_down", "did you mean `winds_down`?"),
        ("node N { winds_down }  node WindDownN", "WindDownN", "the Rust name `wind_down_n`"),
        ("tree main = Every (time <- 1s, offset <- 5) { A }", "5", "a duration has a unit"),
        ("tree main = RateLimiter (hz <- 1) { A }", "RateLimiter", "`Every (time <- 200ms)"),
        ("tree main = PipelineSequence { RateController (hz <- 0) { A } A }", "0", "`hz` must be above 0"),
        ("tree main = PersistentSequence { A }", "PersistentSequence", "(current_child_idx <-> variable)"),
        ("tree main = TryFinally { A B }", "TryFinally", "`Finally { Body  Cleanup }`"),
    ]);
    reports(&alone("node A  tree main = Throttle { A } && Throttle { A }"), &[("Throttle", "`Every (")]);
}

#[test]
fn what_changes_a_run_changes_the_fingerprint() {
    let texts = [
        "node N  tree main = select { while Ready => N }",
        "node N  tree main = select { if Ready => N }",
        "node N { winds_down }  tree main = select { if Ready => N }",
        "tree main = Utility { #[score = 1] A }",
        "tree main = Utility (fall_through <- true) { #[score = 1] A }",
    ];
    let prints: HashSet<_> = texts.iter().map(|text| fingerprint(&clean(checked(text)), 0)).collect();
    assert_eq!(prints.len(), texts.len());
}
