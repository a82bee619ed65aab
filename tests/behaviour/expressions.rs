//! Expressions, which give what Rust would or else fail the node.

cases! {
    precedence_and_association_are_those_of_rust {
        tree main(in two: i32 = 2) = Sequence {
            a = 1 + two * 3;  b = (1 + two) * 3;  c = 10 - two - 3;  d = 24 / two / 3;  e = 7 % two * 5
            f = two > 1 || two > 5 && two != 2
            g = !(two == 2) == false
        }
    } |t| {
        t.tick(S, "");
        t.holds("a = 7; b = 9; c = 5; d = 4; e = 5; f = true; g = true");
    }

    negative_numbers_round_towards_zero {
        tree main(in n: i32 = -7) = Sequence { a = n / 2;  b = n % 2;  c = -n - -1;  d = n -1;  e = 0<-n;  f = -(-n) }
    } |t| {
        t.tick(S, "");
        t.holds("a = -3; b = -1; c = 8; d = -8; e = true; f = -7");
    }

    compound_assignments {
        tree main(inout n: i32 = 10) = Sequence { n += 5  n -= 1 + 2  n *= 1 + 1  n /= 5  n %= 3 }
    } |t| {
        t.tick(S, "");
        t.holds("n = 1");
    }

    assigning_false_succeeds_and_a_false_condition_fails {
        tree main = Sequence { flag = false  A  flag }
    } |t| {
        t.tick(F, "A start S");
    }

    overflow_fails_and_keeps_the_old_value {
        tree main(inout byte: u8 = 254, inout least: i32 = -2147483648, in minus: i32 = -1) = Sequence {
            byte += 1
            Fallback {
                byte += 1;  byte *= 2;  byte = 0 - byte;  byte = byte + 1 - 1
                least -= 1;  least = -least;  least /= minus;  least %= minus
                Go (to <- least * 2)
                least - 1 < 0
            }
        }
    } |t| {
        t.tick(F, "");
        t.holds("byte = 255; least = -2147483648");
    }

    division_by_zero_fails_and_halts_a_running_node {
        tree main(in n: i32 = 2) = Fallback { Go (to <- 6 / n)  rest = 6 % n }
    } |t| {
        t.tick(R, "Go(3) start R");
        set!(t, n = 0);
        t.tick(F, "Go halt");
    }

    a_guard_keeps_the_right_side_from_being_evaluated {
        tree main(in n: i32 = 0) = Sequence { a = n != 0 && 6 / n > 1;  b = n == 0 || 6 / n > 1 }
    } |t| {
        t.tick(S, "");
        t.holds("a = false; b = true");
    }

    floats_follow_their_own_type {
        tree main(in single: f32 = 16777216.0, in zero: f64 = 0.0) = Sequence {
            lost = single + 1.0 == single;  far = -1.0 / zero;  nan = zero / zero;  nan != nan;  !(nan <= nan)
        }
    } |t| {
        t.tick(S, "");
        t.holds("lost = true; far = -inf; nan = NaN");
    }

    strings_compare_exactly_and_in_order {
        tree main(in name: String = "Ann") = Sequence {
            name == "Ann";  name != "ann";  "Al" < name;  name < TITLE;  copy = name;  copy >= name;  copy = TITLE
        }
    } |t| {
        t.tick(S, "");
        t.holds(r#"copy = "sir""#);
    }

    enums_compare_in_the_order_declared {
        tree main(inout gear: Gear = Gear::Backward) =
            Sequence { gear > Gear::Forward;  gear != Gear::Neutral;  gear = Gear::Neutral }
    } |t| {
        t.tick(S, "");
        t.holds("gear = Neutral");
        t.tick(F, "");
    }

    durations_add_scale_and_never_go_below_zero {
        tree main(in tries: u32 = 3) = Sequence { pause = 250ms * tries + 1s;  pause /= 2;  pause < 1s;  pause -= 1s }
    } |t| {
        t.tick_with_fault(F, "", "arithmetic overflowed");
        t.holds("pause = 875ms");
    }

    a_parenthesis_after_a_name_starts_a_child_unless_it_holds_ports {
        tree main(in to: i32 = 1) = Sequence { A (to < 2)  Go (to)  B ()  C (to == 2 || D) }
    } |t| {
        t.tick(S, "A start S, Go(1) start S, B start S, C start S, D start S");
    }
}
