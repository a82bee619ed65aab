//! `select`: its guards, and the order in which it changes arms.

cases! {
    the_old_arm_is_halted_before_the_new_one_starts {
        tree main = select { while P => Go (to <- 99), _ => Go (to <- 1) }
    } |t| {
        t.tick(R, "P F, Go(1) start R");
        t.tick(R, "P S, Go halt, Go(99) start R");
        t.tick(R, "P S, Go(99) resume R");
        t.tick(S, "P F, Go halt, Go(1) start S");
    }

    an_if_arm_needs_its_guard_only_to_start {
        tree main = select { while P => A, if Q => B, _ => C }
    } |t| {
        t.tick(R, "P F, Q F, C start R");
        t.tick(R, "P F, Q S, C halt, B start R");
        t.tick(R, "P F, B resume R");
        t.tick(R, "P S, B halt, A start R");
        t.tick(R, "P F, Q S, A halt, B start R");
        t.tick(F, "P F, B resume F");
        t.tick(R, "P F, Q F, C start R");
    }

    with_no_arm_to_run_it_halts_and_fails {
        tree main = select { while P => A, while Q => B }
    } |t| {
        t.tick(F, "P F, Q F");
        t.tick(R, "P F, Q S, B start R");
        t.tick(F, "P F, Q F, B halt");
    }

    an_unset_variable_in_a_guard_is_neither_true_nor_false {
        tree main(in estop: bool, in to: i32) = select { while !estop && (Near (to) || P) => A, _ => B }
    } |t| {
        t.tick_with_fault(F, "", "`estop` is unset");
        set!(t, estop = false, to = 1);
        t.tick(R, "Near(1) S, A start R");
        unset!(t, to: i32);
        t.tick_with_fault(F, "A halt", "`to` is unset");
    }

    so_is_an_overflow {
        tree main(in n: u8 = 255) = select { if !(n + 1 > 0) => A, _ => B }
    } |t| {
        t.tick_with_fault(F, "", "arithmetic overflowed");
    }

    a_fault_leaves_a_guard_through_subtrees_and_control_nodes {
        tree main(in to: i32) = select {
            while close (to) => A,
            while (ForceSuccess { ParallelAll { close (to <- 1)  Peek { close (to <- to + 1) }  P } }) => B,
            _ => C,
        }
        tree close(in to: i32) = Fallback { Q  !Near (to)  AlwaysFailure  AlwaysFailure }
    } |t| {
        t.tick_with_fault(F, "Q F", "`to` is unset");
        set!(t, to = 5);
        t.tick(R, "Q F, Near(5) S, Q S, Q S, P S, B start R");
        set!(t, to = i32::MAX);
        t.tick_with_fault(F, "Q F, Near(2147483647) S, Q S, B halt", "arithmetic overflowed");
        set!(t, to = 5);
        t.tick(R, "Q S, A start R");
    }

    a_fault_in_a_guard_skips_no_cleanup {
        tree main(in to: i32) = select { while (Finally { Near (to)  P }) => A, _ => B }
    } |t| {
        t.tick_with_fault(F, "P S", "`to` is unset");
    }

    a_choice_within_a_guard_halts_no_arm {
        tree main(in gear: Gear = Gear::Forward) = select { while (match gear { Gear::Forward => P, _ => Q }) => A }
    } |t| {
        t.tick(R, "P S, A start R");
        set!(t, gear = Gear::Neutral);
        t.tick(R, "Q S, A resume R");
    }

    it_waits_for_the_old_arm_and_chooses_anew_meanwhile {
        tree main = select { while P => A, while Q => B, _ => W }
    } |t| {
        t.tick(R, "P F, Q F, W start R");
        t.tick(R, "P F, Q S, W halt, W winds R");
        t.tick(R, "P S, W winds R");
        t.tick(R, "P S, W winds S, A start R");
    }

    an_arm_that_is_chosen_again_finishes_stopping_first {
        tree main = select { while P => A, _ => W }
    } |t| {
        t.tick(R, "P F, W start R");
        t.tick(R, "P S, W halt, W winds R");
        t.tick(R, "P F, W winds R");
        t.tick(R, "P F, W winds S, W start R");
    }

    an_if_arm_stays_chosen_while_the_old_one_stops {
        tree main = select { while P => A, if Q => B, _ => W }
    } |t| {
        t.tick(R, "P F, Q F, W start R");
        t.tick(R, "P F, Q S, W halt, W winds R");
        t.tick(R, "P F, W winds R");
        t.tick(S, "P F, W winds S, B start S");
        t.tick(R, "P F, Q F, W start R");
        t.tick(R, "P F, Q S, W halt, W winds R");
        t.tick(R, "P S, W winds R");
        t.tick(R, "P F, Q F, W winds S, W start R");
    }

    a_halted_if_arm_needs_its_guard_again {
        tree main = select { while P => A, if Q => W, _ => B }
    } |t| {
        t.tick(R, "P F, Q S, W start R");
        t.tick(R, "P S, W halt, W winds R");
        t.tick(R, "P F, Q F, W winds S, B start R");
    }

    once_it_has_failed_it_ticks_no_guard {
        tree main = select { while P => W }
    } |t| {
        t.tick(R, "P S, W start R");
        t.tick(R, "P F, W halt, W winds R");
        t.tick(R, "W winds R");
        t.tick(F, "W winds S");
    }

    a_failed_wind_down_fails_it_and_a_fallback_goes_on {
        tree main = Fallback { select { while P => A, _ => W }  B }
    } |t| {
        t.tick(R, "P F, W start R");
        t.tick(R, "P S, W halt, W winds R");
        t.tick_with_fault(S, "P S, W winds F, B start S", "a wind-down or a cleanup failed");
    }
}
