//! What a caught panic leaves: a halt reaches every running leaf, and no variable or memory is lost.

use crate::world::MADE_AND_DROPPED;
use crate::world::Order::Tick;

cases! {
    a_leaf_that_started_in_that_tick_is_halted {
        tree main = Timeout (time <- 1s) { Parallel { A  Race { B  C } } }
    } |t| {
        t.tick_and_panic("A start R, B start R, C start !");
        t.halt("A halt, B halt");
        t.tick(R, "A start R, B start R, C start R");
    }

    so_is_one_in_a_shared_subtree {
        tree main = Sequence { both  both }
        tree both = Sequence { Parallel { A  B }  C }
    } |t| {
        t.tick_and_panic("A start R, B start !");
        t.halt("A halt");
    }

    what_it_would_have_preempted_is_halted_as_the_panic_passes {
        #[allow(restarting_guard)]
        tree main = ReactiveFallback { P && Parallel { A  B }  C }
    } |t| {
        t.tick(R, "P F, C start R");
        t.tick_and_panic("P S, A start !");
        t.tick_and_panic("P S, A start R, B start !, C halt");
        t.halt("A halt");
    }

    so_are_the_children_of_a_node_that_cannot_run {
        tree main = Peek { Parallel { A  B } }
    } |t| {
        t.tick_and_panic("A start R, B start !, A halt");
        t.halt("");
    }

    a_cleanup_still_runs {
        tree main = Finally { A  B }
    } |t| {
        t.tick_and_panic("A start !");
        t.stop(S, "B start S");
    }

    a_stop_goes_on_after_a_panic_in_it {
        tree main = Parallel { W  V }
    } |t| {
        t.tick(R, "W start R, V start R");
        t.halt("W halt, W winds R, V halt, V winds R");
        t.tick_and_panic("W winds !");
        t.stop(S, "W winds S, V winds S");
    }

    a_control_node_keeps_its_memory_and_its_children {
        tree main = Steer (turns -> turns) { A  B }
    } |t| {
        t.tick(S, "Steer(0) start S");
        t.world.orders = vec![Tick(0), Tick(1)];
        t.tick_and_panic("A start R, got R, B start !");
        t.halt("A halt, Steer halt");
        t.tick(S, "Steer(0) start S");
        t.holds("turns = 2");
    }

    an_inout_variable_keeps_its_value {
        tree main(inout n: i32 = 1) = Bump (n)
    } |t| {
        t.tick_and_panic("Bump !");
        t.holds("n = 2");
    }

    the_state_of_a_leaf_that_never_ran_on_is_dropped {
        tree main = Count
    } |t| {
        t.tick_and_panic("Count(1 of 1) start !");
        assert_eq!(MADE_AND_DROPPED.get(), (1, 1));
        t.tick(R, "Count(1 of 2) start R");
    }
}
