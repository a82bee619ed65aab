//! Nodes that choose a child: `if`, `match`, `Switch`, `WhileDoElse`, `Utility` and `TryCatch`.

cases! {
    an_if_does_not_tick_its_condition_while_a_branch_runs {
        tree main = if A { B } else if (C) { D }
    } |t| {
        t.tick(R, "A start R");
        t.tick(R, "A resume S, B start R");
        t.tick(F, "B resume F");
        t.tick(R, "A start F, C start S, D start R");
        t.tick(S, "D resume S");
        t.tick(S, "A start F, C start F");
    }

    with_no_else_an_if_succeeds_and_the_built_in_nodes_fail {
        tree main = Sequence { if { A B }  !IfThenElse { A B }  !WhileDoElse { A B }  if { A B C } }
    } |t| {
        t.tick(S, "A start F, A start F, A start F, A start F, C start S");
    }

    a_while_do_else_halts_the_other_branch_first {
        tree main = WhileDoElse { A B C }
    } |t| {
        t.tick(R, "A start S, B start R");
        t.tick(R, "A start S, B resume R");
        t.tick(R, "A start F, B halt, C start R");
        t.tick(R, "A start R, C halt");
        t.tick(S, "A resume F, C start S");
    }

    the_operators_are_nodes_with_the_precedence_of_rust {
        tree main = A || !B && C
    } |t| {
        t.tick(S, "A start S");
        t.tick(F, "A start F, B start S");
        t.tick(R, "A start F, B start F, C start R");
        t.tick(S, "C resume S");
    }

    a_match_chooses_on_every_tick_and_halts_the_old_arm_first {
        tree main(in gear: Gear = Gear::Forward) = match gear {
            Gear::Forward => { A  B }
            Gear::Backward => C,
            Gear::Neutral => { }
        }
    } |t| {
        t.tick(R, "A start S, B start R");
        t.tick(R, "B resume R");
        set!(t, gear = Gear::Backward);
        t.tick(R, "B halt, C start R");
        set!(t, gear = Gear::Forward);
        t.tick(R, "C halt, A start R");
        set!(t, gear = Gear::Neutral);
        t.tick(S, "A halt");
    }

    a_match_takes_numbers_constants_and_alternatives {
        tree main(in n: i32 = 0) = match n - 1 { -1 | 0 => A, LIMIT => B, _ => C }
    } |t| {
        t.tick(R, "A start R");
        set!(t, n = 1);
        t.tick(S, "A resume S");
        set!(t, n = 4);
        t.tick(F, "B start F");
        set!(t, n = 2);
        t.tick(R, "C start R");
        set!(t, n = i32::MIN);
        t.tick(F, "C halt");
    }

    a_match_takes_strings_and_bools {
        tree main(in word: String = "go", in loud: bool = false) =
            match word { "go" => A, "Go" => match loud { true => B, false => C }, _ => D }
    } |t| {
        t.tick(S, "A start S");
        set!(t, word = "Go".to_owned());
        t.tick(R, "C start R");
        set!(t, loud = true);
        t.tick(R, "C halt, B start R");
        set!(t, word = String::new());
        t.tick(S, "B halt, D start S");
    }

    a_switch_is_a_match {
        tree main(in n: i32 = 2) = Switch2 (variable <- n, case_1 <- 1, case_2 <- "2") { A B C }
    } |t| {
        t.tick(R, "B start R");
        set!(t, n = 9);
        t.tick(R, "B halt, C start R");
        set!(t, n = 1);
        t.tick(S, "C halt, A start S");
    }

    utility_runs_the_highest_score_and_the_first_among_equals {
        tree main(in a: i32 = -5, in b: i32 = -2) = Utility { #[score = a] A  #[score = b] B  #[score = b] C }
    } |t| {
        t.tick(F, "B start F");
        t.tick(R, "B start R");
        set!(t, a = -2);
        t.tick(S, "B resume S");
        t.tick(R, "A start R");
        set!(t, b = -1);
        t.tick(R, "A halt, B start R");
    }

    only_a_running_child_is_protected_by_the_margin {
        tree main(in b: f64 = 0.0) = Utility (margin <- 0.5) { #[score = 1.0] A  #[score = b * 2.0] B }
    } |t| {
        t.tick(R, "A start R");
        set!(t, b = 0.75);
        t.tick(R, "A resume R");
        t.halt("A halt");
        t.tick(R, "B start R");
        set!(t, b = 0.25);
        t.tick(R, "B resume R");
        set!(t, b = 0.125);
        t.tick(R, "B halt, A start R");
    }

    a_score_that_is_not_a_number_loses {
        tree main(in a: f64) = Utility { #[score = a] A  #[score = -100.0] B }
    } |t| {
        set!(t, a = 0.0);
        t.tick(R, "A start R");
        set!(t, a = f64::NAN);
        t.tick(S, "A halt, B start S");
    }

    a_try_catch_fails_whatever_its_catch_gives {
        tree main = TryCatch { A B C }
    } |t| {
        t.tick(S, "A start S, B start S");
        t.tick(R, "A start F, C start R");
        t.tick(F, "C resume S");
        t.tick(R, "A start S, B start R");
        t.halt("B halt");
    }

    catch_on_halt_ticks_the_catch_once {
        tree main = TryCatch (catch_on_halt <- true) { A B }
    } |t| {
        t.halt("");
        t.tick(R, "A start R");
        t.halt("A halt, B start S");
        t.tick(R, "A start R");
        t.halt("A halt, B start R, B halt");
        t.tick(R, "A start F, B start R");
        t.halt("B halt");
        t.tick(R, "A start R");
        t.reset("A halt, B start F");
    }

    a_catch_runs_when_a_parent_preempts_or_times_out {
        tree main = ReactiveSequence {
            C
            Timeout (time <- 1s) { TryCatch (catch_on_halt <- true) { A  Sequence { B  caught = true } } }
        }
    } |t| {
        t.tick(R, "C start S, A start R");
        t.tick(F, "C start F, A halt, B start F");
        t.tick(R, "C start S, A start R");
        t.at(1000).tick(F, "C start S, A halt, B start S");
        t.holds("caught = true");
    }

    a_race_is_decided_by_the_first_to_end {
        tree main = Race { A B C }
    } |t| {
        t.tick(R, "A start R, B start R, C start R");
        t.tick(F, "A resume R, B resume F, A halt, C halt");
        t.tick(S, "A start S");
    }

    a_tree_or_a_variable_hides_a_built_in {
        tree main(in Race: bool = true) = Sequence { Race  Wait }
        tree Wait = A
    } |t| {
        t.tick(S, "A start S");
    }
}
