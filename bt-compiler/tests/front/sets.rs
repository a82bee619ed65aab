//! What names mean when node sets are composed.

use crate::support::*;
use bracetree_compiler::check::{Checked, Input, Options, PackedSets, Purpose, check};
use bracetree_compiler::pack::Packed;
use bracetree_syntax::source::Source;
use std::sync::Arc;

fn set(path: &str, text: &str, uses: &[(String, Arc<Packed>)]) -> (String, Arc<Packed>) {
    let files = vec![("lib.rs".to_owned(), text.to_owned())];
    let packed = Packed { identity: text.to_owned(), files, uses: uses.to_vec(), ..Packed::default() };
    (path.to_owned(), Arc::new(packed))
}

/// Checks a macro call that may use `ai::Legs`, `ai::Wings`, and `far::Scout`, which composes the first.
fn composing(text: &str) -> Checked {
    let legs = "pub trait Legs; enum Pace { Slow, Fast } const HOME: Spot;
        node Go { in to: Spot, in pace: Pace = Pace::Slow, state: Goal } node Rest
        pub tree go_home = Sequence { Go (to <- HOME) Wait (time <- 1s) }  tree main = Rest";
    let wings = "pub trait Wings; enum Pace { Glide } const HOME: u8; node Go { state: Goal } node Flap";
    let scout = "pub trait Scout; use trait crate::Legs; node Look  pub tree scout = Look && go_home && Rest";
    let sets = vec![
        set("ai::Legs", legs, &[]),
        set("ai::Wings", wings, &[]),
        set("far::Scout", scout, &[set("crate::Legs", legs, &[])]),
        set("other::Legs", "pub trait Legs;", &[]),
    ];
    let call = Input::macro_call(Source::new("main.rs", text), 0..text.len(), "app".into());
    let options = Options { purpose: Purpose::Macro, infer: false };
    check(vec![call.with_sets(Arc::new(PackedSets(sets)))], &mut Memory(&[]), options)
}

fn main_of(text: &str) -> String {
    shape_in(&clean(composing(text)), "main")
}

#[test]
fn a_sets_nodes_types_constants_and_trees_are_in_scope() {
    let tree = "tree main(in at: ai::Spot) = Sequence { Go (to <- at, pace <- Pace::Fast) Legs::Go (to <- HOME) go_home }";
    let expected = "Sequence[Go(to <- at, pace <- Pace::Fast), Go(to <- HOME";
    for lines in [
        "trait Guard; use trait ai::Legs;",
        "use trait ai::Legs;",
        "trait Guard; use trait far::Scout; use trait ai::Legs;",
    ] {
        let shape = main_of(&format!("{lines} {tree}"));
        assert!(shape.starts_with(expected) && shape.ends_with("Legs::go_home]"), "{shape}");
    }
    assert_eq!(
        main_of("trait Guard; use trait far::Scout; tree main = Rest && scout"),
        "Sequence[Rest, Scout::scout]"
    );
}

#[test]
fn a_lone_line_beside_declarations_fetches_nothing() {
    let model = clean(composing("use trait ai::Legs; node Rest  tree main = Rest"));
    assert!(model.sets.is_empty() && model.api.reused.is_some());
}

#[test]
fn a_name_in_two_sets_needs_its_set() {
    let both = |rest: &str| format!("trait Bird; use trait ai::Legs; use trait ai::Wings; {rest}");
    for (rest, at, help) in [
        ("tree main = Go", "Go", "write `Legs::Go` or `Wings::Go`"),
        ("tree main(in pace: Pace) = Flap", "Pace", "write `Legs::Pace` or `Wings::Pace`"),
        (
            "tree main = Legs::Go (to <- Legs::HOME, pace <- Pace::Fast)",
            "Pace::Fast",
            "write `Legs::Pace` or",
        ),
        ("tree main = Legs::Go (to <- HOME)", "HOME", "write `Legs::HOME` or"),
    ] {
        reports(&composing(&both(rest)), &[(at, help)]);
    }
    let model = clean(composing(&both(
        "tree main = Wings::Go && Legs::Go (to <- Legs::HOME, pace <- Legs::Pace::Fast) && Flap",
    )));
    assert_eq!(
        shape_in(&model, "main"),
        "Sequence[Wings::Go, Legs::Go(to <- Legs::HOME, pace <- Legs::Pace::Fast), Flap]"
    );
    let states: Vec<_> =
        model.declarations.iter().flat_map(|node| &node.state).map(ToString::to_string).collect();
    assert_eq!(states, ["Legs::Goal", "Wings::Goal"]);
}

#[test]
fn a_programs_names_hide_a_sets_but_not_from_the_set() {
    let model = clean(composing(
        "trait Guard; use trait ai::Legs; node Go node Wait const HOME: bool; tree main = Go && go_home",
    ));
    assert_eq!(shape_in(&model, "main"), "Sequence[Go, Legs::go_home]");
    let shape = shape_in(&model, "Legs::go_home");
    assert!(
        shape.starts_with("Sequence[Legs::Go(to <- Legs::HOME") && shape.ends_with("Wait(time <- 1s)]"),
        "{shape}"
    );
    assert!(tree(&model, "main").needs_clock && !tree(&model, "Legs::main").exported);
}

#[test]
fn a_set_that_cannot_be_used_is_one_error_on_its_path() {
    let missing = composing("trait Guard; use trait ai::Fins; tree main = Swim");
    reports(&missing, &[("ai::Fins", "cannot find the node set")]);
    let twice = composing("use trait ai::Legs; use trait other::Legs; tree main = Rest");
    reports(&twice, &[("other::Legs", "already a node set named `Legs`")]);
}
