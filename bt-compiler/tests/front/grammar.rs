//! The places where the grammar could be read two ways.

use crate::support::*;

fn children(text: &str) -> String {
    let whole = shape(&format!(
        "tree main(inout a: i32, in b: i32, in p: bool, in to: Spot) = Sequence {{ {text} }}"
    ));
    whole["Sequence[".len()..whole.len() - 1].to_owned()
}

#[test]
fn a_bare_name_is_a_node_then_a_variable_then_unknown() {
    assert_eq!(shape(&sequence("Count (n -> Ready)  Ready")), "Sequence[Count(n -> Ready), Ready]");
    assert_eq!(variables(&sequence("done  done = true"), "main"), "done: bool");
    each_child_reports(&[("done", "done", "unknown node `done`")]);
}

#[test]
fn a_parenthesis_after_a_name_opens_ports_or_the_next_child() {
    for (text, expected) in [
        ("A ()", "A"),
        ("Walk (to)", "Walk(to <- to)"),
        ("Walk (to, speed <- 1)", "Walk(to <- to, speed <- 1)"),
        ("Walk (to speed <- 1)", "Walk(to <- to, speed <- 1)"),
        ("A (B || C)", "A, Fallback[B, C]"),
        ("A (!B)", "A, Inverter[B]"),
        ("A (a < b)", "A, a < b"),
        ("A (a + 1) > b", "A, a + 1 > b"),
        ("A (1) > b", "A, 1 > b"),
        ("A (a = 1)", "A, a = 1"),
        ("A (true)", "A, true"),
        ("A (Walk (to, speed <- 1))", "A, Walk(to <- to, speed <- 1)"),
        ("A (if p { B })", "A, if[p, Sequence[B]]"),
        ("A; (B)", "A, B"),
    ] {
        assert_eq!(children(text), expected);
    }
    each_child_reports(&[("A (B)", "B", "put `;` before it")]);
}

#[test]
fn an_arrow_is_an_arrow_only_after_a_ports_name() {
    assert_eq!(children("a<-b"), "a < -b");
    assert_eq!(children("if (a<-b) { A }"), "if[a < -b, Sequence[A]]");
    assert_eq!(children("Walk (to<-to speed<--b)"), "Walk(to <- to, speed <- -b)");
    assert_eq!(children("IsTrue (input <- a<-b)"), "IsTrue(input <- a < -b)");
    assert_eq!(children("A (a < - b)"), "A, a < -b");
}

#[test]
fn a_head_without_parentheses_ends_at_its_first_brace() {
    assert_eq!(children("if A { B } C"), "if[A, Sequence[B]], C");
    assert_eq!(
        children("while !Walk (to) && p { B }"),
        "while[Sequence[Inverter[Walk(to <- to)], p], Sequence[B]]"
    );
    assert_eq!(children("if (Inverter { A }) { B }"), "if[Inverter[A], Sequence[B]]");
    assert_eq!(children("if (a + 1) * 2 > b { A }"), "if[(a + 1) * 2 > b, Sequence[A]]");
    assert_eq!(children("match a + b { _ => A }"), "match a + b[A]");
}

#[test]
fn a_type_ends_when_it_is_complete() {
    let model = clean(alone(
        "node N { in a: ::a::B<C<u8>, 3> in b: [u8; LEN] in c: (u8,) in d: Box<dyn Fn(u8) -> u8> in e: Option<&'static str> in f: [u8; 1] = [1] }",
    ));
    let types: Vec<_> = model.declarations[0].ports.iter().map(|port| port.ty.to_string()).collect();
    assert_eq!(
        types,
        [
            "::a::B<C<u8>, 3>",
            "[u8; LEN]",
            "(u8,)",
            "Box<dyn Fn(u8) -> u8>",
            "Option<&'static str>",
            "[u8; 1]"
        ]
    );
    assert_eq!(children("var x: u8 (A || B)"), "Fallback[A, B]");
}

#[test]
fn expressions_are_greedy_and_have_rusts_precedence() {
    for (text, expected) in [
        ("a = b\n-1", "a = b - 1"),
        ("a = b; -1 < a", "a = b, -1 < a"),
        ("a = (b - 1) - (2 - a) * 3 % 4", "a = b - 1 - (2 - a) * 3 % 4"),
        ("a = b - (1 - 2)", "a = b - (1 - 2)"),
        ("x = (p || (a < b && !p))", "x = p || a < b && !p"),
        ("x = (p || a < b) && p", "x = (p || a < b) && p"),
        ("(p || p) == !p", "(p || p) == !p"),
        ("!p == p", "!p == p"),
        ("a = b (A || B)", "a = b, Fallback[A, B]"),
        ("x = p !A", "x = p, Inverter[A]"),
        ("if p { A } -a < b", "if[p, Sequence[A]], -a < b"),
    ] {
        assert_eq!(children(text), expected);
    }
}

#[test]
fn an_arm_needs_a_comma_unless_it_ends_in_a_brace_or_is_last() {
    assert_eq!(
        children("match a { 1 => { A } -2 => Inverter { B } 3 => A, _ => C }"),
        "match a[Sequence[A], Inverter[B], A, C]"
    );
    each_child_reports(&[("var n = 1  match n { 1 => A _ => B }", "_", "expected `,` after the arm")]);
}

#[test]
fn line_breaks_never_matter() {
    let text = "tree main ( in n : u8 ) = if n < 2 { Walk ( to <- HOME ) } else { A && ! B }";
    assert_eq!(shape(&text.replace(' ', "\n")), shape(text));
}

#[test]
fn the_words_that_start_items_are_not_reserved() {
    let text = "node Chop { in tree: Spot, out node: u8, in state: u8, in include?: u8 }
                tree main = Sequence { See (at -> tree)  var use = true  use A  at = tree  n = 1  Chop (tree node state <- n) }";
    assert_eq!(variables(text, "main"), "use: bool = true, tree: Spot, at: Spot, n: u8, node: u8");
    assert_eq!(shape("node r#match  tree main = r#match"), "match");
}
