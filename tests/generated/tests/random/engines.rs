//! The two engines agree.

use crate::play::{STEPS, step};
use crate::{CASES, interpreted, uncompiled};
use bracetree::{Inspect, NodeKind};
use bracetree_compiler::builtin::{BUILTINS, Builtin};
use bracetree_generated_tests::World;
use std::collections::HashSet;

#[test]
fn on_every_status_call_halt_event_and_variable() {
    for case in CASES {
        let agent = case.interpreted();
        for seed in 0..6 {
            let (mut compiled, mut interpreted) = ((case.compiled)(), agent.clone());
            let mut worlds = [World::new(seed), World::new(seed)];
            for number in 0..STEPS {
                let observed = seed % 2 == 0;
                let seen = step(&mut *compiled, &mut worlds[0], observed);
                assert_eq!(
                    seen,
                    step(&mut interpreted, &mut worlds[1], observed),
                    "seed {seed}, step {number}:\n{}",
                    case.text
                );
            }
        }
    }
}

#[test]
fn on_the_description() {
    let nodes = |tree: &dyn Inspect| {
        let nodes = tree.description().nodes();
        nodes
            .map(|node| {
                (
                    node.kind(),
                    node.bindings().to_owned(),
                    node.parent().map(|parent| parent.id()),
                    node.position().line,
                )
            })
            .collect::<Vec<_>>()
    };
    let mut fingerprints = HashSet::new();
    for case in CASES {
        let (compiled, interpreted) = ((case.compiled)(), case.interpreted());
        assert_eq!(nodes(&*compiled), nodes(&interpreted));
        assert_eq!(compiled.description().fingerprint(), interpreted.description().fingerprint());
        assert!(fingerprints.insert(compiled.description().fingerprint()));
    }
}

#[test]
fn an_observer_changes_nothing() {
    for case in CASES {
        let (mut trees, mut worlds) =
            ([(case.compiled)(), (case.compiled)()], [World::new(9), World::new(9)]);
        for _ in 0..STEPS {
            let [watched, unwatched] =
                [0, 1].map(|side| step(&mut *trees[side], &mut worlds[side], side == 0));
            assert_eq!(
                (watched.status, watched.calls, watched.variables),
                (unwatched.status, unwatched.calls, unwatched.variables)
            );
        }
    }
}

/// An interpreted tick that nobody observes takes shortcuts, and these trees need no compiling.
#[test]
fn an_observer_changes_nothing_in_the_interpreter() {
    for seed in 1000..1300 {
        let text = uncompiled(seed);
        let agent = interpreted(&text);
        let (mut agents, mut worlds) = ([agent.clone(), agent], [World::new(seed), World::new(seed)]);
        for number in 0..2 * STEPS {
            let [watched, unwatched] = [0, 1].map(|side| {
                let seen = step(&mut agents[side], &mut worlds[side], side == 0);
                (seen.status, seen.calls, seen.running, seen.variables)
            });
            assert_eq!(watched, unwatched, "seed {seed}, step {number}:\n{text}");
        }
    }
}

/// Keeps a change to the generator from emptying the tests above.
#[test]
fn the_scripts_reach_every_construct_and_every_cause() {
    let (mut titles, mut kinds, mut events) = (HashSet::new(), HashSet::new(), String::new());
    let mut bindings = HashSet::new();
    for (case, seed) in CASES.iter().flat_map(|case| [0, 2, 4].map(|seed| (case, seed))) {
        let (mut tree, mut world) = ((case.compiled)(), World::new(seed));
        for _ in 0..STEPS {
            let seen = step(&mut *tree, &mut world, true);
            for node in seen.marks.iter().filter_map(|(id, _)| tree.description().node(*id)) {
                titles.insert(node.title().to_owned());
                bindings.insert(node.bindings().to_owned());
                kinds.insert(node.kind());
            }
            events.extend(seen.events.into_iter().filter(|event| event.starts_with("Fault")));
        }
    }
    assert!(titles.contains("select"), "no script ticks a `select`");
    for builtin in BUILTINS.iter().filter(|builtin| builtin.id != Builtin::Switch) {
        assert!(titles.contains(builtin.names[0]), "no script ticks a {}", builtin.names[0]);
    }
    for part in [
        "let Some(",
        "let Job::",
        "self.level(",
        ".dot(",
        ".contains(",
        "= None",
        "Wrap",
        " as i32",
        " << ",
        "point.x = ",
    ] {
        assert!(
            titles.iter().chain(&bindings).any(|text| text.contains(part)),
            "no script ticks a node with `{part}`"
        );
    }
    for kind in [
        NodeKind::Control,
        NodeKind::Branch,
        NodeKind::Loop,
        NodeKind::Subtree,
        NodeKind::Condition,
        NodeKind::Assignment,
    ] {
        assert!(kinds.contains(&kind), "no script ticks a {kind:?}");
    }
    for cause in [
        "Unset",
        "Timeout",
        "Cooldown",
        "Overflow",
        "DivisionByZero",
        "OutOfRange",
        "StopFailed",
        "NoElement",
        "Error",
    ] {
        assert!(events.contains(cause), "no script meets {cause}");
    }
}
