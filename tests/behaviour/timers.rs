//! Nodes that wait or that limit a child by time, and clocks that misbehave.

cases! {
    a_timeout_halts_its_child_at_the_deadline_without_ticking_it {
        tree main = Timeout (time <- 100ms) { A }
    } |t| {
        t.at(50).tick(R, "A start R");
        t.at(149).tick(R, "A resume R");
        t.at(150).tick_with_fault(F, "A halt", "its time ran out");
        t.at(151).tick(R, "A start R");
        t.at(250).tick(S, "A resume S");
        t.at(900).tick(F, "A start F");
    }

    a_timeout_of_zero_still_gives_its_child_the_first_tick {
        tree main = Timeout (msec <- 0) { A }
    } |t| {
        t.tick(S, "A start S");
        t.tick(R, "A start R");
        t.tick(F, "A halt");
    }

    a_timeout_covers_all_the_children_of_its_sequence {
        tree main = Timeout (time <- 100ms) { Sequence { A  Timeout (time <- 80ms) { B } } }
    } |t| {
        t.tick(R, "A start R");
        t.at(60).tick(R, "A resume S, B start R");
        t.at(100).tick(F, "B halt");
        t.tick(R, "A start S, B start R");
        t.at(180).tick(F, "B halt");
    }

    a_time_is_read_on_every_tick {
        tree main(in limit: Duration = 1s) = Sequence { Wait (time <- limit)  Timeout (time <- limit) { A } }
    } |t| {
        t.tick(R, "");
        set!(t, limit = Duration::from_millis(10));
        t.at(10).tick(R, "A start R");
        set!(t, limit = Duration::from_millis(50));
        t.at(59).tick(R, "A resume R");
        t.at(60).tick(F, "A halt");
    }

    a_wait_that_pre_empts_tells_of_the_halt_before_its_parent_runs {
        #[allow(restarting_guard)]
        tree main = ReactiveSequence { Wait (time <- 1s)  A }
    } |t| {
        t.tick(R, "");
        t.at(1000).tick(R, "A start R");
        t.tick_with_endings("A halt", "1 Running, 2 halt, 0 Running");
        t.tick_with_endings("", "1 Running, 0 Running");
    }

    a_wait_ends_when_its_time_has_passed {
        tree main = Sequence { Wait (time <- 0s)  Wait (time <- 1.5s)  A  Sleep (msec <- 20) }
    } |t| {
        t.at(1000).tick(R, "");
        t.at(2499).tick(R, "");
        t.at(2500).tick(R, "A start S");
        t.at(2519).tick(R, "");
        t.at(2520).tick(S, "");
    }

    milliseconds_come_from_a_variable {
        tree main(in pause: i32 = 30) = Delay (delay_msec <- pause * 2) { A }
    } |t| {
        t.tick(R, "");
        t.at(59).tick(R, "");
        t.at(60).tick(F, "A start F");
        set!(t, pause = 0);
        t.tick(S, "A start S");
        set!(t, pause = -1);
        t.tick(F, "");
    }

    wait_ticks_runs_for_n_ticks {
        tree main(in n: i32 = 2) = WaitTicks (n)
    } |t| {
        for status in [R, R, S, R, R, S] {
            t.tick(status, "");
        }
        set!(t, n = 0);
        t.tick(S, "");
        set!(t, n = -1);
        t.tick(F, "");
    }

    a_cooldown_counts_from_the_last_success {
        tree main = Cooldown (time <- 100ms) { A }
    } |t| {
        t.tick(F, "A start F");
        t.tick(R, "A start R");
        t.at(30).tick(S, "A resume S");
        t.at(129).tick_with_fault(F, "", "it is cooling down");
        t.at(130).tick(F, "A start F");
        t.at(131).tick(S, "A start S");
        t.at(230).tick(F, "");
    }

    a_cooldown_whose_child_succeeded_at_time_zero_cools {
        tree main = Cooldown (time <- 1s) { A }
    } |t| {
        t.tick(S, "A start S");
        t.tick(F, "");
    }

    parallel_timers_are_independent {
        tree main = Parallel { Delay (time <- 10ms) { A }  Delay (time <- 20ms) { B } }
    } |t| {
        t.tick(R, "");
        t.at(10).tick(R, "A start S");
        t.at(20).tick(S, "B start S");
    }

    no_time_passes_while_the_clock_is_behind_the_start {
        tree main = Sequence { Wait (time <- 10ms)  Timeout (time <- 10ms) { A }  Cooldown (time <- 10ms) { B } }
    } |t| {
        t.at(100).tick(R, "");
        t.at(0).tick(R, "");
        t.at(110).tick(R, "A start R");
        t.at(5).tick(R, "A resume R");
        t.at(119).tick(S, "A resume S, B start S");
        t.at(0).tick(R, "");
        t.at(10).tick(F, "A start S");
    }

    a_deadline_past_the_end_of_time_never_comes {
        tree main(in long: Duration) = Timeout (time <- long) { Wait (time <- long) }
    } |t| {
        set!(t, long = Duration::MAX);
        t.at(1).tick(R, "");
        t.world.now = Duration::MAX;
        t.tick(R, "");
    }

    a_delay_and_a_cooldown_leave_a_running_child_alone {
        tree main(in time: Duration = 0s) = Delay (time) { Cooldown (time) { A } }
    } |t| {
        t.tick(S, "A start S");
        t.tick(R, "A start R");
        set!(t, time = Duration::from_secs(9));
        t.tick(S, "A resume S");
    }
}
