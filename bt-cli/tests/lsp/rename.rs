use crate::editor::Editor;
use serde_json::json;
use std::collections::BTreeMap;

pub fn rename(editor: &mut Editor, name: &str) -> Result<BTreeMap<String, String>, String> {
    editor.try_ask("rename", json!({ "newName": name })).map(|edit| editor.edited(&edit))
}

#[test]
fn each_kind_of_name() {
    let mut editor = Editor::typing("");
    for (before, name, after) in [
        ("node A tree main = /* A😀 */ §A && A", "歩く", "node 歩く tree main = /* A😀 */ 歩く && 歩く"),
        ("node §A tree main = A", "match", "node r#match tree main = r#match"),
        ("tree §t = true tree main = t", "u", "tree u = true tree main = u"),
        ("const §C: u8; tree main = C > 1", "D", "const D: u8; tree main = D > 1"),
        (
            "tree t = var x = 1 tree main = Sequence { var §x = 1  x += x  t }",
            "y",
            "tree t = var x = 1 tree main = Sequence { var y = 1  y += y  t }",
        ),
        (
            "enum §E { X } node A { in e: Vec<E>, in f: E = E::X } tree main = true",
            "F",
            "enum F { X } node A { in e: Vec<F>, in f: F = F::X } tree main = true",
        ),
        (
            "enum E { §X } node A { in e: E } tree main = A (e <- E::X) && A (e <- \"x\")",
            "Y",
            "enum E { Y } node A { in e: E } tree main = A (e <- E::Y) && A (e <- \"Y\")",
        ),
    ] {
        editor.set("main.btc", before);
        assert_eq!(rename(&mut editor, name).unwrap()["main.btc"], after);
    }
}

#[test]
fn a_short_binding_is_written_out() {
    let mut editor = Editor::typing("");
    for (before, after) in [
        ("node A { out §n: u8 } tree main = A (n)", "node A { out m: u8 } tree main = A (m -> n)"),
        ("node A { out n: u8 } tree main = A (§n)", "node A { out n: u8 } tree main = A (n -> m)"),
        (
            "tree t(inout §n) = n += 1 tree main(inout n: u8) = t (n)",
            "tree t(inout m) = m += 1 tree main(inout n: u8) = t (m <-> n)",
        ),
        (
            "tree t(in n) = n > 1 tree main(in §n: u8) = t (n) && WaitTicks (n)",
            "tree t(in n) = n > 1 tree main(in m: u8) = t (n <- m) && WaitTicks (n <- m)",
        ),
    ] {
        editor.set("main.btc", before);
        assert_eq!(rename(&mut editor, "m").unwrap()["main.btc"], after);
    }
}

#[test]
fn a_file_in_two_namespaces_is_edited_once() {
    let main = "include \"a.btc\" as red; include \"a.btc\" as blue; tree main = red::go && blue::go";
    let mut editor = Editor::on(&[("a.btc", "tree go = true"), ("main.btc", main)]);
    editor.open_at("main.btc", "go");
    let edited = rename(&mut editor, "run").unwrap();
    assert_eq!([&edited["a.btc"], &edited["main.btc"]], ["tree run = true", &main.replace("go", "run")]);
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let mut editor = Editor::typing("");
    for (text, name, cause) in [
        ("node §A tree main = A", "two words", "is not a name"),
        ("node §A tree main = A", "", "is not a name"),
        ("node §A node B tree main = A", "B", "already a node named `B`"),
        ("tree main = Sequence { var §a = 1  var b = 2 }", "b", "already means something else"),
        ("node §A tree main = A || AlwaysFailure", "AlwaysFailure", "already means something else"),
        ("tree main = §AlwaysSuccess", "B", "built-in"),
        (
            "node §A\ntree main = Sequence { var = (A) }",
            "B",
            "a syntax error hides what `A` means at main.btc:2",
        ),
    ] {
        editor.set("main.btc", text);
        let refusal = rename(&mut editor, name).unwrap_err();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_mistake_elsewhere_does_not_stop_a_rename() {
    let mut editor = Editor::typing("node §A tree main = Sequence { A  Unknown  A ");
    assert_eq!(rename(&mut editor, "B").unwrap()["main.btc"], "node B tree main = Sequence { B  Unknown  B ");
}

#[test]
fn preparing_gives_the_name_or_a_reason() {
    let mut editor = Editor::typing("tree ma§in = AlwaysSuccess");
    let range = json!({ "start": { "line": 0, "character": 5 }, "end": { "line": 0, "character": 9 } });
    assert_eq!(editor.ask("prepareRename"), range);
    editor.set("main.btc", "tree main = §AlwaysSuccess");
    assert!(editor.try_ask("prepareRename", json!({})).unwrap_err().contains("built-in"));
}
