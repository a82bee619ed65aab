//! Fields, methods, queries and variants of Rust's types.

use crate::completion::labels;
use crate::editor::{Editor, list};
use serde_json::json;

const START: &str = "use struct Spot: Add {
    /// Eastwards.
    x: f32,
    const HOME: Spot;
    fn new(x: f32) -> Spot;
    fn distance(self, to: Spot) -> f32;
}
use enum Job { Idle, Haul(u8), Build { at: Spot, tall: bool } }
fn hp() -> i32;
fn nearest(range: f32) -> Option<Spot>;
node Go { in to: Spot }
tree main(inout home: Spot, in job: Job, in route: Vec<Spot>) = Sequence {
    ";

fn at(line: &str) -> Editor {
    Editor::typing(&format!("{START}{line}\n}}\n"))
}

#[test]
fn what_is_declared_is_offered_where_it_fits() {
    let mut editor = at("");
    for (line, expected) in [
        ("home.§", &["x", "distance"][..]),
        ("home.§ = 1.0", &["x", "distance"]),
        ("if (home + route[0]).di§ > 1.0 { }", &["x", "distance"]),
        ("Go (to <- Spot::new(home.§", &["x", "distance"]),
        ("home.x.§", &["abs", "min", "max", "clamp"]),
        ("route.§", &["len", "is_empty", "contains"]),
        ("select { while self.§ }", &["hp", "nearest"]),
        ("Go (to <- §)", &["home", "Spot::HOME", "Spot::new"]),
        ("Go (to <- Spot::§)", &["HOME", "new"]),
        ("Go (to <- Spot::n§(1.0))", &["HOME", "new"]),
        ("home.distance(§) > 1.0", &["home", "Spot::HOME", "Spot::new"]),
        ("match job { Job::Haul(_) => true, § }", &["Job::Idle", "Job::Build", "_"]),
        ("match job { Job::H§(_) => true }", &["Idle", "Haul", "Build"]),
        ("match job { Job::Build { at, § } => true }", &["tall"]),
        ("match job { Job::Haul(§) => true }", &[]),
        ("if let § = self.nearest(1.0) { }", &["Some", "None", "_"]),
        ("match job { Job::Build { at, .. } => at.§ }", &["x", "distance"]),
        (
            "if let Some(a) = self.nearest(1.0) { }  if let Some(home) = self.nearest(1.0) { }
             if let Some(b) = self.nearest(1.0) { Go (to <- §) }",
            &["home", "b", "Spot::HOME", "Spot::new"],
        ),
    ] {
        editor.set("main.btc", &format!("{START}{line}\n}}\n"));
        assert_eq!(labels(&mut editor), expected, "{line}");
    }
}

#[test]
fn a_method_comes_with_its_arguments() {
    let offers = at("home.§").ask("completion");
    let texts: Vec<_> = list(&offers).iter().map(|offer| &offer["textEdit"]["newText"]).collect();
    assert_eq!(texts, ["x", "distance(${1:to})"]);
}

#[test]
fn a_member_is_explained_and_found() {
    for (line, hover, definition) in [
        ("home.§x > 1.0", "use struct Spot { x: f32 }\n```\n\nEastwards.", "main.btc:3 x"),
        ("home.§distance(home) > 1.0", "{ fn distance(self, to: Spot) -> f32; }", "main.btc:6 distance"),
        ("if let Job::§Haul(_) = job { }", "use enum Job { Haul(u8) }", "main.btc:8 Haul"),
        ("self.§hp() > 1", "fn hp() -> i32;", "main.btc:9 hp"),
        ("if let Some(home) = self.nearest(1.0) { Go (to <- §home) }", "var home: Spot", "main.btc:13 home"),
    ] {
        let mut editor = at(line);
        let shown = editor.ask("hover");
        assert!(shown["contents"]["value"].as_str().unwrap().contains(hover), "{shown}");
        assert_eq!(editor.definition(), definition);
    }
    let outline = at("").ask("documentSymbol");
    let names: Vec<_> = list(&outline).iter().map(|symbol| &symbol["name"]).collect();
    assert!(["Spot", "Job", "hp"].iter().all(|name| names.iter().any(|known| known == name)), "{outline}");
}

#[test]
fn a_shipped_member_is_explained_but_has_no_file_to_open_or_rename() {
    let mut editor = Editor::typing("include \"bracetree:glam\"; tree main(in v: Vec3) = v.§length() > 1.0");
    assert!(editor.ask("hover").to_string().contains("fn length(self) -> f32"));
    assert!(editor.ask("definition").is_null());
    assert!(
        editor.try_ask("rename", json!({ "newName": "size" })).unwrap_err().contains("cannot be changed")
    );
}

#[test]
fn a_member_of_a_set_is_found_in_its_crate() {
    let mut editor = Editor::on(&[
        ("game/Cargo.toml", "[package]\nname = 'game'\n[dependencies]\nai.path = '../ai'\n[workspace]"),
        (
            "game/src/main.rs",
            "behavior_tree! { trait Guard; use trait ai::Legs; tree main = self.at().x > 1 }",
        ),
        ("ai/Cargo.toml", "[package]\nname = 'ai'"),
        (
            "ai/src/lib.rs",
            "behavior_tree! {\n pub trait Legs;\n use struct Spot { x: u8 }\n fn at() -> Spot;\n}",
        ),
    ]);
    for (word, definition) in [("x >", "ai/src/lib.rs:3 x"), ("at()", "ai/src/lib.rs:4 at")] {
        editor.open_at("game/src/main.rs", word);
        assert_eq!(editor.definition(), definition);
    }
    assert_eq!(labels(&mut editor), ["at"]);
}
