//! `sleeps`, on nodes and queries.

use crate::support::*;
use bracetree_compiler::check::Options;
use bracetree_compiler::fingerprint::fingerprint;

const SLEEPERS: &str =
    "fn hp() -> i32 { sleeps }\nfn ammo() -> i32;\nnode Heard { sleeps } -> bool\nnode Go\n";

#[test]
fn nodes_and_queries_sleep_only_if_they_say_so() {
    let model = clean(alone(SLEEPERS));
    assert_eq!(model.declarations.iter().map(|node| node.sleeps).collect::<Vec<_>>(), [true, false]);
    assert_eq!(model.operations.iter().map(|query| query.sleeps).collect::<Vec<_>>(), [true, false]);
    assert_eq!(model.declarations_text(), SLEEPERS);
}

#[test]
fn sleeping_is_no_part_of_a_fingerprint() {
    let print = |declarations: &str| {
        fingerprint(&clean(alone(&format!("{declarations} tree main = Heard && self.hp() > 0"))), 0)
    };
    assert_eq!(print(SLEEPERS), print("fn hp() -> i32;  node Heard -> bool"));
}

#[test]
fn the_words_keep_their_old_meanings() {
    for (text, expected) in [
        ("node N { in sleeps: u8, sleeps }  tree main = N (sleeps <- 1)", "N(sleeps <- 1)"),
        ("node N { in wake: u8 }  tree main = N (wake <- 1)", "N(wake <- 1)"),
        (
            "node sleeps  tree main(in node: bool) = Sequence { node Throttle { sleeps } }",
            "Sequence[node, Throttle[sleeps]]",
        ),
        (
            "tree main(in fn: bool, in let: bool) = Sequence { fn Say (text <- \"\") let }",
            "Sequence[fn, Say(text <- \"\"), let]",
        ),
    ] {
        assert_eq!(shape(text), expected);
    }
}

#[test]
fn each_mistake_is_one_error() {
    each_reports(&[
        ("node N { sleeps, in wake: u8 }", "wake", "already has `p.wake`; rename this port"),
        ("node N { out wake: u8, sleeps }", "wake", "already has `p.wake`"),
        ("node N { sleeps, sleeps }", "sleeps", "already a port or member named `sleeps`"),
        ("node N { sleeps: true }", ":", "`sleeps` stands alone"),
        ("node N { sleep }", "sleep", "did you mean `sleeps`?"),
        ("fn hp() -> i32 { sleep }", "sleep", "did you mean `sleeps`?"),
        ("fn hp() -> i32 { 3 }", "fn", "has no body here"),
        ("use struct V { fn x(self) -> f32 { sleeps } }", "sleeps", "only a node or a query"),
    ]);
}

#[test]
fn repeated_declarations_agree_on_sleeping() {
    for (own, at) in [("fn hp() -> i32;", "hp"), ("node Heard -> bool", "Heard")] {
        let main = format!("include \"b.btc\"; {own}");
        reports(&files(&[("a.btc", &main), ("b.btc", SLEEPERS)], Options::default()), &[(at, "sleeps")]);
    }
}
