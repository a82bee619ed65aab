use super::*;
use crate::document::{is_comment, lex};
use crate::shape::Entry;
use bracetree_compiler::check::{self, Input};
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::Source;
use serde_json::{Value, json};

fn try_edit(text: &str, edit: Value) -> Result<Edited, Refusal> {
    let checked =
        check::check(vec![Input::file(Source::new("test", text))], &mut Disk, check::Options::default());
    let edited =
        apply(Document::new(text.to_owned()), &checked.model, &serde_json::from_value(edit).unwrap())?;
    let mut units: Vec<_> = text.encode_utf16().collect();
    for change in edited.changes.iter().flat_map(|step| step.iter().rev()) {
        units.splice(change.from..change.to, change.insert.encode_utf16());
    }
    assert_eq!(String::from_utf16(&units).unwrap(), edited.document.text, "the page would get another text");
    Ok(edited)
}

fn edit(text: &str, edit: Value) -> String {
    try_edit(text, edit).unwrap().document.text
}

/// The innermost node whose text starts where `start` first does.
fn id(text: &str, start: &str) -> Id {
    let (document, offset) = (Document::new(text.to_owned()), text.find(start).unwrap());
    let starts =
        |entry: &Entry| entry.node().is_some_and(|node| node.ungrouped().span.range().start == offset);
    Shape::of(&document).entries.iter().rposition(starts).unwrap()
}

fn pin(text: &str, parent: &str, pin: usize, index: usize) -> Value {
    json!({ "parent": id(text, parent), "pin": pin, "index": index })
}

fn tree(root: &str) -> String {
    format!("tree main = {root}\n")
}

#[test]
fn inserts_in_the_style_of_the_place() {
    for (before, parent, (at, index), new, after) in [
        ("Sequence {}", "Seq", (0, 0), "X", "Sequence {\n    X\n}"),
        ("Sequence", "Seq", (0, 0), "X", "Sequence {\n    X\n}"),
        ("Sequence { A B }", "Seq", (0, 1), "X", "Sequence { A X B }"),
        ("Sequence { A, B }", "Seq", (0, 2), "X", "Sequence { A, B, X }"),
        ("Sequence { A }", "Seq", (0, 0), "Race {\n}", "Sequence {\n    Race {\n    }\n    A\n}"),
        ("Sequence {\n\tA;\n}", "Seq", (0, 1), "X", "Sequence {\n\tA;\n\tX;\n}"),
        ("Sequence {\n  // é\n  A\n}", "Seq", (0, 0), "X", "Sequence {\n  X\n  // é\n  A\n}"),
        ("Sequence { A }", "Seq", (0, 1), "-x < 1", "Sequence { A; -x < 1 }"),
        ("Sequence { -x < 1 }", "Seq", (0, 0), "A", "Sequence { A; -x < 1 }"),
        ("if (___) {\n}", "if", (0, 0), "A || B", "if (A || B) {\n}"),
        ("if (A) {\n}", "if", (2, 0), "X", "if (A) {\n} else {\n    X\n}"),
        ("if (A) {\n}", "if", (2, 0), "if B {}", "if (A) {\n} else if B {}"),
        ("if A {} else if B {}", "if", (2, 1), "X", "if A {} else { if B {} X }"),
        ("!___", "!", (0, 0), "hp < 1", "!(hp < 1)"),
        ("(A && B)", "A && B)", (0, 1), "X || Y", "(A && (X || Y) && B)"),
        ("match x { 1 => A, _ => B }", "match", (0, 1), "X", "match x { 1 => { A X }, _ => B }"),
    ] {
        let text = tree(before);
        // A chain starts where its first operand does.
        let parent = id(&text, parent) - usize::from(before.contains("&&"));
        let to = json!({ "parent": parent, "pin": at, "index": index });
        assert_eq!(edit(&text, json!({ "do": "insert", "text": new, "to": to })), tree(after));
    }
}

#[test]
fn deletes_a_node_and_keeps_the_comments_around_it() {
    for (before, after) in [
        ("Sequence {\n    A\n    X { B }\n}", "Sequence {\n    A\n}"),
        ("Sequence {\n    // above\n    X // beside\n}", "Sequence {\n    // above\n    // beside\n}"),
        ("Sequence { A, X }", "Sequence { A }"),
        ("Sequence { X; A }", "Sequence { A }"),
        ("Sequence { A X {} (a) && B }", "Sequence { A; (a) && B }"),
        ("if (X) { A }", "if (___) { A }"),
        ("if A { B } else { X }", "if A { B }"),
        ("A && X && B", "A && B"),
        ("X || A", "A"),
        ("X", "___"),
    ] {
        let text = tree(before);
        assert_eq!(edit(&text, json!({ "do": "delete", "nodes": [id(&text, "X")] })), tree(after));
    }
}

#[test]
fn a_moved_node_takes_its_comments_and_nothing_else_changes() {
    let text = tree("Sequence {\n    A   (n<-1)\n    // why\n    B // how\n    Race {\n        C\n    }\n}");
    let moved =
        try_edit(&text, json!({ "do": "move", "nodes": [id(&text, "B")], "to": pin(&text, "Race", 0, 1) }))
            .unwrap();
    let expected =
        tree("Sequence {\n    A   (n<-1)\n    Race {\n        C\n        // why\n        B // how\n    }\n}");
    assert_eq!(moved.document.text, expected);
    assert_eq!(moved.selection, [id(&expected, "B")]);
}

#[test]
fn a_string_that_spans_lines_keeps_its_value() {
    let text = tree("Sequence {\n    Say (s <- \"a\n  b\")\n    Race {\n    }\n}");
    let moved =
        edit(&text, json!({ "do": "move", "nodes": [id(&text, "Say")], "to": pin(&text, "Race", 0, 0) }));
    assert!(moved.contains(r#"Say (s <- "a\n  b")"#), "{moved}");
}

#[test]
fn an_unconnected_node_is_a_comment_that_can_be_edited_and_connected() {
    let text = tree("Sequence {\n    Race {\n        A\n    }\n}");
    let to = json!({ "tree": "main", "at": { "x": 5, "y": -7 } });
    let loose = edit(&text, json!({ "do": "move", "nodes": [id(&text, "Race")], "to": to }));
    let comment = "\n//~ unconnected(v1) in main at 5 -7\n//~ Race {\n//~     A\n//~ }\n";
    assert_eq!(loose, tree("Sequence {\n}") + comment);
    assert_eq!(bracetree_syntax::print::format(&loose).unwrap().split_once("\n\n").unwrap().1, &comment[1..]);
    let grown = edit(&loose, json!({ "do": "insert", "text": "B", "to": pin(&loose, "Race", 0, 1) }));
    assert!(grown.ends_with("//~     A\n//~     B\n//~ }\n"), "{grown}");
    let back =
        edit(&loose, json!({ "do": "move", "nodes": [id(&loose, "Race")], "to": pin(&loose, "Seq", 0, 0) }));
    assert_eq!(back, text);
}

#[test]
fn a_displaced_child_is_left_unconnected() {
    let text = tree("Inverter {\n    A\n}");
    let after = edit(&text, json!({ "do": "insert", "text": "B", "to": pin(&text, "Inv", 0, 0) }));
    assert_eq!(after, tree("Inverter {\n    B\n}") + "\n//~ unconnected(v1) in main at 0 0\n//~ A\n");
}

#[test]
fn wraps_a_node() {
    for (before, parent, after) in [
        ("Sequence {\n    X\n}", "Race {\n}", "Sequence {\n    Race {\n        X\n    }\n}"),
        ("X", "if (___) {\n}", "if (___) {\n    X\n}"),
        ("if (X) {}", "!___", "if (!X) {}"),
    ] {
        let text = tree(before);
        assert_eq!(edit(&text, json!({ "do": "wrap", "node": id(&text, "X"), "text": parent })), tree(after));
    }
}

#[test]
fn sets_properties() {
    let bind = |port, text| json!({ "set": "binding", "port": port, "arrow": "<-", "text": text });
    let set = |what, text| json!({ "set": what, "text": text });
    for (before, node, property, after) in [
        ("X", "X", bind("b", "1"), "X (b <- 1)"),
        ("X (b /* c */)", "X", bind("b", "1"), "X (b <- 1 /* c */)"),
        ("X (b <- 1)", "X", bind("c", "2"), "X (b <- 1, c <- 2)"),
        ("X (\n  b <- 1,\n)", "X", bind("c", "2"), "X (\n  b <- 1,\n  c <- 2,\n)"),
        ("X (b <- 1, c <- 2)", "X", bind("c", ""), "X (b <- 1)"),
        ("X (b <- 1) { A }", "X", bind("b", ""), "X { A }"),
        ("X { A }", "X", set("name", "Race"), "Race { A }"),
        ("X", "X", set("label", "\"go\""), r#"#[name = "\"go\""] X"#),
        ("#[name = \"a\"] X", "#", set("label", ""), "X"),
        ("!X", "X", set("label", "a"), "!(#[name = \"a\"] X)"),
        ("!x", "x", set("formula", "y < 2"), "!(y < 2)"),
        ("for x in y {}", "for", set("formula", "i in [1]"), "for i in [1] {}"),
        ("match x { _ => A }", "match", set("arm", "1"), "match x { 1 => {}, _ => A }"),
    ] {
        let text = tree(before);
        assert_eq!(
            edit(&text, json!({ "do": "set", "node": id(&text, node), "property": property })),
            tree(after)
        );
    }
}

#[test]
fn a_cut_takes_the_comments_that_a_paste_brings_back() {
    let text = tree("Sequence {\n    A\n    // why\n    Race { B } // how\n}");
    let copied = copy(&Document::new(text.clone()), &[id(&text, "Race")]);
    let cut = edit(&text, json!({ "do": "cut", "nodes": [id(&text, "Race")] }));
    assert_eq!(cut, tree("Sequence {\n    A\n}"));
    assert_eq!(edit(&cut, json!({ "do": "paste", "text": copied, "to": pin(&cut, "Seq", 0, 1) })), text);
}

#[test]
fn a_pasted_parent_takes_the_place_of_a_new_trees_root() {
    let text = tree("Sequence {\n}");
    let pasted = |new| edit(&text, json!({ "do": "paste", "text": new, "to": pin(&text, "Seq", 0, 0) }));
    assert_eq!(pasted("Sequence { A }"), tree("Sequence { A }"));
    assert_eq!(pasted("A"), tree("Sequence {\n    A\n}"));
}

#[test]
fn a_weight_or_score_stands_where_a_parent_reads_it() {
    let text = |random, utility, rest| {
        tree(&format!("Race {{ RandomFallback {{ {random} }} Utility {{ {utility} }}{rest} }}"))
    };
    let before = text("#[weight = 2] A B", "#[score = x] C", "");
    let moved = |node, to| edit(&before, json!({ "do": "move", "nodes": [id(&before, node)], "to": to }));
    assert_eq!(moved("#[w", pin(&before, "Race", 0, 2)), text("B", "#[score = x] C", " A"));
    assert_eq!(moved("#[w", pin(&before, "Util", 0, 1)), text("B", "#[score = x] C #[score = 2] A", ""));
    assert_eq!(
        moved("B", pin(&before, "Util", 0, 1)),
        text("#[weight = 2] A", "#[score = x] C #[score = 1] B", "")
    );
    let wrapped = edit(&before, json!({ "do": "wrap", "node": id(&before, "#[w"), "text": "!___" }));
    assert_eq!(wrapped, text("#[weight = 2] !A B", "#[score = x] C", ""));
}

#[test]
fn another_type_keeps_only_what_it_reads() {
    for (before, name, after) in [
        ("Timeout (time <- 2s) { A }", "Inverter", "Inverter { A }"),
        ("Timeout (time <- 2s) { A }", "Cooldown", "Cooldown (time <- 2s) { A }"),
        ("Timeout (msec <- 20) { A }", "Retry", "Retry (n <- 3) { A }"),
        ("Utility { #[score = 2] A }", "RandomSequence", "RandomSequence { #[weight = 2] A }"),
        ("Utility { #[score = 2] A }", "Sequence", "Sequence { A }"),
    ] {
        let property = json!({ "set": "name", "text": name });
        assert_eq!(edit(&tree(before), json!({ "do": "set", "node": 1, "property": property })), tree(after));
    }
}

#[test]
fn edits_the_arms_of_a_select() {
    let guard = |index: Option<usize>, text| json!({ "set": "guard", "index": index, "text": text });
    let earlier = json!({ "set": "earlier", "index": 1 });
    for (before, property, after) in [
        ("if A => B, _ => C", guard(None, "while"), Ok("if A => B, while ___ => {}, _ => C")),
        ("if A => B", guard(None, "_"), Ok("if A => B, _ => {}")),
        ("if A => B", guard(Some(0), "while"), Ok("while A => B")),
        ("if ___ => B", guard(Some(0), "_"), Ok("_ => B")),
        ("_ => B", guard(Some(0), "if"), Ok("if ___ => B")),
        ("if ___ => {}, _ => C", guard(Some(0), ""), Ok("_ => C")),
        ("if A => {} while B => C", earlier.clone(), Ok("while B => C, if A => {},")),
        (
            "\n  // a\n  if A => B,\n  if C => D // c\n",
            earlier,
            Ok("\n  if C => D, // c\n  // a\n  if A => B,\n"),
        ),
        ("if A => B", guard(Some(0), "_"), Err("move or delete the guard of this arm first")),
        ("if A => {}, _ => C", guard(Some(0), ""), Err("move or delete the nodes of this arm first")),
        ("_ => {}", guard(Some(0), ""), Err("a `select` needs at least one arm")),
    ] {
        let select = |arms| tree(&format!("select {{ {arms} }}"));
        let done = try_edit(&select(before), json!({ "do": "set", "node": 1, "property": property }));
        assert_eq!(done.map(|done| done.document.text), after.map(select).map_err(String::from));
    }
}

#[test]
fn adds_declarations_trees_and_parameters() {
    let port = json!({ "direction": "in", "name": "to", "type": "i32", "default": "1", "optional": false });
    let declaration = json!({ "name": "Walk", "doc": "Goes.", "ports": [port], "returns": "bool" });
    let text = edit("// The guard.\ntree main = A\n", json!({ "do": "declare", "declaration": declaration }));
    let text = edit(&text, json!({ "do": "addTree", "name": "match" }));
    let text = edit(&text, json!({ "do": "setParameter", "tree": 0, "port": port }));
    let expected = "/// Goes.\nnode Walk { in to: i32 = 1 } -> bool\n\n// The guard.\ntree main(in to: i32 = 1) = A\n\ntree r#match = Sequence {\n}\n";
    assert_eq!(text, expected);
}

#[test]
fn declares_types_queries_constants_and_results() {
    let member = |kind, name, data, ty| json!({ "kind": kind, "name": name, "data": data, "type": ty });
    let of_type = |name, is_enum, traits, members: &[Value]| json!({ "kind": "type", "name": name, "isEnum": is_enum, "isOpen": is_enum, "traits": traits, "members": members });
    let spot = [
        member("field", "x", "", "f32"),
        member("const", "HOME", "", "Spot"),
        member("fn", "far", "self", "bool"),
    ];
    let job = [("Idle", ""), ("Haul", "ids::Id"), ("Build", "at: Spot")]
        .map(|(name, data)| member("variant", name, data, ""));
    let sight = json!({ "kind": "constant", "name": "SIGHT", "type": "f32", "value": "12.0" });
    let declare = |declaration: &Value| json!({ "do": "declare", "declaration": declaration });
    let text = [
        of_type("Spot", false, "Add", &spot),
        sight.clone(),
        json!({ "kind": "query", "name": "hp", "parameters": "of: u8", "returns": "i32", "sleeps": false, "doc": "Health." }),
        json!({ "name": "Plan", "state": "u8", "windsDown": true, "error": "Fault" }),
        of_type("Job", true, "", &job),
        of_type("Id", false, "PartialEq", &[]),
    ]
    .iter()
    .fold(tree("Plan"), |text, declaration| edit(&text, declare(declaration)));
    let text = edit(&text, json!({ "do": "setConstant", "name": "SIGHT", "text": "9.5" }));
    let expected = "use struct Spot: Add {
    x: f32,
    const HOME: Spot;
    fn far(self) -> bool;
}
use enum Job {
    Idle,
    Haul(ids::Id),
    Build { at: Spot },
    ..
}
use struct Id: PartialEq;

const SIGHT: f32 = 9.5;

/// Health.
fn hp(of: u8) -> i32;

node Plan { state: u8, winds_down } -> Result<Status, Fault>

tree main = Plan
";
    assert_eq!(text, expected);
    let two = json!({ "kind": "constant", "name": "A", "type": "u8; const B: u8", "value": "" });
    for (declaration, reason) in [(sight, "already a constant"), (two, "more than one")] {
        assert!(try_edit(&text, declare(&declaration)).err().unwrap().contains(reason));
    }
}

#[test]
fn the_word_children_outlasts_changes_to_the_parameters() {
    let port = json!({ "direction": "in", "name": "x", "type": "", "default": "", "optional": false });
    for (before, change, after) in [
        ("(children)", json!({ "do": "setParameter", "tree": 0, "port": port }), "(in x, children)"),
        ("(children, in x)", json!({ "do": "setParameter", "tree": 0, "index": 0 }), "(children)"),
        ("", json!({ "do": "setChildren", "tree": 0, "takes": true }), "(children)"),
        ("(in x, children)", json!({ "do": "setChildren", "tree": 0, "takes": false }), "(in x)"),
    ] {
        assert_eq!(edit(&format!("tree t{before} = A"), change), format!("tree t{after} = A"));
    }
}

#[test]
fn a_let_goes_where_a_condition_does_and_nowhere_else() {
    const LET: &str = "let Job::Build { at, .. } = job";
    for (before, after) in [
        ("if (X) { A }", Some("if LET { A }")),
        ("while(X) { A }", Some("while LET { A }")),
        ("select { if (A && (X)) => B }", Some("select { if A && LET => B }")),
        ("if A || X { B }", None),
        ("if !X { B }", None),
        ("Sequence { A && X }", None),
    ] {
        let (text, after) = (tree(before), after.map(|after| tree(&after.replace("LET", LET))));
        let typed =
            json!({ "do": "set", "node": id(&text, "X"), "property": { "set": "formula", "text": LET } });
        let done = try_edit(&text, typed).map(|done| done.document.text);
        assert_eq!(done, after.ok_or(conditions::ONLY_AS_CONDITION.to_owned()));
    }

    let text = tree(&format!("Race {{ if {LET} {{ A }} while (___) {{ B }} }}"));
    let (binding, copied) = (id(&text, "let"), copy(&Document::new(text.clone()), &[id(&text, "let")]));
    let moved = |to| {
        try_edit(&text, json!({ "do": "move", "nodes": [binding], "to": to })).map(|done| done.document.text)
    };
    assert_eq!(
        moved(pin(&text, "while", 0, 0)).unwrap(),
        tree(&format!("Race {{ if ___ {{ A }} while {LET} {{ B }} }}"))
    );
    let pasted = edit(&text, json!({ "do": "paste", "text": copied, "to": pin(&text, "while", 0, 0) }));
    assert_eq!(pasted, text.replace("(___)", LET));
    for to in [pin(&text, "Race", 0, 0), json!({ "tree": "main", "at": { "x": 0, "y": 0 } })] {
        assert!(moved(to).unwrap_err().starts_with(conditions::ONLY_AS_CONDITION));
    }
}

#[test]
fn refuses_with_a_reason() {
    let text = tree("Sequence { Race { AlwaysSuccess } }");
    let leaf = id(&text, "Always");
    let bind = |text| json!({ "do": "set", "node": leaf, "property": { "set": "binding", "port": "p", "arrow": "<-", "text": text } });
    for (edit, reason) in [
        (json!({ "do": "move", "nodes": [1], "to": pin(&text, "Race", 0, 0) }), "beneath itself"),
        (json!({ "do": "insert", "text": "A", "to": pin(&text, "Always", 0, 0) }), "takes no children"),
        (
            json!({ "do": "insert", "text": "A", "to": { "parent": 99, "pin": 0, "index": 0 } }),
            "no longer there",
        ),
        (
            json!({ "do": "insert", "text": "A } tree t = B {", "to": pin(&text, "Race", 0, 0) }),
            "not a list of nodes",
        ),
        (json!({ "do": "addTree", "name": "main" }), "already a tree"),
        (json!({ "do": "addTree", "name": "Selector" }), "already a built-in node"),
        (json!({ "do": "declare", "declaration": { "name": "Sequence" } }), "already a built-in node"),
        (json!({ "do": "declare", "declaration": { "name": "two words" } }), "not a name"),
        (bind("1) B (q <- 2"), "expected"),
        (bind("1 // why"), "comments"),
    ] {
        let refusal = try_edit(&text, edit).err().unwrap();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert!(
        try_edit("tree main = Sequence {", json!({ "do": "delete", "nodes": [1] }))
            .err()
            .unwrap()
            .contains("syntax")
    );
}

const TANGLED: &str = r#"// c0
tree main = ReactiveFallback {
    // c1
    if (L1 && !L2) { L3; L4 } else if L5 { L6 } // c2
    Sequence { L7, Inverter { L8 (p <- "é😀") } }
    /* c3 */ while (L9 || (L10 && L11)) {
        #[name = "x"] L12 # c4

        match v { 1 => L13, 2 => { L14 } _ => Race { L15 } }
    }
    for i in list { L16 }
    select { while L18 => L19, if (Race { L20 }) => { L21 } _ => L22 }
    select { if let Some(L23) = x && L24 => L25, _ => match y { J::K { L26, .. } | J::M(1..=2, L27) => L28 } }
}
tree other = L17 // c5
"#;

/// Its comments and leaves, wherever they are.
fn contents(text: &str) -> Vec<String> {
    let masked = Document::new(text.to_owned()).masked;
    let texts = lex(&masked).map(|token| (is_comment(&token), masked[token.span.range()].to_owned()));
    let mut kept: Vec<_> =
        texts.filter(|(comment, text)| *comment || text.starts_with('L')).map(|(_, text)| text).collect();
    kept.sort();
    kept
}

#[test]
fn no_series_of_moves_loses_a_node_or_a_comment() {
    const EXPECTED_REFUSALS: [&str; 7] = [
        "a `let`",
        "beneath itself",
        "no children",
        "only one node",
        "no node to move",
        "no longer there",
        "no room",
    ];
    let mut made = 0;
    for seed in 0..60 {
        let (mut random, mut text) = (fastrand::Rng::with_seed(seed), TANGLED.to_owned());
        for _ in 0..25 {
            let count = Shape::of(&Document::new(text.clone())).entries.len();
            let nodes: Vec<_> = (0..random.usize(1..3)).map(|_| random.usize(..count)).collect();
            let place = json!({ "parent": random.usize(..count), "pin": random.usize(..5).saturating_sub(2), "index": random.usize(..3) });
            let parent = random.choice(["Race {\n}", "!___", "if (___) {\n}"]);
            let edit = match random.u8(..10) {
                0 => {
                    json!({ "do": "move", "nodes": nodes, "to": { "tree": "main", "at": { "x": 0, "y": 0 } } })
                }
                1 => json!({ "do": "wrap", "node": nodes[0], "text": parent }),
                _ => json!({ "do": "move", "nodes": nodes, "to": place }),
            };
            match try_edit(&text, edit.clone()).map(|edited| edited.document.text) {
                Ok(after) => {
                    assert_eq!(contents(&after), contents(TANGLED), "{edit} of\n{text}\ngave\n{after}");
                    assert!(!after.contains("marker"), "{edit} of\n{text}\ngave\n{after}");
                    (text, made) = (after, made + 1);
                }
                Err(why) => assert!(
                    EXPECTED_REFUSALS.iter().any(|known| why.contains(known)),
                    "{why}: {edit} of\n{text}"
                ),
            }
        }
    }
    assert!(made > 400, "only {made} edits were made");
}
