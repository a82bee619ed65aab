//! The rules that hold whatever the tree. The world itself checks that a leaf is resumed or halted only while it runs,
//! and that each wind-down has one step in each call.

use crate::ledger::Ledger;
use crate::play::{STEPS, step};
use crate::{CASES, Subject, interpreted, lingers, trees};
use bracetree_generated_tests::{World, live_states};

/// Trees that only the interpreter runs, which costs far less than to compile them.
const INTERPRETED_TREES: usize = 120;

fn hold(mut tree: Box<dyn Subject>, text: &str, seed: u64) {
    let (mut world, mut ledger) = (World::new(seed), Ledger::default());
    for _ in 0..2 * STEPS {
        let seen = step(&mut *tree, &mut world, true);
        assert_eq!(ledger.follow(&tree.description(), &seen), Ok(()), "{:#?}\n{}", seen.events, text);
        let active = world.running.len() + world.stopping.len();
        // A control node that has its result keeps its state while it waits.
        let may_wait = lingers(text) && ["Gate", "Helm"].iter().any(|name| text.contains(name));
        let is_right =
            live_states() == active || may_wait && !seen.running.is_empty() && live_states() > active;
        assert!(is_right, "a state lives exactly while its node is active:\n{}", text);
        assert!(seen.status.is_none_or(|status| status.is_running() != seen.running.is_empty()));
    }
    // A cleanup may run for ever.
    if (0..200).any(|_| !(tree.stop(&mut world).is_running(), world.end_call(), world.pass_time()).0) {
        assert_eq!((live_states(), world.running.len(), world.stopping.len()), (0, 0, 0));
    } else {
        assert!(text.contains("Finally"), "it never stops:\n{}", text);
    }
}

#[test]
fn hold_on_both_engines() {
    for (seed, case) in (100..).zip(CASES) {
        hold((case.compiled)(), case.text, seed);
        hold(Box::new(case.interpreted()), case.text, seed);
    }
}

#[test]
fn hold_on_many_more_interpreted_trees() {
    for seed in (CASES.len() as u64..).take(INTERPRETED_TREES) {
        let text = trees::random(seed).replace("tree ", "#[allow(never_written, missing_argument)] tree ");
        hold(Box::new(interpreted(&text)), &text, seed);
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
            assert!(live_states() == 0 && (case.lingers() || world.running.is_empty()));
            assert_eq!(tree.json(), new.json());
        }
    }
}
