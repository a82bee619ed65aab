//! `Every`, and a `Utility` that falls through.

cases! {
    every_starts_its_child_once_in_each_period {
        tree main = Every (time <- 100ms) { A }
    } |t| {
        t.at(90).tick(S, "A start S");
        t.at(99).tick(S, "");
        t.at(100).tick(F, "A start F");
        t.halt("");
        t.at(199).tick(F, "");
        t.at(20).tick(F, "");
        t.at(950).tick(R, "A start R");
        t.at(960).tick(S, "A resume S");
        t.at(999).tick(S, "");
    }

    an_offset_moves_the_start_of_each_period {
        tree main(in phase: Duration = 230ms) = Every (time <- 100ms, offset <- phase) { A }
    } |t| {
        t.tick(S, "A start S");
        t.at(29).tick(S, "");
        t.at(30).tick(F, "A start F");
        t.at(129).tick(F, "");
        t.at(130).tick(S, "A start S");
    }

    a_halt_of_its_child_clears_the_result {
        tree main = Every (time <- 100ms) { A }
    } |t| {
        t.tick(S, "A start S");
        t.at(100).tick(R, "A start R");
        t.halt("A halt");
        t.tick(F, "A start F");
        t.tick(F, "");
    }

    a_period_of_zero_starts_it_on_every_tick {
        tree main = Every (time <- 0s) { A }
    } |t| {
        t.tick(S, "A start S");
        t.tick(F, "A start F");
    }

    it_spares_a_guard {
        tree main = select { while (Every (time <- 100ms) { P }) => A, _ => B }
    } |t| {
        t.tick(R, "P S, A start R");
        t.at(50).tick(R, "A resume R");
        t.at(100).tick(R, "P F, A halt, B start R");
    }

    a_utility_falls_through_to_the_next_best {
        tree main = Utility (fall_through <- true) { #[score = 1] A  #[score = 3] B  #[score = 2] C }
    } |t| {
        t.tick(R, "B start F, C start R");
        t.tick(R, "C resume R");
        t.tick(F, "C resume F, A start F");
        t.tick(S, "B start S");
    }

    and_does_not_unless_it_is_asked {
        tree main(in falls: bool = false) = Utility (fall_through <- falls) { #[score = 1] A  #[score = 3] B }
    } |t| {
        t.tick(F, "B start F");
        set!(t, falls = true);
        t.tick(S, "B start F, A start S");
    }
}
