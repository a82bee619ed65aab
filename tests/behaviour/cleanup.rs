//! `Finally`, and the catch of a `TryCatch` whose children take time to stop.

cases! {
    the_result_is_the_bodys_unless_the_cleanup_fails {
        tree main = Finally { A  B }
    } |t| {
        t.tick(S, "A start S, B start S");
        t.tick(R, "A start F, B start R");
        t.tick(F, "B resume S");
        t.tick(F, "A start S, B start F");
    }

    a_halt_starts_the_cleanup_once_the_body_is_quiet_and_never_cuts_it_short {
        tree main = Timeout (time <- 10ms) { Finally { W  Sequence { A  B } } }
    } |t| {
        t.tick(R, "W start R");
        t.at(10).tick(R, "W halt, W winds R");
        t.tick(R, "W winds S, A start R");
        t.stop(R, "A resume S, B start R");
        t.halt("B resume R");
        t.stop(S, "B resume S");
    }

    a_cleanup_that_has_begun_goes_on_through_a_halt {
        tree main = Race { Finally { A  B }  C }
    } |t| {
        t.tick(R, "A start F, B start R, C start S");
        t.tick(S, "B resume S");
    }

    one_that_never_started_runs_no_cleanup {
        tree main = Sequence { A  Finally { B  C } }
    } |t| {
        t.tick(R, "A start R");
        t.stop(S, "A halt");
    }

    a_failure_skips_no_other_cleanup {
        tree main = Finally { Finally { W  A }  B }
    } |t| {
        t.tick(R, "W start R");
        t.stop(R, "W halt, W winds F, A start F, B start R");
        t.stop(F, "B resume S");
    }

    nothing_starts_in_its_place_until_it_has_cleaned_up {
        tree main = select { while P => C, _ => Finally { A  B } }
    } |t| {
        t.tick(R, "P F, A start R");
        t.tick(R, "P S, A halt, B start R");
        t.tick(R, "P S, B resume S, C start R");
    }

    a_cleanup_may_interrupt_within_itself {
        tree main = Finally { A  Timeout (time <- 10ms) { W } }
    } |t| {
        t.tick(R, "A start R");
        t.stop(R, "A halt, W start R");
        t.at(10).stop(R, "W halt, W winds R");
        t.stop(F, "W winds S");
    }

    a_catch_gets_its_one_tick_when_all_is_quiet {
        tree main = TryCatch (catch_on_halt <- true) { W  V }
    } |t| {
        t.tick(R, "W start R");
        t.stop(R, "W halt, W winds R");
        t.stop(R, "W winds S, V start R, V halt, V winds R");
        t.stop(S, "V winds S");
    }
}
