//! Random edits of a tree's text.

use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::check::{Input, Options, check};
use bracetree_compiler::model::{Model, Node, NodeKind};
use bracetree_generated_tests::NodesProgram;
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::{FileId, Source};
use fastrand::Rng;
use std::ops::Range;

const LEAVES: [&str; 6] = [
    "Act (id <- 900)",
    "Check (id <- 901)",
    "Slow (id <- 902)",
    "AlwaysRunning",
    "WaitTicks (n <- 2)",
    "AlwaysSuccess",
];
const WRAPPERS: [&str; 12] = [
    "Sequence { @ }",
    "Sequence { @; Act (id <- 903) }",
    "Sequence { Act (id <- 904); @ }",
    "ReactiveFallback { Check (id <- 905); @ }",
    "ReactiveSequence { @; Slow (id <- 906) }",
    "Repeat (n <- 2) { @ }",
    "Timeout (time <- 50ms) { @ }",
    "Parallel { Act (id <- 907); @ }",
    "Finally { @; Act (id <- 908) }",
    "Gate (id <- 909) { @ }",
    "select { if Check (id <- 910) => { @ }, _ => Act (id <- 911) }",
    "select { while Check (id <- 912) => Act (id <- 913), _ => { @ } }",
];

fn model(text: &str) -> Model {
    let inputs = [("text", text), ("nodes", include_str!("../../nodes.btc"))];
    check(
        inputs.map(|(name, text)| Input::file(Source::new(name, text))).into(),
        &mut Disk,
        Options::default(),
    )
    .model
}

fn range(node: &Node) -> Range<usize> {
    node.span.start as usize..node.span.end as usize
}

fn replaced(text: &str, range: Range<usize>, with: &str) -> String {
    [&text[..range.start], with, &text[range.end..]].concat()
}

/// The text after a few edits of any kind, and its program.
pub fn any(text: &str, rng: &mut Rng) -> (String, NodesProgram) {
    let (mut text, mut edits) = (text.to_owned(), rng.u32(1..=2));
    loop {
        let model = model(&text);
        (text, edits) = loop {
            let edited = once(&text, &model, rng);
            match NodesProgram::parse(&edited) {
                Ok(program) if edits == 1 => return (edited, program),
                Ok(_) => break (edited, edits - 1),
                Err(_) => {}
            }
        };
    }
}

fn once(text: &str, model: &Model, rng: &mut Rng) -> String {
    let trees: Vec<_> = model.trees.iter().filter(|tree| tree.name.span.file == FileId(0)).collect();
    let main = model.tree_named("main").map(|main| &model.trees[main]);
    let tree = main.filter(|_| rng.u32(..4) > 0).unwrap_or(trees[rng.usize(..trees.len())]);
    let node = &tree.nodes[rng.usize(..tree.nodes.len())];
    let (own, leaf) = (&text[range(node)], LEAVES[rng.usize(..LEAVES.len())]);
    let mut child = || rng.choice(&node.children).map(|&child| &tree.nodes[child]);
    let (first, second) = (child(), child());
    match (rng.u32(..9), first.zip(second)) {
        (0, _) => replaced(text, range(node), leaf),
        (1, _) => replaced(text, range(node), &format!("{leaf}; {own}")),
        (2, _) => replaced(text, range(node), &format!("{own}; {leaf}")),
        (3, _) => replaced(text, range(node), ""),
        (4, Some((child, _))) => replaced(text, range(node), &text[range(child)]),
        (5, Some((a, b))) if a.span.end <= b.span.start => {
            replaced(&replaced(text, range(b), &text[range(a)]), range(a), &text[range(b)])
        }
        (6, _) => replaced(text, range(node), &own.replacen("id <- ", "id <- 7", 1)),
        (7, _) => replaced(text, range(node), &format!("{own}; {own}")),
        _ => replaced(text, range(node), &WRAPPERS[rng.usize(..WRAPPERS.len())].replace('@', own)),
    }
}

/// The same trees with other comments, layout, names and labels, beside a new tree.
pub fn cosmetic(text: &str) -> String {
    let moved = text.replace('\n', " // A comment.\n\n").replace("Sub", "Part");
    moved.replacen("{ Act (", "{ #[name = \"first\"] Act (", 1) + "pub tree other = Act (id <- 1)\n"
}

/// The text with other counts, times, conditions and guards.
pub fn tuned(text: &str, rng: &mut Rng) -> String {
    let (model, mut edits) = (model(text), Vec::new());
    for tree in model.trees.iter().filter(|tree| tree.name.span.file == FileId(0)) {
        for node in &tree.nodes {
            let is_tuned =
                [Builtin::Repeat, Builtin::Retry, Builtin::Timeout, Builtin::Delay, Builtin::Cooldown];
            let value = node
                .argument(0)
                .filter(|_| node.builtin().is_some_and(|builtin| is_tuned.contains(&builtin)));
            if let Some(value) = value.filter(|value| value.value().is_some()) {
                let place = value.span.start as usize..value.span.end as usize;
                let unit = if node.builtin().is_some_and(Builtin::needs_clock) { "0ms" } else { "" };
                edits.push((place, format!("{}{unit}", rng.u32(1..6))));
            }
            if matches!(node.kind, NodeKind::Condition(_)) && &text[range(node)] == "a > 0" {
                edits.push((range(node), "a >= 3".to_owned()));
            }
        }
    }
    edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
    edits.into_iter().fold(text.to_owned(), |text, (place, with)| replaced(&text, place, &with))
}
