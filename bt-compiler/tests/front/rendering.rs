//! Diagnostics as text.

use crate::support::*;

#[test]
fn a_message_has_its_path_line_column_and_excerpts() {
    let text = "tree main = Sequence {\n    See (at -> x)\n    Say (text <- x)\n}";
    let expected = "\
error: mismatched types: `text` takes `String`, but `x` is `Spot`
 --> main.btc:3:18
  |
2 |     See (at -> x)
  |                - `x` gets its type here
3 |     Say (text <- x)
  |                  ^";
    assert_eq!(checked(text).render(false).trim_end(), expected);
}

#[test]
fn a_lint_says_how_to_allow_it() {
    let rendered = checked("tree spare = A").render(false);
    assert!(rendered.contains("= note: `#[allow(unused_tree)]`"), "{rendered}");
}

#[test]
fn a_place_in_another_file_has_its_own_path() {
    let rendered =
        in_macro("include \"a.btc\"; node N -> bool", &[("app/a.btc", "\n\nnode N")]).render(false);
    assert!(rendered.contains("--> a.btc:3:6") && rendered.contains("::: app/src/lib.rs:1:23"), "{rendered}");
}

#[test]
fn a_huge_line_or_literal_gives_a_short_message_with_the_true_column() {
    let text = sequence(&format!("{} Repeat (n <- \"{}\") {{ A }}", "A ".repeat(5000), "x".repeat(5000)));
    let rendered = checked(&text).render(false);
    assert!(rendered.contains("--> main.btc:1:10038") && !rendered.contains(":::"), "{rendered}");
    assert!(rendered.len() < 400, "{rendered}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for text in
        ["tree main = \u{1b}[31mA", "include \"\\x1b[31m.xml\";", "tree main = Wait (time <- \"\u{1b}[31m\")"]
    {
        let rendered = checked(text).render(false);
        assert!(rendered.starts_with("error") && !rendered.contains('\u{1b}'), "{rendered}");
    }
}
