mod generate;

use super::*;
use crate::ast::{ExprKind, Literal};

#[track_caller]
fn assert_formats(text: &str, expected: &str) {
    assert_eq!(format(text).unwrap(), expected);
    assert_eq!(format(expected).unwrap(), expected);
}

/// The syntax tree without its places, and the comments.
fn meaning(text: &str) -> (String, Vec<&str>) {
    let file = parser::parse(FileId::default(), text).syntax;
    let items = format!("{:?}", file.items);
    let shape = items.split("Span {").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest));
    (shape.collect(), file.comments.iter().map(|comment| text[comment.range()].trim_end()).collect())
}

#[test]
fn random_programs_keep_their_meaning_and_comments_and_format_once() {
    const SEEDS: u64 = 4000;
    let mut formatted = 0;
    for seed in 0..SEEDS {
        let text = generate::program(seed);
        if !parser::parse(FileId::default(), &text).diagnostics.is_empty() {
            continue;
        }
        let once = format(&text).unwrap_or_else(|errors| panic!("seed {seed}: {errors:?}\n{text}"));
        assert!(meaning(&once) == meaning(&text), "seed {seed} changed meaning:\n{text}\n----\n{once}");
        let twice = format(&once).unwrap();
        assert!(twice == once, "seed {seed} changed again:\n{text}\n----\n{once}\n----\n{twice}");
        formatted += 1;
    }
    assert!(formatted > SEEDS / 2, "only {formatted} programs parsed");
}

#[test]
fn spacing_and_separators_are_made_regular() {
    assert_formats(
        "include\"a.btc\"as red node Walk{in to:Vec < Spot >out n?:i32}->bool;\n\n\n\
         tree main(in hp:i32=-1)=Sequence{Walk(to<-[1,2] n->n);\n\n\nif(hp<20&&!a){B,C}else{hp-=1}}",
        "include \"a.btc\" as red;
node Walk { in to: Vec<Spot>, out n?: i32 } -> bool

tree main(in hp: i32 = -1) = Sequence {
    Walk (to <- [1, 2], n -> n)

    if (hp < 20 && !a) { B  C } else { hp -= 1 }
}
",
    );
}

#[test]
fn a_separator_that_changes_the_meaning_stays() {
    assert_formats("tree main = Sequence { A, (b), -1 < c }", "tree main = Sequence { A;  (b);  -1 < c }\n");
}

#[test]
fn ports_that_do_not_fit_take_a_line_each() {
    let long = "x".repeat(50);
    assert_formats(
        &format!("tree main = Walk (from <- {long}, to <- {long})"),
        &format!("tree main = Walk (\n    from <- {long},\n    to <- {long},\n)\n"),
    );
}

#[test]
fn comments_stay_beside_what_they_describe() {
    assert_formats(
        "# top\ntree main = Sequence { // why\nA (n <- 1 /* ms */, m) // first\n// second\nB\n// end\n}\n// last",
        "# top
tree main = Sequence { // why
    A (n <- 1 /* ms */, m) // first
    // second
    B
    // end
}
// last
",
    );
}

#[test]
fn line_endings_are_kept_and_an_empty_file_stays_empty() {
    assert_formats("tree main = Race {\r\nA }", "tree main = Race {\r\n    A\r\n}\r\n");
    assert_formats(" \n", "");
}

#[test]
fn syntax_errors_are_returned() {
    assert_eq!(format("tree main = Sequence {").unwrap_err()[0].message, "this `{` is never closed");
}

#[test]
fn only_the_macro_calls_of_rust_source_change() {
    let text = "mod  a {\n    behavior_tree! { node A\n\ntree main = Race {\nA // a\n} }\n}\nfn  f(){}";
    let expected = "mod  a {
    behavior_tree! {
        node A

        tree main = Race {
            A // a
        }
    }
}
fn  f(){}";
    assert_eq!(format_macro_calls(text).unwrap(), expected);
    assert_eq!(format_macro_calls(expected).unwrap(), expected);
}

#[test]
fn quoted_text_reads_back_as_itself() {
    let value = "\"]; x \\ \n\r\t\0\u{7f}\u{301}é'";
    let parsed = parser::parse_expression(FileId::default(), &string(value)).syntax;
    assert!(matches!(parsed.kind, ExprKind::Literal(Literal::String(read)) if read == value));
    assert_eq!(comment("a\r\n\n/ b\rc"), "// a\n//\n// / b\n// c\n");
    assert_eq!([name("match"), name("tree"), name("walk")], ["r#match", "r#tree", "walk"]);
}
