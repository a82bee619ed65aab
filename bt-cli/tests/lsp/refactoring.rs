use crate::editor::{Editor, end_of, list};
use serde_json::{Value, json};

/// The actions on the first `selected` in an open file.
fn actions(editor: &mut Editor, name: &str, selected: &str) -> Vec<Value> {
    editor.open_at(name, selected);
    let text = editor.text(name);
    let end = end_of(&text[..text.find(selected).unwrap() + selected.len()]);
    let range = json!({ "start": editor.at["position"], "end": end });
    let more = json!({ "range": range, "context": { "diagnostics": [], "only": ["refactor"] } });
    list(&editor.try_ask("codeAction", more).unwrap()).to_vec()
}

fn done(editor: &mut Editor, name: &str, selected: &str, title: &str) -> String {
    let actions = actions(editor, name, selected);
    let action = actions.iter().find(|action| action["title"] == title).unwrap();
    editor.edited(&action["edit"]).remove(name).unwrap()
}

#[test]
fn a_subtree_is_made_and_inlined_in_a_macro_call() {
    let call = |trees| format!("behavior_tree! {{\n    node Go {{ in to: f32 }}\n    {trees}\n}}\n");
    let before = call("tree main(in to: f32) = !Go (to)");
    let after = call("tree main(in to: f32) = !subtree (to)\n\n    tree subtree(in to: f32) = Go (to)");
    let mut editor = Editor::on(&[("main.rs", &before)]);
    assert_eq!(done(&mut editor, "main.rs", "Go (to)", "Make a subtree"), after);
    editor.set("main.rs", &after);
    assert_eq!(done(&mut editor, "main.rs", "subtree", "Inline the subtree"), before);
}

#[test]
fn an_inlined_tree_stays_while_another_program_calls_it() {
    let shared = "node A\ntree first = sub\ntree sub = A\n";
    let mut editor = Editor::on(&[
        ("shared.btc", shared),
        ("one.btc", "include \"shared.btc\";\ntree main = first"),
        ("two.btc", "include \"shared.btc\";\ntree main = sub"),
    ]);
    assert_eq!(done(&mut editor, "shared.btc", "sub", "Inline the subtree"), shared.replacen("sub", "A", 1));
}

#[test]
fn a_refused_action_is_shown_with_its_reason_only_where_the_editor_can() {
    let files = [("main.btc", "node A\nnode B\ntree main = Parallel { A B A }")];
    assert_eq!(actions(&mut Editor::on(&files), "main.btc", "B A"), [] as [Value; 0]);
    let able = json!({ "codeAction": { "codeActionLiteralSupport": {}, "disabledSupport": true } });
    let mut editor = Editor::with(&files, Some(""), json!({ "textDocument": able }));
    let reason = actions(&mut editor, "main.btc", "B A")[0]["disabled"]["reason"].to_string();
    assert!(reason.contains("one by one"), "{reason}");
}
