//! Subtrees that take children.

colony_cases! {
    children_run_in_their_slot_and_see_the_callers_variables {
        tree main = Sequence { var n = 1  claimed (to <- n + 10) { Bump (n)  Go (to <- n) }  Show (value <- n) }
        tree claimed(in to: i32, children) = Near (to) && Finally { children  Show (value <- to) }
    } |t| {
        t.tick(R, "Near(11) S, Go(2) start R");
        t.halt("Go halt, 11");
        t.tick(S, "Near(11) S, Go(2) start S, 11, 2");
    }
}
