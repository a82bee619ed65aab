//! What would otherwise be an error inside generated code.

use crate::support::*;

#[test]
fn a_derive_that_a_tree_cannot_have_is_one_error() {
    each_reports(&[
        ("#[derive(PartialEq, Eq, PartialOrd, Ord)] tree main = A", "PartialOrd", "states have no order"),
        ("#[derive(Copy)] tree main = A", "Copy", "must also be `Clone`"),
        ("#[derive(Eq)] tree main = A", "Eq", "must also be `PartialEq`"),
        ("#[derive(PartialEq, Eq)] tree main(in x: f32) = A", "Eq", "because `x` is `f32`"),
        (
            "#[derive(Hash)] tree main = sub  tree sub = Sequence { var x = [0.5] }",
            "Hash",
            "`x` is `[f64; 1]`",
        ),
        ("#[derive(Clone, Copy)] tree main(in text: String) = A", "Copy", "because `text` is `String`"),
    ]);
    clean(checked("#[derive(Hash)] tree main = sub (x <- 0.5)  #[derive(Ord)] tree sub(in x: f32) = A"));
    let included = [
        ("main.btc", "#[derive(Ord)] include \"two.btc\";"),
        ("two.btc", "node A  pub tree a = A  pub tree b = A"),
    ];
    reports(&files(&included, Default::default()), &[("Ord", "no order")]);
}

#[test]
fn a_generated_name_may_not_hide_a_type_that_is_used() {
    each_reports(&[
        ("pub tree vec = A", "vec", "the Rust name `Vec`, and hide"),
        ("enum Option { X }  node N { in x: (u8, Box<Option<u8>>) }", "Option", "and hide"),
        ("node N { in __lifetime: u8 }", "__lifetime", "generated code uses"),
        ("node N { state: Box<Self> }", "Self", "no `Self` here"),
        ("trait Vec;", "Vec", "and hide"),
        ("pub tree spot(in at: Spot) = A", "spot", "and hide"),
    ]);
    clean(alone(
        "pub tree vec(in x: std::vec::Vec<u8>) = N  node N { state: Sub }  pub tree sub = AlwaysSuccess",
    ));
}

#[test]
fn one_name_in_two_unicode_forms_is_one_error_in_a_file_and_one_name_in_rust() {
    let variables = "tree main = Sequence { var caf\u{E9} = 1  var cafe\u{301} = 2 }";
    each_reports(&[
        (variables, "cafe\u{301}", "two Unicode forms"),
        ("node Caf\u{E9}  node Cafe\u{301}", "Cafe\u{301}", "two Unicode forms"),
        ("node N { in \u{E9}: u8, in e\u{301}: u8 }", "e\u{301}", "two Unicode forms"),
        ("enum E { \u{C9}, E\u{301} }", "E\u{301}", "two Unicode forms"),
        ("pub tree \u{E9} = A  pub tree e\u{301} = A", "e\u{301}", "two Unicode forms"),
    ]);
    clean(in_macro("node Caf\u{E9}  tree main = Cafe\u{301}", &[]));
}

#[test]
fn str_is_an_input_of_text_and_cannot_be_stored() {
    assert_eq!(variables("node N { in s?: str }  tree main(in s) = N (s)", "main"), "s: String");
    clean(alone("enum str { A }  node N { in s: str = str::A, out t: str }"));
    for text in [
        "node N { out s: str }",
        "node N { state: Vec<str> }",
        "tree main(in s: str) = A",
        "const S: Option<str>;",
    ] {
        reports(&checked(text), &[("str", "write `String`")]);
    }
}
