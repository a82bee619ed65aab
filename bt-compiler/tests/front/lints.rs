//! The lints and their levels.

use crate::support::*;

#[test]
fn never_written_catches_a_mistyped_variable() {
    each_child_reports(&[
        (
            "See (at -> enemy)  Walk (to <- enemey)",
            "enemey",
            "error: `enemey` is read but never written; did you mean `enemy`?",
        ),
        ("Walk (to <- x)  Walk (to <- x)", "x", "set it with `var x = ...`"),
        ("Walk (to <- HOM)", "HOM", "did you mean `HOME`?"),
        ("Walk (to <- AWAY)", "AWAY", "`const AWAY: Spot;`"),
        ("Shift (gear <- Forward)", "Forward", "did you mean `Gear::Forward`?"),
        ("Say (text <- hello)", "hello", "write `\"hello\"`"),
        ("var n: u8  n += 1", "n", "never written"),
        ("Bump (n)", "n", "never written"),
    ]);
}

#[test]
fn a_subtree_writes_a_variable_only_if_it_sets_its_parameter() {
    let program = |root: &str| checked(&format!("tree main = sub (n)  tree sub(inout n) = {root}"));
    reports(&program("Count (n)"), &[]);
    reports(&program("Bump (n)"), &[("n", "never written")]);
}

#[test]
fn unreachable_follows_declarations_and_rules() {
    each_reports(&[
        (
            "tree main = Fallback { Shoot A B }",
            "A",
            "warning: `A` is never reached, because `Shoot` before it never fails",
        ),
        ("tree main = ForceSuccess { B } || A", "A", "never fails"),
        ("tree main = ReactiveSequence { !Shoot A }", "A", "never succeeds"),
        ("tree main = Sequence { Repeat (n <- -1) { B } A }", "A", "never succeeds"),
        (
            "tree main = Sequence { idle A }  tree idle = AlwaysRunning",
            "A",
            "`idle` before it never succeeds",
        ),
        ("tree main = Fallback { var n = 1  A }", "A", "never fails"),
        ("tree main(in n: u8) = match n { _ => A, 1 => B }", "1", "this arm is never reached"),
        ("tree main(in n: u8) = match n { 1 => A, 1 => B, _ => C }", "1", "this arm is never reached"),
    ]);
}

#[test]
fn unreachable_spares_what_can_be_reached() {
    for root in [
        "Fallback { Print (value <- n) A }",
        "Fallback { m = n + 1  A }",
        "Fallback { Timeout (time <- 1s) { AlwaysRunning } A }",
        "Sequence { Repeat (n) { A } B }",
        "Parallel { AlwaysRunning A }",
        "RandomFallback { Shoot A }",
    ] {
        reports(&checked(&format!("tree main(in n: i32) = {root}")), &[]);
    }
}

#[test]
fn a_count_that_may_be_out_of_range_may_fail_its_node() {
    for node in ["WaitTicks (n <- k)", "WaitTicks (n <- K)", "Wait (msec <- k)", "Wait (msec <- K)"] {
        let text =
            format!("const K: i32;  tree main = Sequence {{ var k = 0  k -= 1  Fallback {{ {node}  A }} }}");
        reports(&checked(&text), &[]);
    }
    each_child_reports(&[("var k = 1u8  WaitTicks (n <- k) || A", "A", "never fails")]);
}

#[test]
fn a_cleanup_that_fails_may_fail_the_node_that_halted_it() {
    reports(&checked("tree main = ReactiveFallback { Ready  ForceSuccess { Finally { A B } } } || C"), &[]);
    each_child_reports(&[("ReactiveFallback { Ready  ForceSuccess { A } } || C", "C", "never fails")]);
}

#[test]
fn attributes_on_a_tree_or_an_include_set_each_level() {
    for (lint, usual, tree, at) in [
        ("never_written", "error", "tree main = IsTrue (input <- x)", "x"),
        ("missing_argument", "error", "tree main = sub  tree sub(in x) = x", "sub"),
        ("unreachable", "warning", "tree main = AlwaysSuccess || AlwaysFailure", "AlwaysFailure"),
        ("unused_tree", "warning", "tree spare = AlwaysSuccess", "spare"),
    ] {
        reports(&alone(tree), &[(at, usual)]);
        assert_eq!(alone(tree).diagnostics[0].lint, Some(lint));
        let levels = [("allow", &[][..]), ("warn", &[(at, "warning: ")]), ("deny", &[(at, "error: ")])];
        for (level, expected) in levels {
            reports(&alone(&format!("#[{level}({lint})] {tree}")), expected);
            let included =
                in_macro(&format!("#[{level}({lint})] include \"a.btc\";"), &[("app/a.btc", tree)]);
            reports(&included, if lint == "unused_tree" { &[] } else { expected });
        }
    }
}

#[test]
fn the_innermost_level_wins_and_reaches_nested_includes() {
    let inner =
        "tree main = IsTrue (input <- x)  #[deny(never_written)] pub tree strict = IsTrue (input <- y)";
    let files = [("app/a.btc", "include \"b.btc\";"), ("app/b.btc", inner)];
    reports(&in_macro("#[allow(never_written)] include \"a.btc\";", &files), &[("y", "error: ")]);
}
