//! Syntax errors, and the habits of other languages.

use crate::support::*;

#[test]
fn ports_written_another_way_get_one_message() {
    each_child_reports(&[
        ("Walk (to = HOME)", "to = HOME", "write `Walk (to <- value)`"),
        ("Walk (to < - HOME)", "to < - HOME", "write `Walk (to <- value)`"),
        ("Walk to <- HOME", "to <- HOME", "write `Walk (to <- value)`"),
        ("Walk { to <- HOME }", "to <- HOME", "write `Walk (to <- value)`"),
        ("Walk { to: HOME }", ":", "ports go in parentheses"),
        ("Walk (to: HOME)", ":", "expected an arrow"),
        ("Walk (to HOME)", "HOME", "write `to <- HOME`"),
        ("Wait (time 1s)", "1s", "expected an arrow"),
        ("Walk (HOME)", "HOME", "write `to <- HOME`"),
        ("See (at => x)  Walk (to <- x)", "=>", "expected an arrow"),
        ("Repeat (n = 3) { A }", "=", "expected an arrow"),
        ("Repeat (3) { A }", "3", "needs the name of its port"),
        ("Wait (time <- 5 s)", "5", "a duration has a unit"),
        ("Fallback (A, B)", "(A, B)", "children go in braces"),
        ("Split (whole = 3)", "whole = 3", "warning: this does not bind the port `whole`"),
    ]);
    each_reports(&[("tree main = Split (whole = 3)", "=", "expected an arrow")]);
}

#[test]
fn other_languages_words_and_operators_get_advice() {
    each_child_reports(&[
        ("let x = 3", "let", "with `var`"),
        ("var mut x = 3", "mut", "remove `mut`"),
        ("loop { A }", "loop", "Repeat (n <- -1)"),
        ("if (A) { B } elif (C) { B }", "elif", "write `else if`"),
        ("if (A and B) { C }", "and", "write `&&`"),
        ("if (A | B) { C }", "|", "write `||`"),
        ("if not A { B }", "A", "write `!`"),
        ("if (A) B", "B", "needs braces"),
        ("if (A) { B }; else { C }", "else", "remove the `;`"),
        ("var x = 1  if (x = 2) { A }", "x = 2", "write `==`"),
        ("var x = 1  x++", "+", "write `+= 1`"),
        ("var x = 1  0 < x < 2", "<", "cannot be chained"),
        ("var x = 1  if (2 < abs(x)) { A }", "(", "no calls"),
        ("See (at)  at.x > 1", "x", "add `use struct Spot { x: Type }`"),
        ("Count (n)  n as bool", "n as bool", "converts between numbers"),
        ("for i in 0..3 { A }", ".", "no ranges"),
        ("var x = Ready", "Ready", "is a node, so it has no value"),
        ("Say (text <- 'hello')", "'", "double quotes"),
        ("Say (text <- “hello”)", "“", "double quotes"),
        ("A ； B", "；", "write the ASCII `;`"),
    ]);
}

#[test]
fn a_faulty_item_does_not_hide_or_upset_the_next() {
    for (item, at, part) in [
        ("nod N", "nod", "did you mean `node`?"),
        ("node N  go = N", "go", "starts with `tree`"),
        ("node N { in a: &str, in b: u8 }", "&", "cannot be a reference"),
        ("node N, M", ",", "before each name"),
        ("node N: bool", ":", "`-> bool`"),
        ("node N (in a: u8)", "(", "in braces"),
        ("node N { a: u8 }", "a", "`in`, `out` or `inout`"),
        ("node N { in a u8 }", "u8", "expected `:`"),
        ("node N { stat: u8 }", "stat", "did you mean `state`?"),
        ("node N { in a: u8; in b: u8 }", ";", "expected `,`"),
        ("node N { in a: u8", "{", "never closed"),
        ("enum E { X(u8) }", "(", "only a name"),
        ("const K: u8 = 1 + 2;", "1 + 2", "define it in Rust"),
        ("use game::Spot;", "game", "outside the macro call"),
        ("fn main() { }", "fn", "outside the macro call"),
        ("include nodes.btc;", "nodes", "a path in quotes"),
        ("pub tree t { A }", "{", "write `tree t = Sequence { ... }`"),
        ("pub tree t = { A }", "{", "as in `Sequence { ... }`"),
        ("pub tree t = A B", "B", "a tree has one root"),
        ("pub tree t = Sequence { A } B }", "B", "remove a `}`"),
        ("pub tree t = Sequence { Inverter { A B }", "{", "never closed"),
        ("pub tree t = Sequence { Walk (to <- HOME  A  Say (text <- \"x\") }", "(", "never closed"),
        ("pub tree t = Sequence { #[allow(unreachable)] A }", "allow", "does not apply here"),
        ("pub tree t =", "tree", "expected the tree's root"),
    ] {
        reports(&checked(&format!("{item}\ntree main = Wlak")), &[(at, part), ("Wlak", "did you mean")]);
    }
}

#[test]
fn a_syntax_error_has_no_echo() {
    each_child_reports(&[
        ("if (A) { Inverter { B } else { C }", "{", "never closed"),
        ("if (A) B } else { C } A", "B", "expected `{`"),
        ("Utility { #[score = ] A  #[score = 1] B }", "]", "expected a value"),
        ("var n = 1  match n { 1 { A } _ => B }  C", "{", "expected `=>`"),
        ("Switch2 (variable <- 1, case_1 <- , case_2 <- 2) { A B C }", ",", "expected a value"),
    ]);
    each_reports(&[
        ("node N { at: Spot }  tree main = N (at -> x) && Walk (to <- x)", "at", "before the port's name"),
        ("node N { in m: Map<, u8>, in n: u8 }", ",", "expected a type"),
        ("node N in n: u8 }  tree main = N (n <- 1)", "in", "expected `tree`"),
        ("node N { in n: u8  node M  tree main = M", "{", "never closed"),
        (
            "include \"lost.btc\";  node N { in m: Mode }  tree main(in m: Mode) = match m { Mode::On => N (m <- \"off\") && Walk (to <- BASE) }",
            "\"lost.btc\"",
            "no file",
        ),
    ]);
}

#[test]
fn indentation_finds_the_brace_that_was_forgotten() {
    let checked =
        checked("tree main = Sequence {\n    Fallback {\n        if (A) {\n            B\n    }\n    C\n}");
    reports(&checked, &[("{", "never closed")]);
    assert_eq!(checked.sources.position(checked.diagnostics[0].span).line, 3);
}

#[test]
fn an_unclosed_string_or_comment_is_one_mistake() {
    each_reports(&[
        ("tree main = Sequence { A /* B }", "/", "this comment is never closed"),
        ("tree main = Sequence { Say (text <- \"a) }", "\"", "this string is never closed"),
    ]);
    let checked = checked(&sequence("Say (text <- \"a)\nSay (text <- \"b\")"));
    reports(&checked, &[("\"", "never closed")]);
    assert_eq!(checked.sources.position(checked.diagnostics[0].related[0].0).line, 1);
}
