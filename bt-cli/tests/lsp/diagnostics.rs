use crate::NODES;
use crate::editor::{Editor, list};
use serde_json::{Value, json};

const NONE: [&str; 0] = [];

#[test]
fn a_mistake_appears_and_goes_as_it_is_typed() {
    let mut editor = Editor::typing("include \"nodes.btc\";\ntree main = Sequence { Shoot }");
    assert_eq!(editor.underlined("main.btc"), NONE);
    editor.replace("main.btc", "Shoot", "Shot");
    assert_eq!(editor.underlined("main.btc"), ["Shot"]);
    let shown = &editor.diagnostics("main.btc")[0];
    assert_eq!(shown["message"], "unknown node `Shot`\nhelp: did you mean `Shoot`?");
    assert_eq!(shown["severity"], 1);
    editor.replace("main.btc", "ho", "hoo");
    assert_eq!(editor.underlined("main.btc"), NONE);
}

#[test]
fn positions_count_utf16_units() {
    for newline in ["\n", "\r\n"] {
        let text = "node 歩く { in 声: String } // 🌳\ntree main = Sequence { 歩く (声 <- \"😀あ😀\") 歩け }";
        let mut editor = Editor::typing(&text.replace('\n', newline));
        let range = json!({ "start": { "line": 1, "character": 41 }, "end": { "line": 1, "character": 43 } });
        assert_eq!(editor.diagnostics("main.btc")[0]["range"], range);
        editor.replace("main.btc", "歩け", "/* 𠮷 */ 歩く (色 <- \"\")");
        assert_eq!(editor.underlined("main.btc"), ["色"]);
    }
}

#[test]
fn a_lint_is_a_faded_warning_and_a_duplicate_points_at_the_first() {
    let mut editor = Editor::typing("node A\nnode A\ntree main = A\ntree spare = A");
    let duplicate = editor.diagnostics("main.btc").remove(0);
    assert_eq!(editor.show(&duplicate["relatedInformation"][0]["location"]), "main.btc:1 A");
    editor.replace("main.btc", "node A\n", "");
    let unused = editor.diagnostics("main.btc").remove(0);
    assert_eq!(
        [&unused["severity"], &unused["code"], &unused["tags"]],
        [&json!(2), &json!("unused_tree"), &json!([1])]
    );
}

#[test]
fn an_unsaved_include_counts_until_it_is_closed() {
    let mut editor = Editor::typing("include \"nodes.btc\";\ntree main = Shoot");
    editor.set("nodes.btc", &NODES.replace("Shoot", "Fire"));
    assert_eq!(editor.underlined("main.btc"), ["Shoot"]);
    editor.close("nodes.btc");
    assert_eq!(editor.underlined("main.btc"), NONE);
}

#[test]
fn a_closed_include_shows_its_mistakes_while_its_includer_is_open() {
    let mut editor = Editor::on(&[("sub/b.btc", "tree b = Nothing")]);
    editor.set("main.btc", "include \"sub/b.btc\";\ntree main = b");
    assert_eq!(editor.underlined("sub/b.btc"), ["Nothing"]);
    editor.close("main.btc");
    assert_eq!(editor.underlined("sub/b.btc"), NONE);
}

#[test]
fn a_missing_include_is_found_once_it_is_on_disk_or_open() {
    let mut editor = Editor::typing("include \"x.btc\";\ninclude \"later.btc\";\ntree main = A && B");
    assert_eq!(editor.underlined("main.btc"), ["\"x.btc\"", "\"later.btc\""]);
    editor.write("x.btc", "node A");
    let changes = json!({ "changes": [{ "uri": editor.uri("x.btc"), "type": 1 }] });
    editor.client.notify("workspace/didChangeWatchedFiles", changes);
    assert_eq!(editor.underlined("main.btc"), ["\"later.btc\""]);
    editor.set("later.btc", "node B");
    assert_eq!(editor.underlined("main.btc"), NONE);
}

#[test]
fn files_that_include_each_other_get_an_error() {
    let mut editor = Editor::on(&[("a.btc", "include \"b.btc\";"), ("b.btc", "include \"a.btc\";")]);
    editor.open_at("a.btc", "include");
    assert_eq!(editor.underlined("b.btc"), ["\"a.btc\""]);
}

fn fixes(editor: &mut Editor, context: Value) -> Value {
    let range = json!({ "start": editor.at["position"], "end": editor.at["position"] });
    editor.try_ask("codeAction", json!({ "range": range, "context": context })).unwrap()
}

#[test]
fn a_quick_fix_mends_the_mistake_at_the_cursor() {
    let right = "include \"nodes.btc\";\ntree main(inout fuel: f32) = Sequence {\n\
        /* 😀 */ SeeEnemy (at -> enemy) Walk (to <- enemy, speed <- 2) Shift (gear <- Gear::Forward, fuel) }";
    let mut editor = Editor::typing(right);
    for (old, slip) in [
        ("SeeEnemy", "§SeeEnmy"),
        ("speed", "sped§"),
        ("<- enemy", "<- en§my"),
        ("at ->", "at §<-"),
        ("Forward", "§Froward"),
        ("nodes.btc", "§node.btc"),
    ] {
        editor.set("main.btc", &right.replace(old, slip));
        let actions = fixes(&mut editor, json!({ "diagnostics": [] }));
        let [action] = list(&actions) else { panic!("{slip}: {actions}") };
        assert_eq!(editor.edited(&action["edit"])["main.btc"], right);
        assert_eq!(fixes(&mut editor, json!({ "diagnostics": [], "only": ["refactor"] })), Value::Null);
    }
    editor.set("main.btc", &format!("§{}", right.replace("speed", "sped")));
    assert_eq!(fixes(&mut editor, json!({ "diagnostics": [] })), json!([]));
}

#[test]
fn a_broken_rule_shows_its_run_and_a_long_proof_holds_up_nothing() {
    let endless = "tree main = Sequence { var n = 0  while (A) { n += 1 } }  rule one = never n < 0;";
    let mut editor = Editor::typing(&format!("node A  node B  {endless}"));
    // This is answered long before that search could end, and the edit cancels it.
    assert_eq!(editor.underlined("main.btc"), NONE);
    editor.replace("main.btc", endless, "tree main = Parallel { A  B }  rule one = at_most 1 active(A | B);");
    while editor.underlined("main.btc") != ["one"] {
        let published = editor.client.receive();
        editor.client.unasked.push(published);
    }
    let shown = editor.diagnostics("main.btc")[0]["message"].to_string();
    assert!(shown.contains("is broken") && shown.contains("B starts"), "{shown}");
    editor.replace("main.btc", "Parallel", "Sequence");
    assert_eq!(editor.underlined("main.btc"), NONE);
}
