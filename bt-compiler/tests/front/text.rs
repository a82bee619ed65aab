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
    assert_eq!(xml("latin-1").unwrap().chars().last(), Some('\u{A0}'));
    assert!(xml("UTF-8").is_err());
}

#[test]
fn xml_is_read_as_it_declares() {
    let xml = |encoding: &str, body: &[u8]| {
        let text = decode(
            &[format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n").as_bytes(), body].concat(),
        )?;
        Ok::<_, String>(text.lines().nth(1).unwrap().to_owned())
    };
    assert_eq!(xml("ISO-8859-15", b"\xA4").as_deref(), Ok("€"));
    assert_eq!(xml("Shift_JIS", b"\x95\xE0\x82\xAD").as_deref(), Ok("歩く"));
    assert_eq!(xml("GB2312", b"\xD7\xDF").as_deref(), Ok("走"));
    assert_eq!(xml("UTF-16", "é".as_bytes()).as_deref(), Ok("é"));
    assert!(
        xml("Shift_JIS", b"\x95\xE0\x82<")
            .unwrap_err()
            .starts_with("line 2 is not valid Shift_JIS at column 2")
    );
    assert!(xml("IBM437", b"\x82").unwrap_err().contains("`IBM437` is not supported"));
}

#[test]
fn what_cannot_be_decoded_is_refused_with_its_place_and_cause() {
    for (bytes, message) in [
        (&b"\xEF\xBF\xBD\r\n\r# caf\xE9"[..], "line 3 is not valid UTF-8 at column 6"),
        (b"\xFF\xFEa\0\n\0\0\xD8a\0", "line 2 is not valid UTF-16LE at column 1"),
        (b"\xFE\xFF\0a\0", "line 1 is not valid UTF-16BE at column 2"),
        (b"n\0o\0", "UTF-16 without a byte order mark"),
        (b"\0n\0o", "UTF-16 without a byte order mark"),
        (b"\xFF\xFE\0\0n\0\0\0", "UTF-32"),
        (b"\0\0\xFE\xFF\0\0\0n", "UTF-32"),
    ] {
        assert!(decode(bytes).unwrap_err().contains(message), "{:?}", decode(bytes));
    }
}

#[test]
fn an_empty_file_is_an_empty_program() {
    for text in ["", "\u{FEFF}", "# nothing yet", ";"] {
        assert!(clean(alone(text)).trees.is_empty());
    }
}
