//! Subtrees. The macro inlines a small one and shares a larger one that has several calls, so both are here.

cases! {
    a_preempted_call_is_halted_after_the_results_of_the_call_that_preempts {
        #[allow(starts_before_halt)]
        tree main = Inverter { ReactiveFallback { Part  Part } }
        tree Part = Sequence { A  AlwaysSuccess  AlwaysSuccess  B }
    } |t| {
        t.tick(R, "A start F, A start R");
        t.tick_with_endings(
            "A start R, A halt",
            "4 Running, 3 Running, 2 Running, 10 halt, 9 halt, 8 halt, 1 Running, 0 Running",
        );
    }

    a_parameter_is_an_alias_while_the_subtree_runs {
        tree main(in goal: i32 = 1) = trip (to <- goal, reached -> last)
        tree trip(in to, out reached) = Sequence { reached = to  Go (to) }
    } |t| {
        t.tick(R, "Go(1) start R");
        t.holds("last = 1");
        set!(t, goal = 2);
        t.tick(S, "Go(2) resume S");
    }

    an_expression_argument_is_evaluated_once_when_the_call_starts {
        tree main(in goal: i32 = 1) = Sequence { trip (to <- goal * 10)  trip (to <- goal) }
        tree trip(in to) = ReactiveSequence { to > 0;  to < 99;  to != 50;  Go (to) }
    } |t| {
        t.tick(R, "Go(10) start R");
        set!(t, goal = 2);
        t.tick(R, "Go(10) resume S, Go(2) start R");
        set!(t, goal = 3);
        t.tick(S, "Go(3) resume S");
        t.tick(R, "Go(30) start R");
    }

    an_argument_that_overflows_fails_the_call {
        tree main(in n: i32 = 2147483647) = trip (to <- n + 1)
        tree trip(in to) = Sequence { A  Go (to) }
    } |t| {
        t.tick_with_fault(F, "", "arithmetic overflowed");
    }

    an_out_parameter_can_be_read {
        tree main = Sequence { var n = 4  double (value -> n) }
        tree double(out value) = value = value * 2
    } |t| {
        t.tick(S, "");
        t.holds("n = 8");
    }

    two_parameters_may_alias_one_variable {
        tree main(inout a: i32 = 1, inout b: i32 = 10) =
            Sequence { grow (from <- a, to <-> a)  grow (from <- a, to <-> b) }
        tree grow(in from: i32, inout to: i32) = Sequence { to += from  to += from  Bump (n <-> to)  Show (value <- from) }
    } |t| {
        t.tick(S, "5, 5");
        t.holds("a = 5; b = 21");
    }

    each_call_site_has_variables_of_its_own_that_persist {
        tree main(in n: i32 = 50) = Sequence { tally  A  tally }
        tree tally = Sequence { Fallback { n += 1  n = 1 }  Show (value <- n) }
    } |t| {
        t.tick(F, "1, A start F");
        t.tick(S, "2, A start S, 1");
        t.holds("n = 50");
    }

    nested_call_sites_multiply {
        tree main = Sequence { pair  A  pair }
        tree pair = Sequence { tally  B  tally }
        tree tally = Sequence { Fallback { n += 1  n = 1 }  Show (value <- n) }
    } |t| {
        t.tick(F, "1, B start F");
        t.tick(F, "2, B start S, 1, A start S, 1, B start F");
        t.tick(S, "3, B start S, 2, A start S, 2, B start S, 1");
    }

    calls_of_one_subtree_run_side_by_side {
        tree main = Parallel { trip (to <- 1)  Delay (time <- 10ms) { trip (to <- 2) } }
        tree trip(in to) = ForceSuccess { Timeout (time <- 30ms) { Retry (n <- 2) { Sequence { Go (to) } } } }
    } |t| {
        t.tick(R, "Go(1) start F");
        t.at(10).tick(R, "Go(1) start R, Go(2) start R");
        t.at(30).tick(R, "Go halt, Go(2) resume F, Go(2) start R");
        t.at(40).tick(S, "Go halt");
    }

    one_call_preempts_another_of_the_same_subtree {
        #[allow(starts_before_halt)]
        tree main(in urgent: bool = false) = ReactiveFallback { urgent && trip (to <- 1)  trip (to <- 2) }
        tree trip(in to) = Sequence { A  Go (to)  B  C }
    } |t| {
        t.tick(R, "A start S, Go(2) start R");
        set!(t, urgent = true);
        t.tick(R, "A start R, Go halt");
        t.tick(R, "A resume F, A start S, Go(2) start R");
    }

    parameters_may_be_optional_or_have_defaults {
        tree main = Sequence { report  report (byte <- 1, ratio <- 0.5) }
        tree report(in byte?: u8, in ratio = 2.0, out done) = Sequence { Take (byte, ratio)  done = true }
    } |t| {
        t.tick(S, "Take(2.0), Take(1 0.5)");
    }

    types_flow_both_ways_through_arguments {
        tree main(in small: u8 = 255) = Sequence { var ratio = 1  down (ratio)  !up (n <- small) }
        tree down(in ratio) = Take (ratio)
        tree up(in n) = Show (value <- n + 1)
    } |t| {
        t.tick(S, "Take(1.0)");
    }
}
