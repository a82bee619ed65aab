//! Writing XML.

use super::*;

fn write(text: &str) -> Converted {
    let converted = export(text, Format::Xml);
    if let Some(xml) = &converted.text {
        roxmltree::Document::parse(xml).unwrap();
    }
    converted
}

#[test]
fn nodes_are_written_under_behaviortree_cpps_names() {
    for (root, expected) in [
        ("Retry (n <- 2) { A }", r#"<RetryUntilSuccessful num_attempts="2"><A/></RetryUntilSuccessful>"#),
        ("Wait (time <- 1.5s)", r#"<Sleep msec="1500"/>"#),
        ("RunOnce { A }", r#"<RunOnce then_skip="false">"#),
        ("if (A) { B }", "<IfThenElse><A/><B/><AlwaysSuccess/></IfThenElse>"),
        ("!A || Sequence {}", "<Fallback><Inverter><A/></Inverter><AlwaysSuccess/></Fallback>"),
        ("AlwaysRunning", "<KeepRunningUntilFailure><AlwaysSuccess/></KeepRunningUntilFailure>"),
        (
            "match n { 1 => A, 2 => B, _ => C }",
            r#"<Switch2 variable="{n}" case_1="1" case_2="2"><A/><B/><C/>"#,
        ),
        ("match n { 1 => A, _ => B }", r#"<WhileDoElse><ScriptCondition code="n == 1"/><A/><B/>"#),
        ("b = n < 0 || n > 1 && n != 2 * (n - 1)", "b := n &lt; 0 || (n &gt; 1 &amp;&amp; n != 2 * (n - 1))"),
        ("A (x <- n + 1)", r#"<ReactiveSequence><Script code="_x_1 := n + 1"/><A x="{_x_1}"/>"#),
        ("A (x <- \"{n}\")", r#"<Script code="_x_1 := '{n}'"/><A x="{_x_1}"/>"#),
        ("Sequence { A var k = 1 }", r#"<RunOnce then_skip="false"><Script code="k := 1"/></RunOnce>"#),
    ] {
        write(&format!("tree main(in n: i32) = {root}")).is_exact().has(expected);
    }
}

#[test]
fn declarations_and_comments_come_back() {
    let text = "// top

/// Goes.
node Go {
    /// Where.
    in to?: geo::Pose,
    in size: [f32; 2] = [0.1, 2.0],
    out log: Vec<String>,
}

tree main(in goal: geo::Pose) = Sequence {
    // first
    #[name = \"go\"] Go (to <- goal, size <- [0.5, 1.0], log -> log)
    Sub (n <- 2)
    // last
}

tree Sub(in n: u8) = n > 1
";
    let back = import(write(text).is_exact().text(), Format::Xml);
    assert_eq!(back.is_exact().text(), text.replace("/// Goes", "// Goes"));
}

#[test]
fn what_has_no_twin_is_refused_by_name() {
    for (root, name) in [
        ("Race { A }", "`Race`"),
        ("RandomSequence { A }", "`RandomSequence`"),
        ("Utility { #[score = 1] A }", "`Utility`"),
        ("Cooldown (time <- 1s) { A }", "`Cooldown`"),
        ("while (A) { B }", "`while`"),
        ("for x in [1, 2] { A }", "`for`"),
        ("n % 2 == 0", "`%`"),
        ("n / 2 == 0", "division of whole numbers"),
        ("A (x <- HOME)", "the Rust constant `HOME`"),
        ("Wait (time <- 10us)", "not whole milliseconds"),
        ("A (name <- 1)", "no port named `name`"),
        ("A (x <- \"\\0\")", "cannot hold the character"),
        ("Script", "has its own `Script`"),
    ] {
        write(&format!("const HOME: Spot;\ntree main(in n: i32) = {root}")).is_refused(2, name);
    }
}

#[test]
fn a_users_text_stays_text() {
    for text in ["</text><script>", "\"]; x", "a\n\t'b' &amp; --> ]]>"] {
        let program = format!("// --> <A/> ---\ntree main = #[name = {text:?}] Say (text <- {text:?})");
        let written = write(&program);
        let document = roxmltree::Document::parse(written.text()).unwrap();
        let nodes: Vec<_> =
            document.descendants().filter(|node| matches!(node.tag_name().name(), "Say" | "A")).collect();
        let found: Vec<_> =
            nodes.iter().map(|node| (node.attribute("name"), node.attribute("text"))).collect();
        assert_eq!(found, [(Some(text), Some(text))]);
        import(written.text(), Format::Xml).has(&flat(&format!("#[name = {text:?}] Say (text <- {text:?})")));
    }
}
