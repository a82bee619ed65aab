//! What outlasts a run, a halt and a reset.

use crate::world::MADE_AND_DROPPED;

cases! {
    state_lasts_for_a_run_and_memory_until_a_reset {
        tree main = Count
    } |t| {
        t.tick(R, "Count(1 of 1) start R");
        t.tick(S, "Count(2 of 2) resume S");
        t.tick(R, "Count(1 of 3) start R");
        t.halt("Count(1 of 3) halt");
        t.tick(R, "Count(1 of 4) start R");
        t.reset("Count(1 of 4) halt");
        t.tick(F, "Count(1 of 1) start F");
    }

    each_use_of_a_node_has_its_own_state_and_memory {
        tree main = Parallel { Count  Count }
    } |t| {
        t.tick(R, "Count(1 of 1) start S, Count(1 of 1) start R");
        t.tick(S, "Count(2 of 2) resume S");
        t.tick(R, "Count(1 of 2) start R, Count(1 of 3) start R");
    }

    a_state_is_made_at_the_start_and_dropped_at_the_end_or_the_halt {
        tree main = ReactiveSequence { A  Count }
    } |t| {
        t.tick(F, "A start F");
        assert_eq!(MADE_AND_DROPPED.get(), (0, 0));
        t.tick(R, "A start S, Count(1 of 1) start R");
        t.tick(R, "A start S, Count(2 of 2) resume R");
        assert_eq!(MADE_AND_DROPPED.get(), (1, 0));
        t.tick(S, "A start S, Count(3 of 3) resume S");
        assert_eq!(MADE_AND_DROPPED.get(), (1, 1));
        t.tick(R, "A start S, Count(1 of 4) start R");
        t.tick(R, "A start R, Count(1 of 4) halt");
        assert_eq!(MADE_AND_DROPPED.get(), (2, 2));
    }

    a_halt_keeps_the_variables_and_a_reset_does_not {
        tree main(inout hp: i32 = 100) = Sequence { hp -= 1  seen = true  A }
    } |t| {
        t.tick(R, "A start R");
        t.halt("A halt");
        t.holds("hp = 99; seen = true");
        t.tick(R, "A start R");
        t.reset("A halt");
        t.holds("hp = 100; seen = (unset)");
    }

    run_once_keeps_either_result_until_a_reset {
        tree main = Sequence { RunOnce { A }  B }
    } |t| {
        t.tick(R, "A start R");
        t.halt("A halt");
        t.tick(R, "A start S, B start R");
        t.halt("B halt");
        t.tick(S, "B start S");
        t.reset("");
        t.tick(F, "A start F");
        t.tick(F, "");
    }

    a_cooldown_lasts_through_a_halt_but_not_a_reset {
        tree main = Sequence { Cooldown (time <- 1s) { A }  B }
    } |t| {
        t.tick(R, "A start R");
        t.halt("A halt");
        t.tick(R, "A start S, B start R");
        t.halt("B halt");
        t.tick(F, "");
        t.reset("");
        t.tick(S, "A start S, B start S");
    }

    a_sequence_with_memory_keeps_its_place_until_it_succeeds_or_is_reset {
        tree main = SequenceWithMemory { A B }
    } |t| {
        t.tick(R, "A start S");
        t.tick(F, "B start F");
        t.tick(R, "B start R");
        t.halt("B halt");
        t.tick(S, "B start S");
        t.tick(R, "A start R");
        t.tick(R, "A resume S, B start R");
        t.reset("B halt");
        t.tick(F, "A start F");
    }

    a_reset_reaches_what_subtrees_remember {
        tree main = Sequence { errand  errand }
        tree errand = Sequence { RunOnce { Sequence { A  var n = 0 } }  n += 1  Show (value <- n) }
    } |t| {
        t.tick(S, "A start S, 1, A start S, 1");
        t.halt("");
        t.tick(S, "2, 2");
        t.reset("");
        t.tick(S, "A start S, 1, A start S, 1");
    }

    dropping_a_tree_drops_its_states {
        tree main = Parallel { Count  Count }
    } |t| {
        t.tick(R, "Count(1 of 1) start R, Count(1 of 1) start R");
        drop(t.tree);
        assert_eq!(MADE_AND_DROPPED.get(), (2, 2));
    }
}
