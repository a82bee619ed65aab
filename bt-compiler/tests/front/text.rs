//! Text as people write and save it.

use crate::support::*;
use bracetree_syntax::files::decode;

#[test]
fn a_byte_order_mark_tabs_and_every_line_ending_are_read() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = "\u{FEFF}# it's a guard\ntree main = Sequence {\n\tA // don't \"stop\n\tB #'\n\tWlak\n}\n"
            .replace('\n', ending);
        let checked = checked(&text);
        reports(&checked, &[("Wlak", "unknown node")]);
        let position = checked.sources.position(checked.diagnostics[0].span);
        assert_eq!((position.line, position.column), (5, 2));
    }
}

#[test]
fn comments_nest_and_do_not_reach_into_strings() {
    assert_eq!(
        shape(&sequence("/* A /* B */ C */ Say (text <- \"# // /*\") #[name = \"x\"] A # [B]\n")),
        "Sequence[Say(text <- \"# // /*\"), A]"
    );
}

#[test]
fn a_hash_comment_is_for_files_only() {
    reports(&in_macro("# a guard\nnode A", &[]), &[("#", "write `//` here")]);
}

#[test]
fn rust_keywords_and_unicode_are_names() {
    assert_eq!(
        shape("node Spawn { in type: u8, out self: u8 }  tree main = Spawn (type <- 1, self -> loop)"),
        "Spawn(type <- 1, self -> loop)"
    );
    assert_eq!(
        shape(
            "enum 向き { 前, 後 }  node 歩く { in 方向: 向き }  tree main = 巡回　tree 巡回 = 歩く (方向 <- \"前\")"
        ),
        "巡回"
    );
    let checked = checked("node 敵を探す  tree main = 敵を捜す");
    reports(&checked, &[("敵を捜す", "did you mean `敵を探す`?")]);
    assert_eq!(checked.sources.position(checked.diagnostics[0].span).column, 24);
}

#[test]
fn files_are_decoded_or_refused_with_the_line() {
    let text = "node 歩く\r\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(decode(&bytes).as_deref(), Ok(text));
    }
    assert!(decode(b"node A\n# caf\xE9\n").unwrap_err().starts_with("line 2 is not valid UTF-8"));
}

#[test]
fn xml_may_declare_that_it_is_latin1() {
    let xml = |encoding: &str| {
        decode(
            &[format!("<?xml version='1.0' encoding = '{encoding}'?>").as_bytes(), b"\xE9\x80\x9F\xA0"]
                .concat(),
        )
    };
    assert!(xml("ISO-8859-1").unwrap().ends_with("?>é€Ÿ\u{A0}"));
    assert!(xml("ISO-8859-15").is_err() && xml("UTF-8").is_err());
}

#[test]
fn an_empty_file_is_an_empty_program() {
    for text in ["", "\u{FEFF}", "# nothing yet", ";"] {
        assert!(clean(alone(text)).trees.is_empty());
    }
}
