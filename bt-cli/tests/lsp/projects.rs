//! Files whose declarations are elsewhere.

use crate::completion::labels;
use crate::editor::Editor;
use crate::rename::rename;
use serde_json::{Value, json};

const NONE: [&str; 0] = [];
const MANIFEST: (&str, &str) = ("Cargo.toml", "[package]");
const AI: &str = "// behavior_tree! { node Commented }
fn walk<'a>(_: &'a str) -> char { '}' }
bracetree::behavior_tree! {
    /// 歩く😀
    node Walk { in speed: i32 }
    #[allow(never_written)]
    include \"trees/guard.btc\";
    tree Rest = AlwaysSuccess
}
";
const GUARD: (&str, &str) = ("trees/guard.btc", "tree main = Sequence { Walk (speed <- from_host) Rest }");

#[test]
fn a_file_sees_what_the_macro_call_that_includes_it_gives_it() {
    for root in [Some(""), Some("trees"), None] {
        let mut editor = Editor::with(&[MANIFEST, ("src/ai.rs", AI), GUARD], root, json!({}));
        editor.open_at("trees/guard.btc", "Walk");
        assert_eq!(editor.underlined("trees/guard.btc"), NONE);
        assert_eq!(editor.definition(), "src/ai.rs:5 Walk");
        assert!(editor.ask("hover")["contents"]["value"].as_str().unwrap().ends_with("歩く😀"));
        editor.set("trees/guard.btc", "tree main = Walk (§");
        assert_eq!(labels(&mut editor), ["speed"]);
    }
}

#[test]
fn the_right_call_is_found_through_a_chain_of_includes_and_from_another_crate() {
    let rust = "behavior_tree! { node A }\nbehavior_tree! { node A  include \"../../assets/top.btc\"; }";
    let mut editor = Editor::on(&[
        ("game/Cargo.toml", ""),
        ("game/src/lib.rs", rust),
        ("game/target/copy.rs", "behavior_tree! { include \"../../assets/sub/leaf.btc\"; }"),
        ("assets/top.btc", "include \"sub/leaf.btc\"; tree main = leaf"),
        ("assets/sub/leaf.btc", "tree leaf = A"),
    ]);
    editor.open_at("assets/sub/leaf.btc", "A");
    assert_eq!(editor.definition(), "game/src/lib.rs:2 A");
}

#[test]
fn a_file_that_nothing_includes_borrows_the_declarations_that_fit() {
    let mut editor = Editor::on(&[
        MANIFEST,
        ("src/a.rs", "behavior_tree! { node Swim  tree main = Swim }"),
        ("src/b.rs", "behavior_tree! { #[dynamic] pub trait Bird; include \"nodes.btc\"; tree main = Fly }"),
        ("nodes.btc", "node Fly"),
    ]);
    editor.set("loaded.btc", "tree main = §Fly && Swimm");
    assert_eq!(editor.definition(), "nodes.btc:1 Fly");
    assert_eq!(editor.underlined("loaded.btc"), ["Swimm"]);
    editor.set("loaded.btc", "tree main = §Swim");
    assert_eq!(editor.definition(), "src/a.rs:1 Swim");
    editor.set("loaded.btc", "tree main = §");
    assert_eq!(labels(&mut editor)[0], "Fly");
    editor.set("loaded.btc", "node Own  tree main = Own && Swim");
    assert_eq!(editor.underlined("loaded.btc"), ["Swim"]);
}

#[test]
fn an_open_rust_file_is_served_inside_its_macro_calls_only() {
    let mut editor = Editor::on(&[MANIFEST, ("src/ai.rs", AI), GUARD]);
    editor.open_at("trees/guard.btc", "Walk");
    editor.open_at("src/ai.rs", "walk");
    assert_eq!((editor.ask("hover"), editor.ask("completion")), (Value::Null, Value::Null));
    assert_eq!(
        editor.try_ask("formatting", json!({ "options": { "tabSize": 4, "insertSpaces": true } })),
        Ok(Value::Null)
    );
    editor.set("src/ai.rs", &AI.replace("AlwaysSuccess", "Walk (§"));
    assert_eq!(labels(&mut editor), ["speed"]);
    editor.set("src/ai.rs", &AI.replace("node Walk", "node Run"));
    assert_eq!(editor.underlined("trees/guard.btc"), ["Walk"]);
}

#[test]
fn a_rename_reaches_every_macro_call_and_loaded_file() {
    let other =
        "behavior_tree! { node Walk { in speed: i32 } include \"trees/guard.btc\"; tree Rest = true }";
    let loaded = ("trees/loaded.btc", "tree main = Walk (speed <- 1)");
    let mut editor = Editor::on(&[MANIFEST, ("src/ai.rs", AI), ("tests/other.rs", other), GUARD, loaded]);
    editor.open_at("trees/guard.btc", "Walk");
    let edited = rename(&mut editor, "Run").unwrap();
    assert_eq!(edited.keys().collect::<Vec<_>>(), ["src/ai.rs", "tests/other.rs", GUARD.0, loaded.0]);
    for (name, text) in edited {
        assert_eq!(text, editor.text(&name).replace("Walk", "Run"));
    }
}

#[test]
fn a_buffer_with_no_file_is_checked_alone() {
    let mut editor = Editor::on(&[]);
    editor.set("untitled:Untitled-1", "node A tree main = §A && Missing");
    assert_eq!(editor.underlined("untitled:Untitled-1"), ["Missing"]);
    assert_eq!(editor.definition(), "untitled:Untitled-1:1 A");
}

#[cfg(unix)]
#[test]
fn a_folder_opened_through_a_link_keeps_that_spelling() {
    let mut editor = Editor::with(&[("real/nodes.btc", "node A")], None, json!({}));
    let folder = editor.folder.path();
    std::os::unix::fs::symlink(folder.join("real"), folder.join("link")).unwrap();
    editor.client = crate::client::Client::start();
    let folders = json!({ "workspaceFolders": [{ "uri": editor.uri("link"), "name": "link" }] });
    editor.client.request("initialize", folders).unwrap();
    editor.set("link/main.btc", "include \"nodes.btc\"; tree main = §A");
    assert_eq!(editor.definition(), "link/nodes.btc:1 A");
}

#[test]
fn mistakes_in_a_macro_call_can_be_left_to_rust_analyzer() {
    for (options, expected) in [(json!({}), &["Missing"][..]), (json!({ "rustDiagnostics": false }), &[])] {
        let mut editor = Editor::on(&[]);
        editor.client = crate::client::Client::start();
        editor.client.request("initialize", json!({ "initializationOptions": options })).unwrap();
        editor.set("lib.rs", "behavior_tree! { tree main = Missing }");
        assert_eq!(editor.underlined("lib.rs"), expected);
    }
}

#[test]
fn a_file_joins_a_program_as_soon_as_its_include_is_typed() {
    let mut editor = Editor::on(&[]);
    editor.set("top.btc", "node A");
    editor.set("leaf.btc", "tree leaf = A");
    assert_eq!(editor.underlined("leaf.btc"), ["A"]);
    editor.set("top.btc", "node A include \"leaf.btc\";");
    assert_eq!(editor.underlined("leaf.btc"), NONE);
    editor.set("top.btc", "node A");
    assert_eq!(editor.underlined("leaf.btc"), ["A"]);
}

#[test]
fn the_source_of_a_files_declarations_can_be_asked_for() {
    let mut editor = Editor::on(&[MANIFEST, ("src/ai.rs", AI), GUARD]);
    let rust = editor.folder.path().join("src/ai.rs").canonicalize().unwrap();
    for (name, text, expected) in [
        (GUARD.0, GUARD.1, json!([rust])),
        ("loaded.btc", "tree main = Walk", json!([rust])),
        ("whole.btc", "node A tree main = A", json!([])),
    ] {
        editor.set(name, text);
        let document = json!({ "textDocument": { "uri": editor.uri(name) } });
        assert_eq!(editor.client.request("bracetree/declarations", document).unwrap(), expected);
    }
}

#[test]
fn a_node_of_a_set_is_completed_and_found_in_its_crate() {
    let mut editor = Editor::on(&[
        ("game/Cargo.toml", "[package]\nname = 'game'\n[dependencies]\nai.path = '../ai'\n[workspace]"),
        ("game/src/main.rs", "behavior_tree! { trait Guard; use trait ai::Legs; include \"guard.btc\"; }"),
        ("game/guard.btc", "tree main = Walk (speed <- 1)"),
        ("ai/Cargo.toml", "[package]\nname = 'ai'"),
        ("ai/src/lib.rs", "behavior_tree! {\n pub trait Legs;\n node Walk { in speed: i32 }\n}"),
    ]);
    editor.open_at("game/guard.btc", "Walk");
    assert_eq!(editor.underlined("game/guard.btc"), NONE);
    assert_eq!(editor.definition(), "ai/src/lib.rs:3 Walk");
    editor.set("game/guard.btc", "tree main = Walk (§");
    assert_eq!(labels(&mut editor), ["speed"]);
}
