//! No state of a file, however broken, goes unanswered.

use crate::editor::{Editor, bytes, list};
use serde_json::{Value, json};

const EXAMPLE: &str = include_str!("example.btc");

/// Every request is answered, and every range in the answers lies in the text.
fn ask_everything(editor: &mut Editor, name: &str, marked: &str) {
    editor.set(name, marked);
    let (text, position) = (editor.text(name), editor.at["position"].clone());
    editor.underlined(name);
    let more = json!({
        "range": { "start": position, "end": position },
        "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
        "options": { "tabSize": 4, "insertSpaces": true },
        "newName": "renamed",
    });
    let mut ask = |method| editor.try_ask(method, more.clone());
    for method in [
        "codeAction",
        "definition",
        "documentHighlight",
        "formatting",
        "hover",
        "references",
        "semanticTokens/full",
    ] {
        ask(method).unwrap_or_else(|error| panic!("{error}\n{marked}"));
    }
    if let Err(refusal) = ask("rename") {
        assert!(!refusal.contains("bug"), "{refusal}\n{marked}");
    }
    let items = ask("completion").unwrap_or_else(|error| panic!("{error}\n{marked}"));
    if let Some(item) = list(&items).first() {
        let replaced = bytes(&text, &item["textEdit"]["range"]);
        assert!((replaced.start..=replaced.end).contains(&marked.find('§').unwrap()), "{marked}");
    }
    // VS Code drops the whole outline if a name lies outside its symbol.
    let key = |position: &Value| (position["line"].as_u64(), position["character"].as_u64());
    for symbol in list(&ask("documentSymbol").unwrap()) {
        let (whole, name) = (&symbol["range"], &symbol["selectionRange"]);
        assert!(
            key(&whole["start"]) <= key(&name["start"]) && key(&name["end"]) <= key(&whole["end"]),
            "{marked}"
        );
    }
}

#[test]
fn every_prefix_of_an_example() {
    let mut editor = Editor::typing(EXAMPLE);
    assert_eq!(editor.diagnostics("main.btc"), [] as [Value; 0]);
    for (end, _) in EXAMPLE.char_indices() {
        ask_everything(&mut editor, "main.btc", &format!("{}§", &EXAMPLE[..end]));
    }
    assert_eq!(editor.quit(), "");
}

#[test]
fn random_cuts_and_pastes_in_a_file_and_in_a_macro_call() {
    let mut editor = Editor::on(&[("nodes.btc", crate::NODES)]);
    let mut random = fastrand::Rng::with_seed(8);
    let in_rust = format!("fn f() {{}}\nbehavior_tree! {{\n//{EXAMPLE}}}\n");
    for round in 0..400 {
        let (name, text) = if round % 2 == 0 { ("main.btc", EXAMPLE) } else { ("lib.rs", in_rust.as_str()) };
        let mut chars: Vec<_> = text.chars().collect();
        let mut at = 0;
        for _ in 0..random.usize(1..4) {
            let from = random.usize(..chars.len() - 20);
            let piece = chars[from..from + random.usize(..20)].to_vec();
            at = random.usize(..chars.len() - 20);
            chars.splice(at..at + random.usize(..20), piece);
        }
        chars.insert(at, '§');
        ask_everything(&mut editor, name, &chars.into_iter().collect::<String>());
    }
    assert_eq!(editor.quit(), "");
}
