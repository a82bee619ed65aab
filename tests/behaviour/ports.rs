//! Ports and variables.

cases! {
    an_output_lands_whatever_the_status {
        tree main(in value: i32 = 1) = Give (value, to -> got)
    } |t| {
        t.holds("got = (unset)");
        t.tick(F, "Give start F");
        t.holds("got = 1");
        set!(t, value = 2);
        t.tick(R, "Give start R");
        t.holds("got = 2");
    }

    an_output_that_is_not_set_keeps_the_old_value {
        tree main = Sequence { var got = 5  Give (to -> got)  Give (value <- 9) }
    } |t| {
        t.tick(S, "Give start S, Give start S");
        t.holds("got = 5");
    }

    a_variable_may_be_on_several_inputs_and_an_output {
        tree main(inout n: i32 = 2) = Add (a <- n, b <- n, c <- n * n, sum -> n)
    } |t| {
        t.tick(S, "");
        t.holds("n = 8");
    }

    an_input_that_is_left_out_never_takes_a_variable_of_its_name {
        tree main(in a: i32 = 1, in b: i32 = 200, in c: i32 = 300) = Add (a sum)
    } |t| {
        t.tick(S, "");
        t.holds("sum = 11");
    }

    an_inout_port_changes_the_variable_in_place {
        tree main = Sequence { var n = 1  Bump (n)  Bump (n <-> n) }
    } |t| {
        t.tick(S, "");
        t.holds("n = 3");
    }

    a_running_node_reads_its_inputs_again {
        tree main(in to: i32 = 1) = Go (to <- to + 1)
    } |t| {
        t.tick(R, "Go(2) start R");
        set!(t, to = 5);
        t.tick(S, "Go(6) resume S");
    }

    a_var_assigns_each_time_that_it_is_reached {
        tree main = Sequence { Show (value <- n)  n += 1  A  var n = 10 }
    } |t| {
        t.tick(F, "10, A start F");
        t.tick(S, "11, A start S");
        t.tick(F, "10, A start F");
    }

    a_bare_var_is_no_child_and_clears_nothing {
        tree main = Fallback { var n  Show (value <- n)  n = 4 }
    } |t| {
        t.tick(S, "");
        t.tick(S, "4");
    }

    a_var_that_is_computed_starts_unset {
        tree main = Sequence { A  var fixed = LIMIT  var computed = fixed + 1 }
    } |t| {
        t.holds("fixed = 3; computed = (unset)");
        t.tick(S, "A start S");
        t.holds("computed = 4");
    }

    set_bool_writes_and_is_true_reads {
        tree main(in value: bool = false) = Sequence { SetBool (value, output -> flag)  IsTrue (input <- flag) }
    } |t| {
        t.tick(F, "");
        t.holds("flag = false");
        set!(t, value = true);
        t.tick(S, "");
    }

    a_debug_port_takes_any_type {
        tree main(in word: String = "hi", in gear: Gear = Gear::Neutral, in spot: Spot = HOME) =
            Sequence { Show (value <- word)  Show (value <- gear)  Show (value <- spot)  Show (value <- 1 + 1) }
    } |t| {
        t.tick(S, r#""hi", Neutral, Spot(7), 2"#);
    }

    assignment_copies_a_value {
        tree main(inout list: Vec<i32>) = Sequence { copy = list  Push (item <- 2, list) }
    } |t| {
        set!(t, list = vec![1]);
        t.tick(S, "");
        t.holds("list = [1, 2]; copy = [1]");
    }
}
