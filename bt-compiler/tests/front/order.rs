//! The order of trees means nothing.

use crate::random::{DECLARATIONS, VARIABLES, expression, leaf};
use crate::support::*;
use bracetree_compiler::fingerprint::fingerprint;
use std::collections::BTreeMap;

#[test]
fn a_subtree_may_come_before_the_call_that_types_it() {
    let back = "tree back(in t, in k: u32) = Sequence { var b = t * k }";
    let main = "tree main(in d: Duration, in k: u32) = back (t <- d * 2, k)";
    for text in [format!("{back} {main}"), format!("{main} {back}")] {
        assert_eq!(variables(&text, "back"), "t: Duration, k: u32, b: Duration");
    }
}

#[test]
fn an_integer_from_another_tree_makes_not_an_operation_on_bits() {
    let trees = ["tree flip(in a) = Print (value <- !a)", "tree main = flip (a <- 2 + 1)"];
    for [first, second] in [trees, [trees[1], trees[0]]] {
        assert_eq!(variables(&format!("{first} {second}"), "flip"), "a: i32");
    }
}

/// Each tree's fingerprint, which covers its types, or nothing if the program is refused.
fn meaning(trees: &[String]) -> Option<BTreeMap<String, u64>> {
    let checked = alone(&format!("{DECLARATIONS} {}", trees.join("\n")));
    let trees = checked.model.trees.iter().enumerate();
    (!checked.has_errors())
        .then(|| trees.map(|(id, tree)| (tree.path.clone(), fingerprint(&checked.model, id))).collect())
}

#[test]
fn shuffled_trees_get_the_same_verdict_and_types() {
    const LENGTH: usize = 4;
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(2), 0);
    for round in 0..200 {
        // A chain of calls whose types come from the first tree, or in some rounds only in part.
        let mut trees: Vec<_> = (0..LENGTH)
            .map(|place| {
                let parameters = VARIABLES.map(|(name, ty)| {
                    if place == 0 && (round % 4 > 0 || rng.bool()) {
                        format!("in {name}: {ty}")
                    } else {
                        format!("in {name}")
                    }
                });
                let arguments =
                    VARIABLES.map(|(name, ty)| format!("{name} <- {}", expression(&mut rng, ty, 1)));
                let call = if place + 1 < LENGTH {
                    format!("t{} ({})", place + 1, arguments.join(", "))
                } else {
                    String::new()
                };
                format!(
                    "pub tree t{place}({}) = Sequence {{ {}; {call} }}",
                    parameters.join(", "),
                    leaf(&mut rng)
                )
            })
            .collect();
        let expected = meaning(&trees);
        accepted += usize::from(expected.is_some());
        for _ in 0..3 {
            rng.shuffle(&mut trees);
            assert_eq!(meaning(&trees), expected, "{}", trees.join("\n"));
        }
    }
    assert!(accepted > 120, "only {accepted} were accepted");
}
