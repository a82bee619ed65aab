//! Halts that take time, under the host and under each built-in node that halts.

use crate::world::MADE_AND_DROPPED;

cases! {
    stop_steps_a_wind_down_and_only_then_drops_its_state {
        tree main = Sequence { Drive (to <- 1)  A }
    } |t| {
        t.stop(S, "");
        t.tick(R, "Drive(1) start R");
        t.stop(R, "Drive halt, Drive(1 of 1) winds R");
        assert_eq!((t.tree.running().to_string(), MADE_AND_DROPPED.get()), ("Sequence > Drive".into(), (1, 0)));
        t.halt("Drive(1 of 1) winds R");
        t.stop(S, "Drive(1 of 1) winds S");
        assert_eq!((t.tree.running().count(), MADE_AND_DROPPED.get()), (0, (1, 1)));
        t.tick(R, "Drive(1) start R");
        t.stop(F, "Drive halt, Drive(1 of 2) winds F");
        t.stop(S, "");
    }

    the_tick_that_finishes_a_stop_starts_the_root_or_fails {
        tree main = select { while P => W }
    } |t| {
        t.tick(R, "P S, W start R");
        t.halt("W halt, W winds R");
        t.tick(R, "W winds R");
        t.tick(R, "W winds S, P S, W start R");
        t.halt("W halt, W winds R");
        t.tick(F, "W winds F");
        t.tick(R, "P S, W start R");
    }

    reset_cuts_a_stop_short {
        tree main = W
    } |t| {
        t.tick(R, "W start R");
        t.reset("W halt, W winds R");
        t.tick(S, "W start S");
    }

    a_timeout_that_has_run_out_keeps_its_result {
        tree main = Timeout (time <- 100ms) { Sequence { W  A } }
    } |t| {
        t.tick(R, "W start R");
        t.at(100).tick_with_endings("W halt, W winds R", "2 halt, 2 stopping, 1 halt, 1 stopping, 0 Running");
        t.at(0).tick_with_endings("W winds R", "2 stopping, 1 stopping, 0 Running");
        t.tick_with_endings("W winds S", "2 stopped Success, 1 stopped Success, 0 Failure");
    }

    a_second_halt_from_further_up_only_gives_the_step {
        tree main = Timeout (time <- 100ms) { select { while P => A, _ => W } }
    } |t| {
        t.tick(R, "P F, W start R");
        t.tick(R, "P S, W halt, W winds R");
        t.at(100).tick_with_endings("W winds R", "4 stopping, 1 halt, 1 stopping, 0 Running");
        t.tick(F, "W winds S");
    }

    a_node_that_has_had_its_step_gets_no_other_in_that_tick {
        tree main = Race { select { while P => A, _ => W }  B  V }
    } |t| {
        t.tick(R, "P F, W start R, B start R, V start R");
        t.tick(R, "P S, W halt, W winds R, B resume R, V resume R");
        t.tick(R, "P S, W winds R, B resume S, V halt, V winds R");
        t.tick(R, "W winds S, V winds R");
        t.tick(S, "V winds S");
    }

    a_parallel_fails_if_a_wind_down_does_once_all_is_quiet {
        tree main = Parallel (success_count <- 1) { V  W  A }
    } |t| {
        t.tick(R, "V start R, W start R, A start S, V halt, V winds F, W halt, W winds R");
        t.tick_with_fault(F, "W winds S", "a wind-down or a cleanup failed");
    }

    an_earlier_child_of_a_reactive_node_does_not_wait {
        tree main = ReactiveFallback { P && A  Q && V  W }
    } |t| {
        t.tick(R, "P F, Q F, W start R");
        t.tick(R, "P F, Q S, V start R, W halt, W winds R");
        t.tick(R, "P S, A start R, V halt, V winds R, W winds R");
        t.tick(R, "A resume F, V winds R, W winds R");
        t.tick(R, "P F, V winds S, Q F, W winds R");
        t.tick(R, "P S, A start S, W winds R");
        t.tick(S, "W winds S");
    }

    a_reactive_node_whose_halt_fails_stops_its_other_children {
        tree main = ReactiveSequence { A  W }
    } |t| {
        t.tick(R, "A start S, W start R");
        t.tick(R, "A start R, W halt, W winds R");
        t.tick(F, "A resume R, W winds F, A halt");
    }

    a_match_waits_and_chooses_anew {
        tree main(in n: i32 = 0) = match n { 0 => W, 1 => A, _ => B }
    } |t| {
        t.tick(R, "W start R");
        set!(t, n = 1);
        t.tick(R, "W halt, W winds R");
        set!(t, n = 2);
        t.tick(R, "W winds S, B start R");
    }

    so_does_a_while_do_else {
        tree main = WhileDoElse { A  W  B }
    } |t| {
        t.tick(R, "A start S, W start R");
        t.tick(R, "A start R, W halt, W winds R");
        t.tick(R, "A resume F, W winds R");
        t.tick(R, "A start F, W winds S, B start R");
    }

    so_does_a_utility_whose_margin_protects_no_halted_child {
        tree main(in x: i32 = 0) = Utility (margin <- 2) { #[score = 5] W  #[score = x] A }
    } |t| {
        t.tick(R, "W start R");
        set!(t, x = 8);
        t.tick(R, "W halt, W winds R");
        set!(t, x = 6);
        t.tick(R, "W winds S, A start R");
    }

    a_repeat_whose_count_falls_keeps_its_success {
        tree main(in n: i32 = 3) = Repeat (n) { W }
    } |t| {
        t.tick(R, "W start R");
        set!(t, n = 0);
        t.tick(R, "W halt, W winds R");
        set!(t, n = 3);
        t.tick(S, "W winds S");
    }

    a_leaf_that_loses_an_input_winds_down_before_it_fails {
        tree main(in to: i32) = Fallback { Drive (to)  A }
    } |t| {
        set!(t, to = 4);
        t.tick(R, "Drive(4) start R");
        unset!(t, to: i32);
        t.tick_with_fault(R, "Drive halt, Drive(1 of 1) winds R", "`to` is unset");
        set!(t, to = 4);
        t.tick(S, "Drive(1 of 1) winds S, A start S");
    }

    a_shared_subtree_stops_as_an_inlined_one_does {
        tree main = Sequence { job  Timeout (time <- 10ms) { job } }
        tree job = Sequence { A  select { while P => B, _ => W } }
    } |t| {
        t.tick(R, "A start S, P S, B start S, A start S, P F, W start R");
        t.tick(R, "P S, W halt, W winds R");
        t.at(10).tick(R, "W winds R");
        t.tick(F, "W winds S");
    }
}
