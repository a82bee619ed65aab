//! Variables that have no value.

cases! {
    a_node_fails_uncalled_and_is_halted_if_it_runs {
        tree main(in goal: i32) = Go (to <- goal)
    } |t| {
        t.tick_with_fault(F, "", "`goal` is unset");
        set!(t, goal = 1);
        t.tick(R, "Go(1) start R");
        unset!(t, goal: i32);
        t.tick_with_fault(F, "Go halt", "`goal` is unset");
        t.halt("");
        set!(t, goal = 2);
        t.tick(S, "Go(2) start S");
    }

    an_optional_input_is_none {
        tree main(in byte: u8) = Take (byte, flag <- true)
    } |t| {
        t.tick(S, "Take(true)");
        set!(t, byte = 3_u8);
        t.tick(S, "Take(3 true)");
    }

    an_inout_port_and_a_compound_assignment_need_a_value {
        tree main(inout n: i32) = Fallback { Bump (n)  n += 1  A }
    } |t| {
        t.tick(S, "A start S");
        t.holds("n = (unset)");
    }

    a_condition_fails_and_so_its_negation_succeeds {
        #[allow(open_guard)]
        tree main(in flag: bool, in n: i32) =
            Sequence { !flag  !(n == 1)  !(n != 1)  if (flag) { A } else { B }  while (flag) { C } }
    } |t| {
        t.tick(S, "B start S");
    }

    an_expression_fails_only_if_it_evaluates_one {
        tree main(in flag: bool, in known: bool = false) = Sequence { both = known && flag;  A;  neither = !flag }
    } |t| {
        t.tick_with_fault(F, "A start S", "`flag` is unset");
        t.holds("both = false; neither = (unset)");
        set!(t, known = true);
        t.tick(F, "");
        t.holds("both = false");
    }

    a_subtree_call_does_not_fail_but_the_node_that_reads_does {
        tree main(in goal: i32) = Fallback { trip (to <- goal)  trip (to <- goal + 1) }
        tree trip(in to) = Sequence { A  Go (to) }
    } |t| {
        t.tick(F, "A start S, A start S");
        set!(t, goal = 1);
        t.tick(S, "A start S, Go(1) start F, A start S, Go(2) start S");
        unset!(t, goal: i32);
        t.tick(F, "A start S, A start S");
    }

    a_built_in_node_fails_and_halts_its_child {
        tree main(in time: Duration, in n: i32, in arm: i32) =
            Timeout (time) { Repeat (n) { match arm { 0 => B, _ => A } } }
    } |t| {
        t.tick(F, "");
        set!(t, time = Duration::from_secs(1), n = 2, arm = 1);
        t.tick(R, "A start R");
        unset!(t, arm: i32);
        t.tick(F, "A halt");
        set!(t, arm = 1);
        t.tick(R, "A start R");
        unset!(t, n: i32);
        t.tick(F, "A halt");
        set!(t, n = 2);
        t.tick(R, "A start R");
        unset!(t, time: Duration);
        t.tick(F, "A halt");
    }

    a_list_a_score_and_a_weight_need_a_value {
        tree main(in list: Vec<i32>, in n: i32) = Fallback {
            for to in list { Go (to) }
            RandomSequence { #[weight = n] A  B }
            Utility { #[score = 0] C  #[score = n] D }
        }
    } |t| {
        t.tick(F, "");
    }

    a_utility_that_loses_a_score_halts_its_child {
        tree main(in n: i32) = Utility { #[score = 5] A  #[score = n] B }
    } |t| {
        set!(t, n = 1);
        t.tick(R, "A start R");
        unset!(t, n: i32);
        t.tick_with_fault(F, "A halt", "`n` is unset");
    }

    allowed_lints_leave_variables_unset {
        #[allow(never_written, missing_argument)]
        tree main = Fallback { trip  Go (to <- goal) }
        tree trip(in to) = Go (to)
    } |t| {
        t.tick(F, "");
        set!(t, goal = 4);
        t.tick(S, "Go(4) start S");
    }

    an_expression_on_an_optional_input_still_needs_its_values {
        tree main(in byte: u8) = Take (byte <- byte + 1)
    } |t| {
        t.tick_with_fault(F, "", "`byte` is unset");
    }
}
