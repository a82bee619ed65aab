//! Each kind of mistake costs one message, on the token at fault.

use crate::support::*;

#[test]
fn an_unknown_name_comes_with_the_nearest() {
    each_child_reports(&[
        ("Wlak (to <- HOME)", "Wlak", "unknown node `Wlak`; did you mean `Walk`?"),
        ("fallback { A }", "fallback", "did you mean `Fallback`?"),
        ("fleeing = true  if (fleing) { A }", "fleing", "did you mean `fleeing`?"),
        ("Walk (too <- HOME)", "too", "`Walk` has no port `too`; did you mean `to`?"),
        ("Walk (target <- HOME)", "target", "its ports are `to`, `speed`"),
        ("See (att -> x)  Walk (to <- x)", "att", "did you mean `at`?"),
        ("Repeat (num_cycle <- 2) { A }", "num_cycle", "did you mean `num_cycles`?"),
        ("Shift (gear <- Gear::Forwad)", "Forwad", "did you mean `Forward`?"),
        ("Shift (gear <- Gaer::Forward)", "Gaer", "did you mean `Gear`?"),
        ("Dance (at -> x) { A }  Walk (to <- x)  Dance", "Dance", "declare it with `node Dance`"),
        ("#[nme = \"x\"] A", "nme", "did you mean `name`?"),
    ]);
    each_reports(&[
        ("tree main = patrl  tree patrol = A", "patrl", "did you mean `patrol`?"),
        (
            "tree main = sub (goel <- 1)  tree sub(in goal) = A",
            "goel",
            "no parameter `goel`; did you mean `goal`?",
        ),
        ("#[allow(unused_trees)] tree main = A", "unused_trees", "did you mean `unused_tree`?"),
        ("#[dynamic(clok)] trait T;", "clok", "did you mean `clock`?"),
        ("node N { in at: Spot = HOM }", "HOM", "did you mean `HOME`?"),
    ]);
}

#[test]
fn a_suggestion_mends_the_program() {
    for children in
        ["Wlak (to <- HOME)", "Walk (to -> HOME)", "Shift (gear <- Forward)", "Shift (gear <- \"forwad\")"]
    {
        let mut text = sequence(children);
        let diagnostic = checked(&text).diagnostics.remove(0);
        text.replace_range(diagnostic.span.range(), &diagnostic.replacement.unwrap());
        reports(&checked(&text), &[]);
    }
}

#[test]
fn a_wrong_arrow_names_the_right_one() {
    each_child_reports(&[
        ("Walk (to -> x)", "->", "its arrow is `<-`"),
        ("See (at <- x)  Walk (to <- x)", "<-", "its arrow is `->`"),
        ("var n = 1  Bump (n <- n)", "<-", "its arrow is `<->`"),
        ("Count (n -> 3)", "3", "needs a variable to write"),
        ("See (at -> HOME)", "HOME", "cannot write to the constant"),
    ]);
}

#[test]
fn an_input_is_bound_exactly_once() {
    each_child_reports(&[
        ("Walk (speed <- 2)", "Walk", "missing its input `to`; bind it with `(to <- value)`"),
        ("Bump", "Bump", "bind it with `(n <-> variable)`"),
        ("Wait", "Wait", "missing its input `time`"),
        ("Walk (to <- HOME, to <- HOME)", "to", "bound twice"),
        ("Repeat (n <- 1, num_cycles <- 2) { A }", "num_cycles", "bound twice"),
    ]);
}

#[test]
fn the_number_of_children_is_checked() {
    each_child_reports(&[
        ("Inverter { A B }", "Inverter", "takes 1 child, but has 2; put them in a `Sequence"),
        ("Throttle", "Throttle", "takes 1 child, but has 0"),
        ("Timeout (time <- 1s)", "Timeout", "declaring your own `node Timeout`"),
        ("A { B }", "A", "takes no children, but has 1"),
        ("IfThenElse { A }", "IfThenElse", "takes 2 to 3 children"),
        ("TryCatch { A }", "TryCatch", "takes at least 2 children"),
        ("if { A B C A }", "if", "takes 1 to 3 children, but has 4"),
        ("Switch2 (variable <- 1, case_1 <- 1, case_2 <- 2) { A B }", "Switch2", "takes 3 children"),
    ]);
}

#[test]
fn counts_thresholds_and_ratings_are_checked() {
    each_child_reports(&[
        ("Parallel (success_count <- 3) { A B }", "3", "with 2 children write 1 to 2"),
        ("Parallel (failure_count <- 0) { A B }", "0", "out of range"),
        ("ParallelAll (max_failures <- -3) { A B }", "-3", "out of range"),
        ("Repeat (n <- -2) { A }", "-2", "or -1 for ever"),
        ("WaitTicks (n <- -1)", "-1", "out of range"),
        ("Sleep (msec <- -1)", "-1", "cannot be negative"),
        ("RandomSequence { #[weight = -1] A }", "-1", "cannot be negative"),
        ("Utility { #[score = 1] A  B }", "B", "needs a score"),
        ("#[score = 1] A", "score", "it goes on a child of Utility"),
    ]);
}

#[test]
fn a_match_covers_every_value() {
    let program =
        |arms: &str| checked(&format!("tree main(in g: Gear, in n: u8, in p: bool) = match {arms}"));
    reports(&program("g { Gear::Forward => A, Gear::Backward => B }"), &[]);
    reports(&program("p { true => A, false => B }"), &[]);
    reports(&program("g { Gear::Forward => A }"), &[("g", "misses `Gear::Backward`")]);
    reports(&program("p { true => A }"), &[("p", "misses `false`")]);
    reports(&program("n { 1 => A }"), &[("n", "add an arm `_ => ...`")]);
    reports(
        &program("g { Forward => A, Gear::Backward => B }"),
        &[("Forward", "did you mean `Gear::Forward`?")],
    );
    reports(&program("n { \"x\" => A, _ => B }"), &[("\"x\"", "expected `u8`")]);
}

#[test]
fn a_duplicate_name_points_at_both_places() {
    for (text, at, part) in [
        ("node N  node N", "N", "already a node"),
        ("tree main = N  tree main = N  node N", "main", "already a tree"),
        ("node N  tree N = AlwaysSuccess", "N", "already a node"),
        ("enum E { X }  enum E { X }", "E", "already an enum"),
        ("enum E { X, X }", "X", "already a variant"),
        ("const K: u8; const K: u8;", "K", "already a constant"),
        ("node N { in a: u8, out a: u8 }", "a", "already a port"),
        ("node N { state: u8, in state: u8 }", "state", "already a port or member"),
        ("tree main(in a: u8, in a: u8) = AlwaysSuccess", "a", "already a parameter"),
        ("tree main(in a: u8) = var a = 1", "a", "already a parameter"),
        ("trait T; trait U;", "U", "already a trait line"),
        ("node GoHome  node go_home", "go_home", "both generate the Rust name `go_home`"),
        ("node Walk  node HaltWalk", "HaltWalk", "`halt_walk`"),
        ("node Go { in a: u8 }  enum GoPorts { X }", "Go", "`GoPorts`"),
        ("trait Main;  tree main = AlwaysSuccess", "main", "`Main`"),
        ("node N { in self: u8, in self_: u8 }", "self_", "`self_`"),
    ] {
        let checked = alone(text);
        reports(&checked, &[(at, part)]);
        assert_eq!(checked.diagnostics[0].related.len(), 1, "{text}");
    }
}

#[test]
fn a_recursive_subtree_shows_its_whole_cycle() {
    each_reports(&[
        ("tree main = Sequence { A main }", "main", "main -> main"),
        ("tree main = a  tree a = b  tree b = c  tree c = !a", "a", "a -> b -> c -> a"),
    ]);
}

#[test]
fn an_in_parameter_is_never_written() {
    for root in [
        "n = 1",
        "n += 1",
        "Count (n)",
        "Bump (n)",
        "for n in [1] { A }",
        "sub (m -> n)  tree sub(out m) = Count (n -> m)",
    ] {
        reports(
            &checked(&format!("tree main(in n: u8) = {root}")),
            &[("n", "an `in` parameter; declare it as `inout n`")],
        );
    }
}

#[test]
fn a_variable_is_not_lent_twice() {
    reports(&checked(&sequence("Split (whole <- n, other <- n, left -> n)")), &[]);
    each_child_reports(&[
        ("Split (left -> n, right -> n)", "n", "`n` is lent twice to `Split`"),
        ("var n = 1  Bump (n, by <- n)", "n", "`n` is lent twice to `Bump`"),
    ]);
    let through_subtrees = |leaves: &str| {
        checked(&format!(
            "tree main = Sequence {{ var x = 1  outer (a <-> x, b <- x) }}
             tree outer(inout a, in b) = inner (b, a)
             tree inner(in b, inout a) = {leaves}"
        ))
    };
    reports(&through_subtrees("Bump (n <-> a, by <- b)"), &[("x", "`x` is lent twice to `Bump`")]);
    reports(&through_subtrees("Bump (n <-> a) && Split (whole <- b, left -> a)"), &[]);
}

#[test]
fn declarations_are_checked() {
    each_reports(&[
        ("node N { inout a: u8, children: 1 }", "a", "cannot have an `inout` port"),
        ("node N { out a: u8 = 1 }", "1", "only an `in` port can have a default"),
        ("node N { in a: u8 = 1 + 1 }", "1 + 1", "must be a literal or a constant"),
        ("node N { children: 0 }", "0", "allows no children"),
        ("node N -> i32", "i32", "returns `Status`, `bool` or `()`"),
        ("node N { in a: &str }", "&", "cannot be a reference"),
        ("enum E { }", "E", "at least one variant"),
        ("enum bool { Yes }", "bool", "built-in type"),
        ("#[derive(Clone)] node N", "derive", "it goes on a tree or an include"),
    ]);
}

#[test]
fn all_independent_mistakes_show_in_one_run() {
    let text = "node Broken { in a: , in b: u8 }
                tree main = Sequence {
                    Wlak (to <- HOME)
                    Say (text <- )
                    Broken (a <- 1, b <- 300)
                    Walk (to -> x)
                    sub
                }
                tree sub(in n: u8) = Inverter { See (at -> enemy)  Walk (to <- enemey) }";
    reports(
        &checked(text),
        &[
            (",", "expected a type"),
            ("Wlak", "unknown node"),
            (")", "expected a value"),
            ("300", "does not fit"),
            ("->", "its arrow is"),
            ("sub", "missing its argument `n`"),
            ("Inverter", "takes 1 child"),
            ("enemey", "never written"),
        ],
    );
}
