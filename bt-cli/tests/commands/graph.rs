use crate::sandbox::{GUARD, Sandbox, encodings};

/// For each box, its class and its lines.
fn boxes(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let describe = |group: roxmltree::Node| {
        let texts = group.children().filter(|child| child.has_tag_name("text"));
        let lines: Vec<_> = texts.filter_map(|text| text.text()).collect();
        Some(format!("{}: {}", group.attribute("class")?, lines.join(" | ")))
    };
    document.descendants().filter_map(describe).collect()
}

#[test]
fn svg_has_a_box_for_each_node_with_subtrees_expanded() {
    let expected = [
        "control: ReactiveFallback",
        "control: Sequence",
        "condition: hp < 20",
        "action: Flee",
        "control: Sequence",
        "condition: SeeEnemy | at -> enemy",
        "decorator: Timeout | time <- 1s",
        "subtree: Chase | to <- enemy",
        "action: Walk | to <- to | speed <- 2",
        "action: Patrol",
    ];
    assert_eq!(boxes(&Sandbox::new().bt("graph guard.btc").quiet()), expected);
}

#[test]
fn part_of_a_tree_can_be_drawn() {
    let drawn = |flags: &str| boxes(&Sandbox::new().bt(&format!("graph guard.btc {flags}")).quiet());
    assert_eq!(drawn("--collapse")[7..], ["subtree: Chase | to <- enemy | +1 hidden", "action: Patrol"]);
    assert_eq!(drawn("--depth 0"), ["control: ReactiveFallback | +9 hidden"]);
    assert_eq!(drawn("--tree Chase --horizontal"), ["action: Walk | to <- to | speed <- 2"]);
    Sandbox::new().bt("graph guard.btc --tree Chace").fails(1, "did you mean `Chase`?");
}

#[test]
fn branches_are_labelled_in_every_format() {
    let draw = |format: &str| {
        Sandbox::new()
            .pipe("tree main = if A { B } else { C D }", &format!("graph - --infer --format {format}"))
            .ok()
    };
    assert_eq!(boxes(&draw("svg"))[2..4], ["action: then | B", "control: else | Sequence"]);
    assert!(draw("dot").contains("n0 -> n3 [label=\" then\"];"));
    assert!(draw("mermaid").contains("n0 -->|\"else\"| n4\n"));
}

#[test]
fn the_output_s_name_chooses_the_format() {
    let sandbox = Sandbox::new();
    for (name, start) in [("a.svg", "<svg "), ("a.DOT", "digraph {"), ("a.mmd", "flowchart TD")] {
        assert_eq!(sandbox.bt(&format!("graph guard.btc -o {name}")).quiet(), "");
        assert!(sandbox.read(name).starts_with(start));
    }
    sandbox.bt("graph guard.btc -o a.png").fails(2, "does not write .png");
    sandbox.bt("graph guard.btc -o guard.btc").fails(2, "does not write .btc");
    sandbox.bt("graph guard.btc -o no/a.svg").fails(1, "cannot write `no/a.svg`");
}

#[test]
fn markup_in_names_and_strings_stays_text() {
    let tree = r#"tree main = Sequence {
        #[name = "</text><script>&lt;\u{1}"] A
        #[name = "\"]; x\\"] B (s <- "*a* `b`\n")
    }"#;
    let draw = |format: &str| Sandbox::new().pipe(tree, &format!("graph - --infer --format {format}")).ok();
    let expected = [r"action: A | “</text><script>&lt;\u{1}”", r#"action: B | “"]; x\” | s <- "*a* `b`\n""#];
    assert_eq!(boxes(&draw("svg"))[1..], expected);
    assert!(!draw("svg").contains("<script"));
    assert!(draw("dot").contains(r#"[label="A\n“</text><script>&amp;lt;\\u{1}”", shape"#));
    assert!(draw("dot").contains(r#"[label="B\n“\"]; x\\”\ns <- \"*a* `b`\\n\"", shape"#));
    assert!(
        draw("mermaid").contains(r#"n1("A<br/>“#60;#47;text#62;#60;script#62;#38;lt#59;#92;u#123;1#125;”")"#)
    );
    assert!(draw("mermaid").contains(r"B<br/>“#34;#93;#59; x#92;”<br/>s #60;- #34;#42;a#42; #96;b#96;"));
    let formula = Sandbox::new().pipe("tree main = #[name = \"$$\"] A", "graph - --infer --format mermaid");
    assert!(formula.ok().contains("#36;#8288;#36;"));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let expected = Sandbox::new().bt("graph guard.btc").quiet();
    for bytes in encodings(GUARD).into_iter().chain([GUARD.trim_end().into()]) {
        assert_eq!(Sandbox::new().with("wächter.btc", bytes).bt("graph wächter.btc").quiet(), expected);
    }
}

#[test]
fn nesting_at_the_limit_is_drawn_and_too_many_boxes_are_refused() {
    let deep = format!("tree main = {}AlwaysSuccess{}", "Sequence {".repeat(255), "}".repeat(255));
    assert_eq!(boxes(&Sandbox::new().pipe(&deep, "graph -").quiet()).len(), 256);
    let doubling: String = (0..16).map(|n| format!("tree t{n} = Race {{ t{0} t{0} }}\n", n + 1)).collect();
    let sandbox = Sandbox::new().with("a.btc", doubling + "tree t16 = AlwaysRunning tree main = t0");
    sandbox.bt("graph a.btc").fails(1, "limited to 100,000 nodes");
    assert_eq!(boxes(&sandbox.bt("graph a.btc --depth 2").ok()).len(), 4);
}

#[test]
fn a_run_is_drawn_as_its_last_tick() {
    let line = "graph guard.btc --script SeeEnemy=FS --script Patrol=R --script Walk=R --collapse";
    let expected = [
        "running: ReactiveFallback | 1",
        "failed: Sequence | 2",
        "failed: hp < 20 | 3",
        "unvisited: Flee",
        "running: Sequence | 4",
        "succeeded: SeeEnemy | at -> enemy | 5",
        "running: Timeout | time <- 1s | 6",
        "running: Chase | to <- enemy | +1 hidden | 7",
        "halted: Patrol",
    ];
    let sandbox = Sandbox::new();
    assert_eq!(boxes(&sandbox.bt(line).quiet()), expected);
    assert!(sandbox.bt(&format!("{line} --format dot")).quiet().contains(r#""hp < 20\n3: failed""#));
    assert!(sandbox.bt(&format!("{line} --format mermaid")).quiet().contains("Flee<br/>unvisited"));
    sandbox.bt("graph guard.btc --ticks 0").fails(2, "no tick to draw");
}
