//! Faults that users of other behavior tree libraries have reported.

use crate::world::NodesProgram;

cases! {
    a_halt_reaches_each_running_leaf_once_and_no_finished_one {
        tree main = Parallel { A  Parallel { B  C }  D }
    } |t| {
        t.halt("");
        t.tick(R, "A start R, B start S, C start R, D start R");
        t.halt("A halt, C halt, D halt");
        t.halt("");
        t.tick(R, "A start R, B start R, C start R, D start S");
        t.tick(F, "A resume R, B resume F, C halt, A halt");
        t.halt("");
    }

    no_decorator_swallows_a_halt {
        tree main = Inverter { ForceSuccess { ForceFailure { Repeat (n <- 2) { Retry (n <- 2) {
            KeepRunningUntilFailure { RunOnce { Timeout (time <- 1s) { Delay (time <- 0s) {
                Cooldown (time <- 1s) { A }
            } } } }
        } } } } }
    } |t| {
        t.tick(R, "A start R");
        t.halt("A halt");
        t.tick(R, "A start R");
    }

    a_retry_count_does_not_survive_a_halt {
        tree main = ReactiveSequence { A  Retry (n <- 2) { B } }
    } |t| {
        t.tick(R, "A start S, B start F");
        t.tick(F, "A start F");
        t.tick(R, "A start S, B start F");
        t.tick(F, "A start S, B start F");
    }

    a_timer_or_a_position_does_not_survive_a_halt {
        tree main = Sequence { A  WaitTicks (n <- 1)  Wait (time <- 10ms)  Timeout (time <- 10ms) { B } }
    } |t| {
        t.tick(R, "A start S");
        t.halt("");
        t.tick(R, "A start S");
        t.tick(R, "");
        t.halt("");
        t.at(10).tick(R, "A start S");
        t.tick(R, "");
        t.at(20).tick(R, "B start R");
        t.halt("B halt");
        t.tick(R, "A start S");
        t.tick(R, "");
        t.at(30).tick(R, "B start R");
        t.at(39).tick(R, "B resume R");
    }

    a_timeout_does_not_restart_while_its_child_runs {
        tree main = ReactiveSequence { A  Timeout (time <- 30ms) { Repeat (n <- -1) { B } } }
    } |t| {
        for time in [0, 10, 20] {
            t.at(time).tick(R, "A start S, B start S");
        }
        t.at(30).tick(F, "A start S");
    }

    a_delay_waits_once_a_run {
        tree main = Delay (time <- 10ms) { A }
    } |t| {
        t.tick(R, "");
        t.at(10).tick(R, "A start R");
        t.at(11).tick(R, "A resume R");
        t.at(0).tick(S, "A resume S");
        t.at(12).tick(R, "");
    }

    a_reactive_parent_keeps_the_progress_of_its_running_child {
        tree main = ReactiveFallback { A  Sequence { B C } }
    } |t| {
        t.tick(R, "A start F, B start S, C start R");
        t.tick(S, "A start F, C resume S");
    }

    a_reactive_parent_halts_a_later_child_when_an_earlier_one_runs {
        tree main = ReactiveSequence { A  B }
    } |t| {
        t.tick(R, "A start S, B start R");
        t.tick(R, "A start R, B halt");
        t.tick(R, "A resume S, B start R");
    }

    a_loop_over_an_instant_child_gives_the_frame_back {
        tree main = Parallel {
            Repeat (n <- -1) { A }
            Retry (n <- -1) { B }
            KeepRunningUntilFailure { C }
            while (true) { D }
        }
    } |t| {
        for _ in 0..3 {
            t.tick(R, "A start S, B start F, C start S, D start S");
        }
    }

    a_loop_does_not_skip_its_condition {
        tree main(inout n: i32 = 0) = while (n < 2) { n += 1  A }
    } |t| {
        t.tick(R, "A start R");
        t.tick(R, "A resume S");
        t.tick(R, "A start S");
        t.tick(S, "");
    }

    a_parallel_can_be_entered_again {
        tree main = Repeat (n <- 3) { Parallel { A B } }
    } |t| {
        t.tick(R, "A start S, B start R");
        t.tick(R, "B resume S, A start S, B start R");
        t.halt("B halt");
        t.tick(R, "A start S, B start S");
    }

    two_calls_do_not_share_a_literal_argument {
        tree main = Parallel { trip (to <- 1)  trip (to <- 2) }
        tree trip(in to) = Sequence { Go (to)  A  B  C }
    } |t| {
        t.tick(R, "Go(1) start R, Go(2) start R");
        t.tick(R, "Go(1) resume R, Go(2) resume R");
    }

    a_value_passes_down_and_up_three_levels {
        tree main = one (a <- 5, b -> result)
        tree one(in a, out b) = two (c <- a, d -> b)
        tree two(in c, out d) = three (e <- c, f -> d)
        tree three(in e, out f) = Add (a <- e, b <- 1, sum -> f)
    } |t| {
        t.tick(S, "");
        t.holds("result = 6");
    }

    a_default_is_used_and_a_fraction_is_kept {
        tree main = Sequence { Add (a <- 1, sum)  Take (ratio <- "2.75") }
    } |t| {
        t.tick(S, "Take(2.75)");
        t.holds("sum = 11");
    }
}

/// The macro refuses the same files in `tests/ui/recursion.rs`.
#[test]
fn an_include_cycle_is_an_error_that_names_its_files() {
    let error = NodesProgram::from_file("tests/ui/cycle_a.btc").unwrap_err().to_string();
    assert!(error.contains("cycle_a.btc") && error.contains("cycle_b.btc"), "{error}");
}
