//! Users' control nodes whose children take time to stop.

use crate::world::Order::{Ask, Halt, Tick};

cases! {
    nothing_starts_while_a_child_stops {
        tree main = Steer { W  A  B }
    } |t| {
        t.world.orders = vec![Tick(0), Tick(1), Halt(0), Ask(0), Tick(0), Tick(1), Tick(2), Halt(0)];
        t.tick(R, "W start R, got R, A start R, got R, W halt, W winds R, stopping: true, got R, A resume R, got R, got R, Steer(0) start R");
        t.world.orders = vec![Ask(0), Tick(2)];
        t.tick(R, "W winds S, stopping: false, B start S, got S, Steer(0) resume R");
    }

    a_result_is_kept_without_another_call_or_a_halt {
        tree main = Steer { W }
    } |t| {
        t.world.orders = vec![Tick(0)];
        t.tick(R, "W start R, got R, Steer(0) start S, W halt, W winds R");
        t.tick(R, "W winds R");
        t.tick(S, "W winds S");
        t.world.orders = vec![Tick(0)];
        t.tick(R, "W start R, got R, Steer(0) start S, W halt, W winds R");
        t.stop(S, "W winds S");
    }

    its_own_halt_and_wind_down_come_when_all_beneath_is_quiet {
        tree main = Helm { W }
    } |t| {
        t.world.orders = vec![Tick(0)];
        t.tick(R, "W start R, got R, Helm start R");
        t.stop(R, "W halt, W winds R");
        t.stop(R, "W winds S, Helm halt, Helm winds R");
        t.stop(S, "Helm winds S");
    }

    a_failed_wind_down_halts_and_fails_it {
        tree main = Steer { W  A }
    } |t| {
        t.world.orders = vec![Tick(0), Tick(1), Halt(0)];
        t.tick(R, "W start R, got R, A start R, got R, W halt, W winds R, Steer(0) start R");
        t.tick_with_fault(F, "W winds F, A halt, Steer halt", "a wind-down or a cleanup failed");
    }

    what_stops_deep_in_a_child_has_one_step_however_often_that_is_ticked {
        tree main = Steer { select { while P => A, _ => W } }
    } |t| {
        t.world.orders = vec![Tick(0), Tick(0), Tick(0)];
        t.tick(R, "P F, W start R, got R, P S, W halt, W winds R, got R, got R, Steer(0) start R");
        t.tick(R, "Steer(0) resume R, W winds R");
        t.tick(R, "Steer(0) resume R, W winds S");
        t.tick(R, "Steer(0) resume R");
        t.world.orders = vec![Tick(0)];
        t.tick(R, "P S, A start R, got R, Steer(0) resume R");
    }

    one_that_gives_a_bool_still_waits {
        tree main = Sequence { Peek { W }  A }
    } |t| {
        t.tick(R, "W start R, W halt, W winds R");
        t.tick(S, "W winds S, A start S");
    }
}
