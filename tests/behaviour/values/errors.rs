//! Nodes that return a `Result`.

colony_cases! {
    an_error_is_a_failure_that_the_tree_can_read {
        tree main(in to: i32 = -2) = Plan (to, cost, error -> why) || match why {
            Some(Fault::NoPath) => A,
            Some(Fault::Blocked(by)) => Show (value <- by),
            Some(_) => B,
            None => C,
        }
    } |t| {
        t.tick_with_fault(S, "Id(9)", "it gave the error Blocked(Id(9))");
        t.holds("cost = -20; why = Blocked(Id(9))");
        set!(t, to = -3);
        t.tick(S, "B start S");
        set!(t, to = 2);
        t.tick(R, "");
        t.holds("why = (unset)");
        set!(t, to = -1);
        t.tick(S, "A start S");
        set!(t, to = 0);
        t.tick(S, "C start S");
    }

    an_error_beneath_a_guard_is_neither_true_nor_false {
        tree main(in to: i32 = 0) = select { while !Ping (to) => A, _ => Log (to <- -1) || B }
    } |t| {
        t.tick(R, "A start R");
        set!(t, to = -1);
        t.tick_with_fault(F, "A halt", "it gave the error NoPath");
        set!(t, to = 1);
        t.tick_with_fault(S, "B start S", "it gave the error NoPath");
    }

    a_control_nodes_error_halts_its_children {
        tree main(in to: i32 = 1) = Escort (at <- Vec2::ZERO, to, error -> why) { A } || Show (value <- why)
    } |t| {
        t.tick(R, "A start R");
        set!(t, to = -3);
        t.tick(S, "A halt, Lost");
    }
}
