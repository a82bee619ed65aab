//! Counts that come from variables, `while` and `for`.

cases! {
    a_repeat_reads_its_count_on_every_tick {
        tree main(in n: i32 = 5) = Repeat (n) { A }
    } |t| {
        t.tick(R, "A start S");
        set!(t, n = 2);
        t.tick(S, "A start S");
        t.tick(R, "A start R");
        t.tick(S, "A resume S, A start S");
        set!(t, n = 0);
        t.tick(S, "");
        set!(t, n = -1);
        for _ in 0..5 {
            t.tick(R, "A start S");
        }
        t.tick(F, "A start F");
    }

    a_count_that_the_child_changes_is_heeded_from_the_next_tick {
        tree main(inout n: i32 = 1) = Repeat (n) { Sequence { A  n += 2 } }
    } |t| {
        t.tick(S, "A start S");
        t.tick(R, "A start S");
    }

    a_count_below_minus_one_fails_and_leaves_nothing_running {
        tree main(in n: i64 = 2) = Repeat (num_cycles <- n) { A }
    } |t| {
        t.tick(R, "A start R");
        set!(t, n = -2_i64);
        t.tick(F, "A halt");
        t.tick(F, "");
    }

    a_retry_counts_all_its_tries {
        tree main(in n: u8 = 3) = Retry (n) { A }
    } |t| {
        t.tick(R, "A start F");
        t.tick(R, "A start R");
        t.tick(F, "A resume F, A start F");
        t.tick(R, "A start F");
        t.tick(S, "A start S");
        set!(t, n = 0_u8);
        t.tick(F, "");
    }

    the_largest_count_is_not_taken_for_a_negative_one {
        tree main(in n: u64) = Repeat (n) { A }
    } |t| {
        for n in [u64::MAX, u64::MAX - 1] {
            set!(t, n = n);
            t.tick(R, "A start S");
        }
    }

    nested_loops_keep_their_own_counts {
        tree main = Repeat (n <- 2) { Sequence { Repeat (n <- 2) { A }  B } }
    } |t| {
        t.tick(R, "A start S");
        t.tick(R, "A start S, B start S, A start S");
        t.tick(S, "A start S, B start S");
    }

    thresholds_come_from_variables {
        tree main(in wins: i32 = -2, in losses: i32 = -1) =
            Parallel (success_count <- wins, failure_count <- losses) { A  B  C }
    } |t| {
        t.tick(S, "A start S, B start S");
        t.tick(F, "A start F, B start F");
        t.tick(R, "A start S, B start R, C start R");
        for wins in [0, 4, -4] {
            set!(t, wins = wins);
            t.tick(F, if wins == 0 { "B halt, C halt" } else { "" });
        }
        set!(t, wins = -3);
        t.tick(S, "A start R, B start S, A halt");
    }

    max_failures_comes_from_a_variable {
        tree main(in most: i32 = 2) = ParallelAll (max_failures <- most) { A  B }
    } |t| {
        t.tick(S, "A start F, B start S");
        t.tick(R, "A start F, B start R");
        t.tick(F, "B resume F");
        set!(t, most = 3);
        t.tick(F, "");
    }

    a_while_checks_before_each_round_and_starts_one_round_a_tick {
        tree main = while (A) { B  C }
    } |t| {
        t.tick(S, "A start F");
        t.tick(R, "A start S, B start S, C start S");
        t.tick(R, "A start R");
        t.tick(R, "A resume S, B start R");
        t.tick(R, "B resume S, C start S");
        t.tick(F, "A start S, B start F");
        t.tick(R, "A start S, B start R");
        t.halt("B halt");
        t.tick(S, "A start F");
    }

    a_while_with_an_empty_body_waits {
        tree main(in ready: bool = false) = while !ready { }
    } |t| {
        t.tick(R, "");
        set!(t, ready = true);
        t.tick(S, "");
    }

    a_for_is_paced_as_a_repeat {
        tree main(in list: Vec<i32>) = for to in list { Go (to) }
    } |t| {
        set!(t, list = vec![1, 2, 3, 4]);
        t.tick(R, "Go(1) start S");
        t.tick(R, "Go(2) start R");
        t.tick(R, "Go(2) resume S, Go(3) start S");
        t.tick(S, "Go(4) start S");
        t.tick(R, "Go(1) start S");
        t.tick(F, "Go(2) start F");
        t.tick(R, "Go(1) start S");
        t.halt("");
        t.tick(R, "Go(1) start S");
        t.halt("");
        set!(t, list = Vec::<i32>::new());
        t.tick(S, "");
    }

    a_round_keeps_its_element_when_the_list_changes {
        tree main(in list: Vec<i32>) = for to in list { Go (to) }
    } |t| {
        set!(t, list = vec![1, 2]);
        t.tick(R, "Go(1) start R");
        set!(t, list = vec![8, 9]);
        t.tick(R, "Go(1) resume S, Go(9) start R");
        set!(t, list = Vec::<i32>::new());
        t.tick(R, "Go(9) resume R");
        t.tick(S, "Go(9) resume S");
    }

    a_for_ends_at_the_current_length {
        tree main(inout list: Vec<i32>) = for item in list {
            Show (value <- item)
            if (item == 1) { Push (item <- 2, list) } else if (item == 5) { Pop (list) }
        }
    } |t| {
        set!(t, list = vec![1]);
        t.tick(R, "1");
        t.tick(S, "2");
        set!(t, list = vec![5, 6]);
        t.tick(S, "5");
    }

    a_for_takes_arrays_from_literals_and_constants {
        tree main = for outer in ROUTE { for inner in [10, 20] { Go (to <- outer + inner) } }
    } |t| {
        t.tick(R, "Go(14) start S");
        t.tick(R, "Go(24) start S, Go(15) start S");
        t.tick(S, "Go(25) start S");
    }

    a_count_that_falls_to_the_rounds_done_halts_the_child {
        tree main(in n: i32 = 3) = Retry (n) { A }
    } |t| {
        t.tick(R, "A start F");
        t.tick(R, "A start R");
        set!(t, n = 1);
        t.tick(F, "A halt");
    }
}
