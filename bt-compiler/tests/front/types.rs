//! How types flow, and which literals fit them.

use crate::support::*;

#[test]
fn types_flow_from_ports_before_literals() {
    let text = sequence("var n = 1  var m = n + 2  var g = Gear::Forward  Bump (n)");
    assert_eq!(variables(&text, "main"), "n: u8 = 1, m: u8, g: Gear = Gear::Forward");
}

#[test]
fn literals_give_types_where_no_port_does() {
    let text = sequence(
        "var s = \"a\"  var b = true  var i = 1  var f = 1.5  var t = 2s  var a = [1, 2.5]  var u = 1u64",
    );
    assert_eq!(
        variables(&text, "main"),
        "s: String = \"a\", b: bool = true, i: i32 = 1, f: f64 = 1.5, t: Duration = 2s, a: [f64; 2] = [1.0, 2.5], u: u64 = 1"
    );
}

#[test]
fn types_flow_both_ways_through_subtree_arguments() {
    let text = "tree main = Sequence { var n = 1  outer (n, at <- HOME) }
                tree outer(inout n, in at) = inner (n, at)
                tree inner(inout n, in at) = Bump (n)";
    assert_eq!(variables(text, "main"), "n: u8 = 1");
    assert_eq!(variables(text, "inner"), "n: u8, at: Spot");
}

#[test]
fn a_duration_is_scaled_by_a_whole_number_wherever_its_type_comes_from() {
    let text = "tree pause(in t) = Wait (time <- t * 2)
                tree main = Sequence { var base = 1s  var n = 3  pause (t <- n * base) }";
    assert_eq!(variables(&sequence("Sleep (msec <- t)  var t = 1s"), "main"), "t: Duration = 1s");
    assert_eq!(variables(text, "pause"), "t: Duration");
    assert_eq!(variables(text, "main"), "base: Duration = 1s, n: u32 = 3");
}

#[test]
fn types_compare_as_written_but_for_spacing_and_duration() {
    let program = |out: &str, input: &str| {
        alone(&format!(
            "node Get {{ out v: {out} }} node Put {{ in v: {input} }} tree main = Get (v) && Put (v)"
        ))
    };
    reports(&program("HashMap < u8,Vec<(u8 , [f32;2])> >", "HashMap<u8, Vec<(u8, [f32; 2])>>"), &[]);
    reports(&program("std::time::Duration", "Duration"), &[]);
    reports(&program("Meters", "f32"), &[("v", "`v` takes `f32`, but `v` is `Meters`")]);
    reports(&program("geo::Spot", "Spot"), &[("v", "mismatched types")]);
}

#[test]
fn dyn_debug_takes_any_type_and_only_as_an_input() {
    let text = sequence("See (at) Count (n) Print (value <- at) Print (value <- n) Print (value <- 1.5)");
    assert_eq!(variables(&text, "main"), "at: Spot, n: u8");
    each_reports(&[("node N { out v: dyn Debug }", "dyn Debug", "only an input")]);
}

#[test]
fn for_takes_a_vec_or_an_array() {
    let text = sequence("Plan (path)  for step in path { A }  for n in [1, 2] { Bump (n) }");
    assert_eq!(variables(&text, "main"), "step: Spot, n: u8, path: Vec<Spot>");
    each_child_reports(&[("for x in HOME { A }", "HOME", "takes a `Vec` or an array")]);
}

fn on_port(ty: &str, literal: &str) -> String {
    format!("node Put {{ in v: {ty} }}  tree main = Put (v <- {literal})")
}

#[test]
fn literals_fit_their_ports() {
    for (ty, literal, value) in [
        ("i8", "-128", "-128"),
        ("u128", "340282366920938463463374607431768211455", "340282366920938463463374607431768211455"),
        ("u16", "0xff_ff", "65535"),
        ("f32", "2", "2.0"),
        ("f64", "-1.5e-3", "-0.0015"),
        ("bool", "true", "true"),
        ("String", r#""a\n\u{3042}\"""#, r#""a\nあ\"""#),
        ("String", r##"r#"a\"b"#"##, r#""a\\\"b""#),
        ("String", "\"20\"", "\"20\""),
        ("Duration", "500ms", "500ms"),
        ("Duration", "0.3s", "300ms"),
        ("Duration", "1500ns", "1500ns"),
        ("Duration", "2000us", "2ms"),
        ("[f32; 2]", "[1, 2.5]", "[1.0, 2.5]"),
        ("[[Gear; 1]; 1]", "[[Gear::Forward]]", "[[Gear::Forward]]"),
        ("u32", "\"20\"", "20"),
        ("f64", "\"-2.75\"", "-2.75"),
        ("bool", "\"TRUE\"", "true"),
        ("Gear", "\"backward\"", "Gear::Backward"),
        ("Duration", "\"20ms\"", "20ms"),
    ] {
        assert_eq!(shape(&on_port(ty, literal)), format!("Put(v <- {value})"));
    }
}

#[test]
fn a_literal_that_does_not_fit_is_refused() {
    for (ty, literal, part) in [
        ("u8", "256", "`u8` holds 0 to 255"),
        ("u8", "-1", "does not fit"),
        ("u8", "\"300\"", "does not fit"),
        ("u8", "\"many\"", "not a valid `u8`"),
        ("u8", "1i32", "expected `u8`, found `i32`"),
        ("i32", "1.5", "found a number with a fraction"),
        ("i32", "\"2.75\"", "not a valid `i32`"),
        ("f32", "1e39", "too large for `f32`"),
        ("f64", "\"NaN\"", "not a valid `f64`"),
        ("bool", "1", "expected `bool`"),
        ("bool", "\"yes\"", "write `true` or `false`"),
        ("String", "20", "expected `String`"),
        ("String", r#""\q""#, "not a valid escape"),
        ("Duration", "500", "a duration has a unit"),
        ("Duration", "5m", "the units of time are"),
        ("Duration", "0.5ns", "whole number of nanoseconds"),
        ("Duration", "-5s", "cannot be negated"),
        ("Gear", "\"bakward\"", "did you mean `Gear::Backward`?"),
        ("[f32; 2]", "[1.0]", "takes `[f32; 2]`, found `[f32; 1]`"),
        ("HashSet<u8>", "[1]", "no literal gives a `HashSet<u8>`"),
        ("Spot", "\"1;2\"", "const NAME: Spot;"),
        ("u128", "340282366920938463463374607431768211456", "too large for any integer type"),
    ] {
        reports(&checked(&on_port(ty, literal)), &[(literal, part)]);
    }
}

#[test]
fn a_mismatch_is_blamed_on_the_place_that_disagrees() {
    each_child_reports(&[
        ("See (at -> x)  Say (text <- x)", "x", "`text` takes `String`, but `x` is `Spot`"),
        ("Say (text <- n)  Count (n)  Bump (n)", "n", "`text` takes `String`, but `n` is `u8`"),
        ("var hp = 3  hp < \"x\"", "\"x\"", "expected `i32`, found a string"),
        ("var hp = 3  if (hp) { A }", "hp", "expected `bool`, but `hp` is `i32`"),
        ("Count (n)  var f = 1f32  n < f", "f", "expected `u8`, but `f` is `f32`"),
        ("var g = \"forward\"  Shift (gear <- g)", "\"forward\"", "only on a port; write `Gear::Forward`"),
        ("Count (n)  n = true", "true", "expected `u8`, found a bool"),
        ("var n = 1  n = n < 2", "n < 2", "expected `i32`, found `bool`"),
        ("var s = \"a\" - \"b\"", "\"a\" - \"b\"", "`-` does not apply to `String`"),
        ("See (at)  at == HOME", "at == HOME", "`==` does not apply to `Spot`"),
        ("Count (n)  var m = -n", "-n", "`u8` cannot be negated"),
        ("Repeat (n <- true) { A }", "true", "takes a whole number"),
        ("Count (n)  var a = [n]", "n", "holds only literals"),
    ]);
    each_reports(&[
        ("tree main = sub (to <- 3)  tree sub(in to) = Walk (to)", "3", "expected `Spot`"),
        ("tree main(in x) = A", "x", "nothing gives `x` a type"),
    ]);
}
