//! Literals and constants.

cases! {
    a_literal_takes_the_type_of_its_port {
        tree main = Sequence {
            Take (byte <- 0xff, ratio <- 2, flag <- false, gear <- Gear::Backward)
            Take (pair <- [1, -2.5e-1], gears <- [Gear::Neutral, Gear::Forward], spot <- HOME)
        }
    } |t| {
        t.tick(S, "Take(255 2.0 false Backward), Take([1.0, -0.25] [Neutral, Forward] Spot(7))");
    }

    durations_are_exact {
        tree main = Sequence { a = 7ns;  b = 20us;  c = 0.5ms;  d = 1.1s;  e = 86_400s }
    } |t| {
        t.tick(S, "");
        t.holds("a = 7ns; b = 20µs; c = 500µs; d = 1.1s; e = 86400s");
    }

    a_string_is_converted_for_its_port_in_any_letter_case {
        tree main = Sequence {
            Take (byte <- "20", flag <- "TRUE", gear <- "backward", text <- "20")
            Go (to <- "-3")
        }
    } |t| {
        t.tick(S, r#"Take(20 true Backward "20"), Go(-3) start S"#);
    }

    strings_have_the_escapes_of_rust {
        tree main = Sequence { Take (text <- "a\t\"b\" \u{e9} // # 歩")  Take (text <- r#"\"x"#)  Take (text <- TITLE) }
    } |t| {
        t.tick(S, r#"Take("a\t\"b\" é // # 歩"), Take("\\\"x"), Take("sir")"#);
    }

    with_no_port_a_literal_gives_the_type {
        tree main = Sequence { var whole = 2147483647  var real = 0.1  real += 0.2  !(whole += 1) }
    } |t| {
        t.tick(S, "");
        t.holds("whole = 2147483647; real = 0.30000000000000004");
    }

    the_ends_of_each_range_fit {
        tree main(in a: i8 = -128, in b: i64 = -9223372036854775808, in c: u64 = 18446744073709551615) =
            Sequence { a == -128;  b < 0;  c > 9223372036854775807;  d = c - 1 }
    } |t| {
        t.tick(S, "");
        t.holds("a = -128; b = -9223372036854775808; d = 18446744073709551614");
    }
}
