//! Reading and writing node-graph JSON.

use super::*;
use serde_json::{Value, json};

pub const SENTRY: &str = include_str!("../../../../fuzz/seeds/json/sentry.json");

/// A graph as nested nodes, without its ids and positions.
pub fn shape(graph: &str) -> Value {
    fn expand(nodes: &[Value], id: &Value) -> Value {
        let mut node = nodes.iter().find(|node| node["id"] == *id).unwrap().as_object().unwrap().clone();
        node.retain(|key, _| !matches!(key.as_str(), "id" | "parent" | "pos_x" | "pos_y"));
        for (key, value) in &mut node {
            match key.as_str() {
                "children" => *value = value.as_array().unwrap().iter().map(|id| expand(nodes, id)).collect(),
                "true_child" | "false_child" => *value = expand(nodes, value),
                _ => {}
            }
        }
        node.into()
    }
    let nodes: Vec<Value> = serde_json::from_str(graph).unwrap();
    expand(&nodes, &nodes.iter().find(|node| node["parent"] == -1).unwrap()["id"])
}

fn edited(from: &str, to: &str) -> Converted {
    assert!(SENTRY.contains(from));
    import(&SENTRY.replacen(from, to, 1), Format::Json)
}

#[test]
fn a_graph_converts_and_comes_back() {
    let converted = import(SENTRY, Format::Json);
    converted
        .says(4, "taken as yours, with their ports inferred: `Shout`, `IsNear`")
        .has("node Shout { in text: String, in loud: bool, in times: i32 }")
        .has("Fallback { if (IsNear (limit_distance <- 2.5)) { WaitTicks (n <- 2) } else { AlwaysFailure } Inverter {");
    assert_eq!(shape(export(converted.text(), Format::Json).is_exact().text()), shape(SENTRY));
}

#[test]
fn children_are_placed_top_to_bottom_in_order_of_execution() {
    let written = export("tree main = Sequence { A || B || C  !D  E }", Format::Json);
    let nodes: Vec<Value> = serde_json::from_str(written.text()).unwrap();
    let node = |id: &Value| nodes.iter().find(|node| node["id"] == *id).unwrap();
    for parent in &nodes {
        let children: Vec<_> = parent["children"].as_array().unwrap().iter().map(node).collect();
        assert!(children.is_sorted_by(|a, b| a["pos_y"].as_f64() < b["pos_y"].as_f64()));
        assert!(children.iter().all(|child| child["parent"] == parent["id"]));
        assert!(children.iter().all(|child| child["pos_x"].as_f64() > parent["pos_x"].as_f64()));
    }
}

#[test]
fn each_fault_of_a_graph_is_named() {
    edited("[9, 4, 20]", "[9, 4, 20, 77]").is_refused(2, "the child 77 of node 3 (`Selector`) is missing");
    edited("\"id\": 20, ", "").is_refused(8, "missing its `id`");
    edited("\"id\": 20", "\"id\": 11").is_refused(8, "two nodes have the id 11");
    edited("Inverter", "Invertor").is_refused(3, "unknown node `Invertor`");
    edited("\"type\": 1", "\"type\": 7").is_refused(3, "unknown type 7");
    edited("\"parent\": -1", "\"parent\": 4").is_refused(2, "no root");
    edited("\"parent\": 4", "\"parent\": -1")
        .is_refused(4, "two roots: node 3 (`Selector`), node 5 (`Shout`)");
    edited("[5]", "[3]").is_refused(3, "cycle: node 3 (`Selector`) → node 4 (`Inverter`) → node 3");
    edited("[9, 4, 20]", "[9, 4]").is_refused(8, "does not have it as a child");
    edited("[9, 4, 20]", "[9, 4, 20, 5]").is_refused(3, "node 5 (`Shout`) is a child twice");
    edited("\"times\": 2", "\"times\": 2, \"times\": 3").is_refused(4, "`times` is repeated");
    edited(", \"wait_time\": 2.0", "").is_refused(6, "missing its `wait_time`");
    edited("\"halt\"", "halt").is_refused(4, "not JSON");
    import("{}", Format::Json).is_refused(1, "expected an array");
    import(&"[".repeat(100_000), Format::Json).is_refused(1, "not JSON");
}

#[test]
fn numbers_in_quotes_or_with_a_fraction_and_padded_names_read_the_same() {
    let clean = import(SENTRY, Format::Json);
    for (from, to) in [("\"id\": 3", "\"id\": \"3\""), ("[5]", "[5.0]"), ("Selector", " Selector ")] {
        assert_eq!(edited(from, to).text(), clean.text());
    }
}

#[test]
fn a_long_chain_is_refused() {
    let link = |id: i64| json!({"id": id, "type": 0, "name": "Sequence", "parent": id - 1, "children": (id < 5000).then_some([id + 1])});
    import(&Value::from_iter((0..=5000).map(link)).to_string(), Format::Json).is_refused(1, "limit of 256");
}

#[test]
fn what_differs_is_said() {
    edited("2.0}", "1.5}").says(6, "1.5 becomes 2").has("WaitTicks (n <- 2)");
    edited("AlwaysFailLeaf", "AlwaysFailLeef").says(7, "unknown node `AlwaysFailLeef`");
    assert_eq!(import("null", Format::Json).says(1, "empty").text(), "");
    assert_eq!(export("node A", Format::Json).text(), "null\n");
    let text = "// note\ntree main = Race { #[name = \"a\"] Sub (n <- 1) }\ntree Sub(in n) = A (n)\npub tree Other = A";
    export(text, Format::Json)
        .says(1, "no comments")
        .says(2, "has no `Race`")
        .says(2, "no labels")
        .says(2, "`Sub` is copied in")
        .says(4, "`Other` is left out")
        .has("\"n\": 1");
    export("tree main(in x: i32) = A (n <- x)", Format::Json).is_refused(1, "`x`, which is not a literal");
    export("tree main = while (A) { B }", Format::Json).is_refused(1, "`while` has no twin");
    export("tree main = A (id <- 1)", Format::Json).is_refused(1, "a port named `id`");
}

#[test]
fn a_users_text_stays_text() {
    for text in ["</text><script>", "\"]; x", "\\\n\u{0}{x}"] {
        let graph = json!([{"id": 1, "type": 3, "name": "Say", "parent": -1, "children": [], "text": text}]);
        let back = export(import(&graph.to_string(), Format::Json).text(), Format::Json);
        assert_eq!(shape(back.text()), shape(&graph.to_string()));
    }
}

#[test]
fn a_game_s_node_stays_its_own_when_a_built_in_takes_its_name() {
    let graph = r#"[{"id": 1, "type": 1, "name": "Every", "parent": -1, "children": [2], "time": 3, "pos_x": 0, "pos_y": 0},
        {"id": 2, "type": 3, "name": "A", "parent": 1, "children": [], "pos_x": 0, "pos_y": 0}]"#;
    let source = bracetree_syntax::source::Source::new("input", graph);
    convert::import(source, Format::Json, &Model::default(), &mut Disk).has("node Every {");
    export("tree main = Finally { A B }", Format::Json).is_refused(1, "`Finally` has no twin");
}
