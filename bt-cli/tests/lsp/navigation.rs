use crate::editor::{Editor, apply, bytes, list};
use serde_json::{Value, json};

const MAIN: &str = "include \"nodes.btc\";
/// Runs away.
tree Flee(in to: Spot) = Walk (to)
tree main = Sequence {
    var 燃料: f32 = 1.0
    /* 😀 */ SeeEnemy (at -> enemy)  Walk (to <- enemy)  Flee (to <- HOME)
    Shift (gear <- Gear::Backward, fuel <-> 燃料)  Wait (time <- 1s)
}
";

fn point(editor: &mut Editor, marked: &str) {
    assert!(MAIN.contains(&marked.replace('§', "")), "{marked}");
    editor.set("main.btc", &MAIN.replacen(&marked.replace('§', ""), marked, 1));
}

#[test]
fn hover_gives_the_signature_and_the_docs() {
    let mut editor = Editor::typing(MAIN);
    for (marked, signature, docs) in [
        ("Wa§lk (to <-", "node Walk { in to: Spot, in speed: i32 = 1 }", "Walks there.\n\nSlowly."),
        ("§to <- enemy", "in to: Spot", "The goal."),
        ("<- enemy§", "var enemy: Spot", ""),
        ("§Flee (", "tree Flee(in to: Spot)", "Runs away."),
        ("§Gear::", "enum Gear { Forward, Backward }", "How to drive."),
        ("::§Backward", "Gear::Backward", ""),
        ("§HOME", "const HOME: Spot", ""),
        (
            "§Wait",
            "node Wait { in time: Duration }",
            "Built in. Runs until `time` has passed, then succeeds.",
        ),
    ] {
        point(&mut editor, marked);
        let expected = format!("```btc\n{signature}\n```\n\n{docs}");
        assert_eq!(editor.ask("hover")["contents"]["value"], expected.trim_end());
    }
    point(&mut editor, "/* §😀");
    assert_eq!(editor.ask("hover"), Value::Null);
}

#[test]
fn definitions() {
    let mut editor = Editor::typing(MAIN);
    for (marked, expected) in [
        ("§SeeEnemy", "nodes.btc:5 SeeEnemy"),
        ("§to <- enemy", "nodes.btc:11 to"),
        ("§to <- HOME", "main.btc:3 to"),
        ("Walk (§to)", "main.btc:3 to"),
        ("<-> 燃§料", "main.btc:5 燃料"),
        ("<- §enemy", "main.btc:6 enemy"),
        ("§Flee (", "main.btc:3 Flee"),
        ("§Backward", "nodes.btc:2 Backward"),
        ("§HOME", "nodes.btc:3 HOME"),
        ("§nodes.btc", "nodes.btc:1 "),
    ] {
        point(&mut editor, marked);
        assert_eq!(editor.definition(), expected, "{marked}");
    }
    point(&mut editor, "§Sequence");
    assert_eq!(editor.ask("definition"), Value::Null);
}

#[test]
fn references_reach_closed_files_that_share_the_declaration() {
    let mut editor = Editor::typing(MAIN);
    editor.write("other.btc", "include \"nodes.btc\";\ntree main = Walk (to <- HOME)");
    editor.write("unrelated.btc", "node Walk\ntree main = Walk");
    point(&mut editor, "§Walk");
    let uses = ["main.btc:3 Walk", "main.btc:6 Walk", "other.btc:2 Walk"];
    let all = [uses[0], uses[1], "nodes.btc:9 Walk", uses[2]];
    for (declaration, expected) in [(true, &all[..]), (false, &uses)] {
        let found = editor
            .try_ask("references", json!({ "context": { "includeDeclaration": declaration } }))
            .unwrap();
        assert_eq!(list(&found).iter().map(|location| editor.show(location)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn highlights_stay_with_one_variable() {
    let mut editor = Editor::typing("tree a = var x = 1\ntree main = Sequence { var x = 1  §x += 1  a }");
    let found = editor.ask("documentHighlight");
    let starts: Vec<_> = list(&found).iter().map(|highlight| &highlight["range"]["start"]).collect();
    assert_eq!(starts, [&json!({ "line": 1, "character": 27 }), &json!({ "line": 1, "character": 34 })]);
}

#[test]
fn the_outline_lists_items_with_their_parts_even_when_half_typed() {
    let mut editor = Editor::typing(
        "enum E { X }\nnode A { in p: E }\ntree main(in hp: i32) = Sequence { var v = 1  A (p <- ",
    );
    let outline = editor.ask("documentSymbol");
    let details =
        |symbols: &Value| list(symbols).iter().map(|symbol| symbol["detail"].clone()).collect::<Value>();
    assert_eq!(details(&outline), json!(["enum E { X }", "node A { in p: E }", "tree main(in hp: i32)"]));
    let parts: Value = list(&outline).iter().map(|symbol| details(&symbol["children"])).collect();
    assert_eq!(parts, json!([["E::X"], ["in p: E"], ["in hp: i32", "var v: i32"]]));
}

#[test]
fn formatting_keeps_comments_and_leaves_a_broken_file_alone() {
    let options = json!({ "options": { "tabSize": 2, "insertSpaces": true } });
    let untidy = "tree main=Sequence{\nA(x<-1) // 🌳\n}   // 木😀";
    let mut editor = Editor::typing(untidy);
    let tidy = apply(untidy, list(&editor.try_ask("formatting", options.clone()).unwrap()));
    assert_eq!(tidy, "tree main = Sequence {\n    A (x <- 1) // 🌳\n} // 木😀\n");
    editor.set("main.btc", &tidy);
    assert_eq!(editor.try_ask("formatting", options.clone()).unwrap(), json!([]));
    editor.set("main.btc", "tree main=Sequence{");
    assert_eq!(editor.try_ask("formatting", options).unwrap(), Value::Null);
}

#[test]
fn semantic_tokens_class_each_word() {
    let text = "node A { in out: u8 } /* 😀\r\n*/ tree main = Inverter { A (out <- 1) }";
    let mut editor = Editor::typing(text);
    let legend = crate::client::Client::start().request("initialize", json!({ "capabilities": {} })).unwrap();
    let legend = &legend["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    let data: Vec<u64> = serde_json::from_value(editor.ask("semanticTokens/full")["data"].take()).unwrap();
    let (mut line, mut column, mut found) = (0, 0, Vec::new());
    for token in data.chunks(5) {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let range = json!({ "start": { "line": line, "character": column }, "end": { "line": line, "character": column + token[2] } });
        found.push(format!("{}={}", &text[bytes(text, &range)], legend[token[3] as usize].as_str().unwrap()));
    }
    let expected = "node=keyword A=function in=keyword out=property u8=type /* 😀=comment */=comment tree=keyword \
        main=function Inverter=macro A=function out=property 1=number";
    assert_eq!(found.join(" "), expected);
}

#[test]
fn hover_explains_a_select_its_arms_and_winding_down() {
    let mut editor =
        Editor::typing("node A { winds_down, sleeps }\ntree main = select { while true => A, if true => A }");
    for (word, docs) in [
        ("winds_down", "takes time"),
        ("sleeps", "until the tree is woken"),
        ("select", "before it starts another"),
        ("while", "for as long as"),
        ("if", "only to start"),
    ] {
        editor.open_at("main.btc", word);
        assert!(editor.ask("hover")["contents"]["value"].as_str().unwrap().contains(docs), "{word}");
    }
}
