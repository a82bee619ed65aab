//! Users' nodes that have children. `Steer` carries out the orders of the case, and logs what it got.

use crate::world::Order::{Halt, Measure, Tick};

cases! {
    any_children_run_at_once_in_any_order {
        tree main = Steer { A  Sequence { B C }  D }
    } |t| {
        t.world.orders = vec![Measure, Tick(1), Tick(0)];
        t.tick(R, "3 children, B start R, got R, A start R, got R, Steer(0) start R");
        t.tick(R, "Steer(0) resume R");
        t.world.orders = vec![Tick(1), Tick(1), Tick(1)];
        t.tick(R, "B resume S, C start R, got R, C resume F, got F, B start R, got R, Steer(0) resume R");
        t.halt("A halt, B halt, Steer halt");
    }

    what_still_runs_is_halted_when_it_ends {
        tree main = Sequence { Steer { A B }  C }
    } |t| {
        t.world.orders = vec![Tick(1), Tick(0)];
        t.tick(S, "B start R, got R, A start R, got R, Steer(0) start S, A halt, B halt, C start S");
        t.world.orders = vec![Tick(0)];
        t.tick(R, "A start R, got R, Steer(0) start R");
        t.tick(F, "Steer(0) resume F, A halt");
    }

    it_halts_only_a_running_child {
        tree main = Steer { A B }
    } |t| {
        t.world.orders = vec![Halt(0), Tick(0), Halt(1), Halt(0), Halt(0), Tick(0)];
        t.tick(S, "A start R, got R, A halt, A start S, got S, Steer(0) start S");
    }

    an_index_out_of_range_gives_failure {
        tree main = Steer { A }
    } |t| {
        t.world.orders = vec![Tick(1), Tick(usize::MAX), Halt(1)];
        t.tick(S, "got F, got F, Steer(0) start S");
    }

    its_inputs_are_copies_and_its_outputs_land_after_the_call {
        tree main(inout n: i32 = 1) =
            Steer (label <- n, turns) { Sequence { n += 1  turns = 50  Show (value <- turns) } }
    } |t| {
        t.world.orders = vec![Tick(0)];
        t.tick(R, "50, got S, Steer(1) start R");
        t.holds("n = 2; turns = 1");
        t.halt("Steer halt");
        t.tick(S, "Steer(2) start S");
        t.holds("turns = 2");
    }

    an_unset_input_halts_it_and_its_children {
        tree main(in label: i32) = Steer (label) { A }
    } |t| {
        set!(t, label = 1);
        t.world.orders = vec![Tick(0)];
        t.tick(R, "A start R, got R, Steer(1) start R");
        unset!(t, label: i32);
        t.tick(F, "A halt, Steer halt");
    }

    nested_ones_are_halted_from_the_inside {
        tree main = ReactiveSequence { C  Steer (label <- 1) { Parallel { Steer (label <- 2) { A }  B } } }
    } |t| {
        t.world.orders = vec![Tick(0)];
        t.tick(R, "C start S, Steer(2) start R, B start R, got R, Steer(1) start R");
        t.tick(F, "C start F, Steer halt, B halt, Steer halt");
    }
}
