//! Trees made by code.

use crate::fixture::{World, calls, errors};
use bracetree::dynamic::build::{
    Node, expression, leaf, node, reactive_fallback, repeat, selector, sequence, text, timeout,
};
use bracetree::{Status, Tree};
use std::time::Duration;

#[test]
fn a_selector_of_three_closures() {
    let mut tree = selector([
        leaf("Dead", |hp: &mut u32| *hp == 0),
        leaf("Healthy", |hp| *hp >= 3),
        leaf("Heal", |hp| *hp += 1),
    ])
    .build()
    .unwrap();
    let mut hp = 1;
    assert_eq!([(); 4].map(|()| (tree.tick(&mut hp), hp).1), [2, 3, 3, 3]);
}

#[test]
fn closures_borrow_and_are_told_of_halts() {
    let (mut halts, mut alarm) = (0, false);
    let patrol = leaf("go on \"patrol\"", |_| Status::Running).on_halt(|_| halts += 1);
    let mut tree: Box<dyn Tree<bool> + Send> =
        Box::new(reactive_fallback([leaf("Alarm", |alarm| *alarm), patrol]).build().unwrap());
    assert_eq!(tree.tick(&mut alarm), Status::Running);
    assert_eq!(bracetree::Running::of(&*tree).to_string(), "ReactiveFallback > go on \"patrol\"");
    assert_eq!(tree.tick(&mut true), Status::Success);
    drop(tree);
    assert_eq!(halts, 1);
}

#[test]
fn leaves_of_one_name_stay_apart_and_hide_nothing() {
    let push = |name, letter| leaf(name, move |log: &mut String| log.push(letter));
    let mut tree =
        sequence([push("A", 'a'), push("A", 'b'), push("Leaf1", 'c'), sequence([push("Sequence", 'd')])])
            .build()
            .unwrap();
    let mut log = String::new();
    tree.tick(&mut log);
    assert_eq!(log, "abcd");
    let names: Vec<_> = tree.description().nodes().map(|node| node.to_string()).collect();
    assert_eq!(names, ["Sequence", "A", "A", "Leaf1", "Sequence", "Sequence"]);
}

#[test]
fn a_leaf_keeps_the_name_of_a_later_built_in_that_its_tree_does_not_use() {
    let push = |name, letter| leaf(name, move |log: &mut String| log.push(letter));
    let mut tree = node("Finally").children([push("Skip", 'a'), push("Finally", 'b')]).build().unwrap();
    let mut log = String::new();
    tree.tick(&mut log);
    let titles: Vec<_> = tree.description().nodes().map(|node| node.title()).collect();
    assert_eq!((&*log, titles), ("ab", vec!["Finally", "Skip", "Leaf1"]));
}

#[test]
fn built_in_nodes_and_expressions_work() {
    let round = sequence([text("n += 1"), !text("n > 2"), leaf("Count", |count: &mut u32| *count += 1)]);
    let (mut tree, mut count) = (sequence([text("var n = 0"), repeat(5, round)]).build().unwrap(), 0);
    assert_eq!([(); 3].map(|()| tree.tick(&mut count)), [Status::Running, Status::Running, Status::Failure]);
    assert_eq!(count, 2);
}

#[test]
fn timed_nodes_need_a_clock() {
    let mut tree = sequence([timeout(Duration::from_secs(1), node("AlwaysRunning"))]).build().unwrap();
    let mut world = World::default();
    assert_eq!(tree.tick(&mut world), Status::Running);
    world.now = Duration::from_secs(1);
    assert_eq!(tree.tick(&mut world), Status::Failure);
    let error = node::<()>("Wait").input("time", Duration::from_secs(1)).build().unwrap_err();
    assert_eq!(errors(&error), ["1:13: `Wait` needs a clock"]);
}

#[test]
fn a_tree_of_declared_nodes_is_loaded_as_its_text() {
    let root: Node = sequence([
        text("var n = 2"),
        node("Say").input("text", "a \"b\" }\n").label("greet"),
        node("Push").input("step", -1).inout("count", "n"),
        node("Walk").input("to", expression("HOME")).input("speed", expression("n * 3")),
    ]);
    assert_eq!(calls(&format!("tree main = {root}"), 1), ["a \"b\" }\n; walk to 7 at 3 step 1"]);
}

#[test]
fn mistakes_are_refused() {
    let mistakes: [Node; 6] = [
        node("Sequnce"),
        node("Repeat").input("n", 2),
        node("AlwaysSuccess } AlwaysFailure {"),
        node("Utility").child(node("AlwaysSuccess").score(f64::NAN)),
        sequence([]).on_halt(|()| {}),
        (0..100_000).fold(node("AlwaysSuccess"), |inner, _| !inner),
    ];
    for (mistake, expected) in
        mistakes.into_iter().zip(["Sequence", "child", "AlwaysSuccess }", "NaN", "on_halt", "256"])
    {
        let error = mistake.build().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
