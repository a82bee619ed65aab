//! The rules that hold whatever the tree. The world itself checks that a leaf is resumed or halted only while it runs.

use crate::play::{Mark, STEPS, Seen, step};
use crate::{CASES, Subject};
use bracetree::{Description, NodeId, NodeKind};
use bracetree_generated_tests::{World, live_states};
use std::collections::BTreeSet;

#[test]
fn hold_on_both_engines() {
    for (seed, case) in (100..).zip(CASES) {
        for mut tree in [(case.compiled)(), Box::new(case.interpreted()) as Box<dyn Subject>] {
            let (mut world, mut running) = (World::new(seed), BTreeSet::new());
            for _ in 0..2 * STEPS {
                let seen = step(&mut *tree, &mut world, true);
                assert_eq!(
                    follow(&tree.description(), &seen, &mut running),
                    Ok(()),
                    "{:#?}\n{}",
                    seen.events,
                    case.text
                );
                assert_eq!(live_states(), world.running.len(), "a state lives exactly while its node runs");
                assert_eq!(seen.status.is_some_and(|status| status.is_running()), !running.is_empty());
            }
            tree.halt(&mut world);
            assert_eq!((live_states(), world.running.len()), (0, 0));
        }
    }
}

#[test]
fn a_dropped_tree_drops_its_states_and_a_reset_one_is_as_new() {
    for case in CASES {
        for new in [(case.compiled)(), Box::new(case.interpreted()) as Box<dyn Subject>] {
            let (mut tree, mut world) = (new.copy(), World::new(3));
            for _ in 0..7 {
                step(&mut *tree, &mut world, false);
            }
            drop(tree.copy());
            tree.reset(&mut world);
            assert_eq!((live_states(), world.running.len()), (0, 0));
            assert_eq!(tree.json(), new.json());
        }
    }
}

/// Follows one step's events, and keeps `running` up to date.
fn follow(tree: &Description<'_>, seen: &Seen, running: &mut BTreeSet<NodeId>) -> Result<(), String> {
    let (mut open, mut ticks) = (Vec::new(), vec![0u64; tree.node_count()]);
    for &(id, mark) in &seen.marks {
        let node = tree.node(id).ok_or("an id is out of range")?;
        let ensure =
            |holds: bool, rule: &str| if holds { Ok(()) } else { Err(format!("{node:?}, {mark:?}: {rule}")) };
        let is_quiet = running.range(id..).all(|&other| other == id || !node.contains(other));
        match mark {
            Mark::Start | Mark::Resume => {
                ensure(
                    running.insert(id) == (mark == Mark::Start),
                    "a node resumes if it is running, and otherwise starts",
                )?;
                let parent = node.parent().map(|parent| parent.id());
                let catches_halt = node.parent().is_some_and(|parent| parent.title() == "TryCatch");
                ensure(open.last().copied() == parent || catches_halt, "a node is ticked by its parent")?;
                open.push(id);
                ticks[id.index()] += 1;
            }
            Mark::Result(status) => {
                ensure(open.pop() == Some(id), "ticks nest")?;
                ensure(
                    status.is_running() || running.remove(&id) && is_quiet,
                    "nothing runs beneath a finished node",
                )?;
            }
            Mark::Halt => ensure(
                running.remove(&id) && is_quiet,
                "a halt reaches a running node once, after its children",
            )?,
        }
    }
    // A loop runs at most two rounds in a tick, and the users' nodes here tick a child at most three times.
    for node in tree.nodes() {
        let repeats = |above: &bracetree::Node<'_>| match above.kind() {
            NodeKind::Control => 3,
            NodeKind::Loop => 2,
            _ => 1 + u64::from(["Repeat", "Retry", "TryCatch"].contains(&above.title())),
        };
        if ticks[node.id().index()] > 1
            && ticks[node.id().index()] > node.path().map(|above| repeats(&above)).product()
        {
            return Err(format!("{node:?} is ticked too often"));
        }
    }
    let innermost = running
        .iter()
        .filter(|&&id| !running.iter().any(|&other| other > id && tree.node(id).unwrap().contains(other)));
    if open.is_empty() && innermost.eq(&seen.running) {
        Ok(())
    } else {
        Err(format!("{running:?} run, but it says {:?}", seen.running))
    }
}
