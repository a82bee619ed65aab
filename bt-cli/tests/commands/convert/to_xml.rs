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

#[test]
fn values_are_written_so_that_behaviortree_cpp_reads_them_alike() {
    for (text, expected) in [
        ("tree main = go (on <- true) tree go(in on: bool) = if (on) { A }", r#"<SubTree ID="go" on="1"/>"#),
        (
            r#"tree main = go (id <- "007") tree go(in id: String) = A (id)"#,
            r#"<Script code="_id_1 := '007'"/><SubTree ID="go" id="{_id_1}"/>"#,
        ),
        (
            "node N { out n: i32 } tree main = N (n) && match n { 1 => A, 2 => B, _ => C }",
            r#"<ScriptCondition code="n == 1"/>"#,
        ),
        (
            r#"tree main(in v: String) = match v { "1.1" => A, "1.10" => B, _ => C }"#,
            r#"<ScriptCondition code="v == '1.10'"/>"#,
        ),
        (r#"tree main = A (body <- "{\"a\": 1}")"#, r#"<A body="{_body_1}"/>"#),
    ] {
        write(text).is_exact().has(expected);
    }
    write("node N { out n: i32 } tree main = N (n) && Sleep (msec <- n)")
        .says(1, "only as the node starts")
        .has(r#"<Script code="_msec_1 := n"/><Sleep msec="{_msec_1}"/>"#);
    write("tree main(inout n: i32) = Retry (n) { n -= 1 }").says(1, "again after a failure");
    write(r#"tree main(in s: String) = s == "it's""#).says(1, "no string with a `'`");
}

#[test]
fn names_that_behaviortree_cpp_refuses_are_changed() {
    write("tree main = root tree root = A")
        .says(1, "becomes `root_tree`")
        .has(r#"<SubTree ID="root_tree"/>"#);
    write("tree main = Script tree Script = A").has(r#"<BehaviorTree ID="Script_tree">"#);
    write(r#"tree main = Sequence { #[name = "x"] go #[name = "x"] go } tree go = A"#)
        .says(1, "no two calls with one label")
        .has(r#"<SubTree ID="go" name="x"/><SubTree ID="go" name="x_2"/>"#);
    write("tree main(in maß: i32, in tür: i32) = maß > 1 && A (x <- tür)")
        .says(1, "`maß` becomes `mau00DF`")
        .has(r#"<ScriptCondition code="mau00DF &gt; 1"/><A x="{tür}"/>"#);
    let sandbox = crate::sandbox::Sandbox::new()
        .with("red.btc", "tree go = AlwaysSuccess")
        .with("a.btc", "include \"red.btc\" as red; tree main = red::go");
    assert!(sandbox.bt("convert a.btc --to xml").ok().contains(r#"<SubTree ID="red_go"/>"#));
}

#[test]
fn the_main_tree_gets_its_id_back() {
    let imported = import(&xml("<A/>").replace("\"main\"", "\"Patrol\""), Format::Xml);
    let written = write(imported.text());
    written.is_exact().has(r#"main_tree_to_execute="Patrol"><BehaviorTree ID="Patrol">"#);
    assert_eq!(import(written.text(), Format::Xml).text(), imported.text());
}

#[test]
fn a_select_has_a_twin_if_its_guards_are_scripts_and_nothing_can_run_on_below_an_if() {
    let select = |arms| write(&format!("node G -> bool tree main(in n: i32) = select {{ {arms} }}"));
    select("while n > 1 => A, if n > 0 => B").is_exact().has(
        r#"<WhileDoElse><ScriptCondition code="n &gt; 1"/><A/><IfThenElse><ScriptCondition code="n &gt; 0"/><B/><AlwaysFailure/>"#,
    );
    select("if n > 0 => A, _ => B").is_refused(1, "`select` has no twin");
    select("while G => A, _ => B").is_refused(1, "`select` has no twin");
    write("tree main = Finally { A B }").is_refused(1, "`Finally` has no twin");
    write("tree main = Every (time <- 1s) { A }").is_refused(1, "`Every` has no twin");
    write("node A { winds_down } tree main = A").is_refused(1, "`winds_down` has no twin");
    write("node A { sleeps } tree main = A").is_refused(1, "`sleeps` has no twin");
}

#[test]
fn what_scripts_have_of_rust_s_values_is_written() {
    let write = |root| write(&format!("tree main(in n: i32, inout s: String) = {root}"));
    write("(n & 6 | 1) == 3").is_exact().has("((n &amp; 6) | 1) == 3");
    write("n as f64 / 2.0 > 1.0").is_exact().has("n / 2.0 &gt; 1.0");
    write(r#"s = s + "x""#).is_exact().has("s := (s .. 'x')");
    write("s = None").is_exact().has(r#"<UnsetBlackboard key="s"/>"#);
    write("for x in [1, 2] { A WaitTicks (n <- 1) }")
        .is_exact()
        .has(r#"<LoopInt queue="1;2" value="{x}"><A/></LoopInt>"#);
    write("Plan (error -> why) node Plan -> Result<bool, i32>").is_refused(1, "the `error` of a `Result`");
    write("n as u8 > 1").is_refused(1, "`n as u8` has no twin");
    write("twice { A } tree twice(children) = Repeat (n <- 2) { children }")
        .is_refused(1, "a subtree with children");
}

#[test]
fn a_skip_is_written_so_that_its_node_is_reset() {
    let write = |root| write(&format!("tree main(in off: bool) = {root}"));
    write("Skip (when <- off) { A }").is_exact().has(r#"<A _skipIf="off"/>"#);
    write("Parallel { Repeat (n <- 2) { Skip { A } } }")
        .is_exact()
        .has("<Parallel success_count=\"-1\" failure_count=\"1\"><Sequence><Repeat");
    write("NonblockingSequence { Skip }").says(1, "`NonblockingSequence` throws");
}
