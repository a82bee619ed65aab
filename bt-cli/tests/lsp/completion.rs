use crate::editor::{Editor, apply, list};
use serde_json::json;

/// A tree with a variable of each type, cut off inside its root.
const START: &str = "include \"nodes.btc\";
tree Flee(in to: Spot, out safe: bool) = safe = true
tree main(in hp: i32, in base: Spot, inout tank: f32, in route: Vec<Spot>, in pause: Duration) = Sequence {
    var mode = Gear::Forward
    var calm = true
    SeeEnemy (at -> enemy)
    /* 🌳木 */ ";

pub fn labels(editor: &mut Editor) -> Vec<String> {
    list(&editor.ask("completion")).iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

/// The text of main.btc after choosing an item.
fn choose(editor: &mut Editor, label: &str) -> String {
    let items = editor.ask("completion");
    let item =
        list(&items).iter().find(|item| item["label"] == label).unwrap_or_else(|| panic!("no {label}"));
    apply(&editor.text("main.btc"), &[item["textEdit"].clone()])
}

/// Each case must hold whole, with the rest of its line untyped, and with the rest of the file untyped.
fn assert_offers(cases: &[(&str, &[&str])]) {
    let mut editor = Editor::typing("");
    for (line, expected) in cases {
        let typed = line.split_inclusive('§').next().unwrap();
        for rest in [format!("{line}\n    Shoot\n}}\n"), format!("{typed}\n}}\n"), typed.to_owned()] {
            editor.set("main.btc", &format!("{START}{rest}"));
            assert_eq!(labels(&mut editor), *expected, "{rest}");
        }
    }
}

#[test]
fn ports_not_yet_bound() {
    assert_offers(&[
        ("Walk (§)", &["to", "speed"]),
        ("Walk (sp§)", &["to", "speed"]),
        ("Walk (to <- enemy, §)", &["speed"]),
        ("Walk (speed <- 2 §)", &["to"]),
        ("Flee (§)", &["to", "safe"]),
        ("if (SeeEnemy (§)) { }", &["at"]),
        ("Parallel (success_count <- 1, §) { Shoot }", &["failure_count"]),
        ("Repeat (num_cycles <- 1, §) { Shoot }", &[]),
    ]);
}

#[test]
fn values_of_the_right_type() {
    assert_offers(&[
        ("Walk (to <- §)", &["base", "enemy", "HOME"]),
        ("Walk (to <- en§)", &["base", "enemy", "HOME"]),
        ("Walk (speed <- 1 + §)", &["hp"]),
        ("SeeEnemy (at -> §)", &["enemy"]),
        ("Shift (fuel <-> §)", &["tank"]),
        ("Flee (safe -> §)", &["calm"]),
        ("Wait (time <- §)", &["pause"]),
        ("Sleep (msec <- §)", &["hp"]),
        ("Repeat (n <- §) { Shoot }", &["hp"]),
        ("if (hp < §) { }", &["hp"]),
        ("if hp < § { }", &["hp"]),
        ("calm = §", &["calm", "true", "false"]),
        ("for spot in § { }", &["route"]),
    ]);
}

#[test]
fn variants() {
    assert_offers(&[
        ("Shift (gear <- §)", &["mode", "Gear::Forward", "Gear::Backward"]),
        ("Shift (gear <- Gear::§)", &["Forward", "Backward"]),
        ("if (mode == Gear::B§) { }", &["Forward", "Backward"]),
        ("match mode { Gear::Forward => Shoot, § }", &["Gear::Backward", "_"]),
        ("match mode { Gear::§ => Shoot }", &["Forward", "Backward"]),
        ("match calm { § }", &["true", "false", "_"]),
    ]);
}

#[test]
fn nothing_in_comments_literals_or_new_names() {
    assert_offers(&[
        ("// Wa§", &[]),
        ("# §", &[]),
        ("/* § */", &[]),
        ("var s = \"W§\"", &[]),
        ("var x§", &[]),
        ("hp < 1§", &[]),
    ]);
}

#[test]
fn nodes_trees_and_sugar_in_a_nodes_place() {
    let mut editor = Editor::typing("");
    for line in [
        "§",
        "Wa§",
        "§ Shoot }",
        "if (§",
        "if (§) {} }",
        "Shoot && !§ }",
        "match calm { _ => §",
        "= ) Shoot § }",
    ] {
        editor.set("main.btc", &format!("{START}{line}"));
        let found = labels(&mut editor);
        for wanted in ["Walk", "Flee", "calm", "ReactiveSequence", "while"] {
            assert!(found.iter().any(|label| label == wanted), "{line}: no {wanted} in {found:?}");
        }
        assert!(!found.iter().any(|label| ["main", "Wa", "tree", "do"].contains(&label.as_str())), "{line}");
    }
}

#[test]
fn a_choice_writes_the_right_arrows() {
    let mut editor = Editor::typing("");
    for (line, label, result) in [
        ("Walk (t§)", "to", "Walk (to <- )"),
        ("SeeEnemy (§)", "at", "SeeEnemy (at -> )"),
        ("Shift (§)", "fuel", "Shift (fuel <-> )"),
        ("Walk (t§x <- enemy)", "to", "Walk (to <- enemy)"),
        ("Sh§", "Shift", "Shift (gear <- $1, fuel <-> $2)"),
        ("Wa§ (to <- enemy)", "Walk", "Walk (to <- enemy)"),
        ("Re§", "Retry", "Retry (n <- $1) {\n\t$0\n}"),
    ] {
        editor.set("main.btc", &format!("{START}{line} }}"));
        assert_eq!(choose(&mut editor, label), format!("{START}{result} }}"));
    }
}

#[test]
fn an_editor_without_snippets_gets_plain_names() {
    let mut editor = Editor::with(&[], None, json!({}));
    editor.set("main.btc", "node r#match { in a: i32 }\ntree main = m§");
    assert_eq!(choose(&mut editor, "match"), "node r#match { in a: i32 }\ntree main = r#match");
}

#[test]
fn declarations_attributes_and_namespaces() {
    let mut editor =
        Editor::on(&[("red/agent.btc", "tree main = AlwaysSuccess"), ("nodes.btc", crate::NODES)]);
    for (text, first) in [
        ("§", &["tree", "node", "include"][..]),
        ("node A\ntr§\nnode B", &["tree", "node", "include"]),
        ("node A { § }", &["in", "out", "inout", "state"]),
        ("enum E { X } node A { in a: Spot, out b: §", &["E", "Spot", "bool"]),
        ("enum E { X } node A { in a: E = § }", &["E::X"]),
        ("node A -> §", &["bool", "()", "Status"]),
        ("tree t(§) = A", &["in", "out", "inout"]),
        ("#[§] tree t = A", &["derive", "allow"]),
        ("#[allow(§)] tree t = A", &["never_written"]),
        ("#[allow(§", &["never_written"]),
        ("tree t = Utility { #[§] A }", &["name", "weight", "score"]),
        ("include \"red/agent.btc\" as red; tree t = §", &["red::main", "Sequence"]),
        ("include \"red/agent.btc\" as red; tree t = red::§", &["main"]),
        ("include \"§\";", &["nodes.btc", "red/"]),
        ("include \"red/a§", &["agent.btc"]),
    ] {
        editor.set("main.btc", text);
        let found = labels(&mut editor);
        assert!(found.iter().take(first.len()).eq(first), "{text}: {found:?}");
    }
    assert_eq!(choose(&mut editor, "agent.btc"), "include \"red/agent.btc");
}

#[test]
fn a_trigger_character_that_starts_nothing_opens_no_list() {
    let mut editor = Editor::typing("");
    for (line, trigger, opens) in
        [("var x:§", ":", false), ("mode = Gear::§", ":", true), ("hp = hp /§", "/", false)]
    {
        editor.set("main.btc", &format!("{START}{line}"));
        let context = json!({ "context": { "triggerKind": 2, "triggerCharacter": trigger } });
        assert_eq!(!list(&editor.try_ask("completion", context).unwrap()).is_empty(), opens, "{line}");
    }
}

#[test]
fn arms_guards_and_bodies_of_a_select() {
    const ARMS: &[&str] = &["while", "if", "_"];
    assert_offers(&[
        ("select { § }", ARMS),
        ("select { while calm => Shoot, § }", ARMS),
        ("select { while calm => Shoot, wh§ _ => Shoot }", ARMS),
        ("select { while SeeEnemy (§) => Shoot }", &["at"]),
        ("select { if mode == § => Shoot }", &["mode", "Gear::Forward", "Gear::Backward"]),
        ("select { _ => Walk (§) }", &["to", "speed"]),
        ("Every (time <- 1s, §) { Shoot }", &["offset"]),
        ("Utility (§) { #[score = 1] Shoot }", &["margin", "fall_through"]),
    ]);
    let mut editor = Editor::typing("");
    for line in ["select { while § }", "select { if § => Shoot }", "select { _ => § }"] {
        editor.set("main.btc", &format!("{START}{line}\n}}"));
        let offered = labels(&mut editor);
        assert!(
            ["SeeEnemy", "calm", "Finally"].iter().all(|name| offered.contains(&(*name).into())),
            "{line}"
        );
    }
}

#[test]
fn a_rule_is_offered_nodes_and_events() {
    let mut editor = Editor::typing("node Go  tree main = Go  rule r = ends(§);");
    assert_eq!(labels(&mut editor), ["Go", "main"]);
    editor.set("main.btc", "node Go  tree main = Go  rule r = never §;");
    assert_eq!(labels(&mut editor)[..2], ["running", "active"]);
}
