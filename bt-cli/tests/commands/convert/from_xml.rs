//! What each part of BehaviorTree.CPP's XML becomes.

use super::*;

fn read(text: &str) -> Converted {
    import(text, Format::Xml)
}

fn old(trees: &str) -> Converted {
    read(&format!("<root main_tree_to_execute=\"main\">\n{trees}</root>"))
}

#[test]
fn both_forms_of_a_node_keep_their_names_and_comments() {
    let nodes = r#"<!-- first --><Control ID="Sequence" name="all"><Action ID="Go" _description="why"/>
        <Condition ID="Ready"/><Go name="again"/><!-- last --></Control>"#;
    let converted = read(&format!("<!-- top -->{}<!-- end -->", xml(nodes)));
    let expected = "// top node Go node Ready -> bool // first tree main = #[name = \"all\"] Sequence \
                    { // why Go Ready #[name = \"again\"] Go // last } // end";
    assert_eq!(flat(converted.is_exact().text()), expected);
}

#[test]
fn a_model_gives_directions_types_defaults_and_docs() {
    let model = r#"<TreeNodesModel><Action ID="Go"><input_port name="to" type="geo::Pose">Where</input_port>
        <input_port name="speed" type="float" default="0.1"/><input_port name="wait" type="std::chrono::milliseconds"/>
        <output_port name="code" type="uint16_t"/><inout_port name="fuel" type="double"/>
        <output_port name="path" type="std::vector&lt;int&gt;" default="{route}"/></Action></TreeNodesModel>"#;
    read(&xml_with(r#"<Go to="{goal}" wait="20" code="{=}" fuel="{tank}" speed=""/>"#, model))
        .is_exact()
        .has("/// Where in to?: geo::Pose, in speed: f32 = 0.1, in wait?: Duration, out code: u16, inout fuel?: f64")
        .has("tree main(in goal: geo::Pose, inout tank: f64) = ")
        .has("Go (to <- goal, wait <- 20ms, code -> code, fuel <-> tank, path -> route)");
    read(&xml_with(r#"<Go to="1;2"/>"#, model))
        .says(2, "`1;2` becomes the constant `POSE`")
        .has("/// Stands for \"1;2\". const POSE: geo::Pose;");
    read(&xml_with(r#"<Go sped="1"/>"#, model)).says(2, "has no port `sped`").has("(sped <- 1");
    read(&xml_with(r#"<Go speed="fast"/>"#, model)).is_refused(2, "`fast` is not a valid `f32`");
}

#[test]
fn without_a_model_directions_and_types_are_inferred_and_that_is_said() {
    let nodes = r#"<Sequence><Plan to="{goal}" path="{route}" log_out="{log}" id="007"/>
        <Follow path="{route}" speed="1" on="true"/><Follow path="{route}" speed="0.5"/></Sequence>"#;
    read(&xml(nodes))
        .says(2, "inferred for `Plan`, `Follow`")
        .has("node Plan { in to?, out path, out log_out, in id: String }")
        .has("node Follow { in path?, in speed: f64, in on?: bool }")
        .has("tree main(in goal) =");
}

#[test]
fn a_port_that_takes_two_types_is_left_without_one() {
    let nodes = r#"<Sequence><Script code="n := 1; s := 'a'"/><Say text="{s}"/>
        <Say text="{n}"/></Sequence>"#;
    read(&xml(nodes)).says(3, "takes `String`, but `n` is `i32`").has("node Say { in text? }");
}

#[test]
fn scripts_become_assignments_and_conditions() {
    for (code, expected) in [
        ("a := 1; a += 2; a *= a - 1", "a = 1 a += 2 a = a * (a - 1)"),
        ("a := 1 / 2", "a = 1.0 / 2.0"),
        ("a := 0x10; b := -a", "a = 16 b = -a"),
        ("a := 'x y'; b := a == 'z'", "a = \"x y\" b = a == \"z\""),
        ("a := 2; b := a > 1 ? 'x' : 'y'", "if (a > 1) { b = \"x\" } else { b = \"y\" }"),
        ("a := 1; b := 0 < a <= 2", "b = 0 < a && a <= 2"),
        ("a := 1; b := !a", "b = !(a != 0)"),
        ("a := true; a = 0", "a = 1 a = 0"),
        ("a := 1; a = a > 0", "if (a > 0) { a = 1 } else { a = 0 }"),
        ("match := 1", "r#match = 1"),
    ] {
        read(&xml(&format!("<Script code=\"{code}\"/>"))).is_exact().has(expected);
    }
    read(&xml(r#"<ScriptCondition code="a || b && c"/>"#)).says(2, "is read as `a || (b && c)`");
    read(&xml(r#"<ScriptCondition code="mode == FAST"/>"#)).says(2, "`FAST` is taken as a variable");
    read(&xml(r#"<Script code="b := 1; a := 'x' .. b"/>"#))
        .says(2, "a number in a string has no twin")
        .has("UntranslatedScript (code <- \"b := 1; a := 'x' .. b\")");
}

#[test]
fn subtrees_take_what_is_remapped_and_keep_the_rest() {
    let tree = r#"<BehaviorTree ID="Sub"><Script code="total := step + 1; _own := 1; @seen := true"/></BehaviorTree>"#;
    read(&xml_with(r#"<SubTree ID="Sub" step="2" total="{sum}"/>"#, tree))
        .is_exact()
        .has("Sub (step <- 2, total -> sum, global_seen -> seen)")
        .has("tree Sub(in step: i64, out total: i64, out global_seen: bool)");
    read(&xml_with(r#"<SubTree ID="Sub" _autoremap="true"/>"#, tree))
        .is_exact()
        .has("tree main(in step: i64) = Sub (step, total, global_seen -> seen)");
    read(&xml_with(r#"<SubTree ID="Sub"/>"#, tree)).says(3, "`Sub` reads `step`, which nothing sets");
    read(&xml(r#"<SubTree ID="Elsewhere"/>"#)).says(2, "no file here defines").has("node Elsewhere");
}

#[test]
fn format_3_names_a_subtrees_variables_without_braces() {
    let sub = r#"<BehaviorTree ID="Sub"><SetBlackboard output_key="y" value="{x}"/></BehaviorTree>"#;
    let main = |call: &str| old(&format!("<BehaviorTree ID=\"main\">{call}</BehaviorTree>{sub}"));
    main(r#"<SubTree ID="Sub" x="a"/>"#).is_exact().has("Sub (x <- a)");
    main(r#"<SubTreePlus ID="Sub" x="a"/>"#).is_exact().has("Sub (x <- \"a\")");
    main(r#"<SubTree ID="Sub" __shared_blackboard="true"/>"#).is_exact().has("Sub (x, y)");
    main(r#"<Parallel success_threshold="1" failure_threshold="2"><A/><A/></Parallel>"#)
        .has("Parallel (success_count <- 1, failure_count <- 2)");
    main("<SequenceStar><A/></SequenceStar>").says(2, "becomes `SequenceWithMemory`");
    main(r#"<Repeat num_cycles="2"><A/></Repeat>"#).says(2, "starts in the next tick");
    main(r#"<Sleep seconds="2"/>"#).has("node Sleep { in seconds: i32 }");
}

#[test]
fn skipping_is_exact() {
    read(&xml(r#"<A _skipIf="x"/>"#)).is_exact().has("Skip (when <- x) { A }");
    read(&xml(r#"<A _while="x"/>"#)).is_exact().has("select { while x => A, _ => Skip }");
    read(&xml(r#"<Parallel><Repeat num_cycles="2"><A _while="x"/></Repeat></Parallel>"#))
        .says(2, "forgets its count");
}

#[test]
fn a_repeated_warning_is_given_once() {
    let repeated = read(&xml("<Sequence><A _x=\"1\"/>\n<A _x=\"1\"/>\n<A _x=\"2\"/></Sequence>"));
    assert_eq!(repeated.diagnostics.len(), 1);
    assert!(repeated.render(false).contains("also at lines 3, 4 of input"));
}

#[test]
fn nav2_s_nodes_are_built_in_unless_they_have_other_ports() {
    let model = r#"<TreeNodesModel><Decorator ID="RateController"><input_port name="hz"/></Decorator></TreeNodesModel>"#;
    let converted = read(&xml_with(r#"<RateController hz="2"><A/></RateController>"#, model));
    assert_eq!(flat(converted.is_exact().text()), "node A tree main = RateController (hz <- 2.0) { A }");
    read(&xml(r#"<RoundRobin seed="1"><A/></RoundRobin>"#)).has("node RoundRobin {");
    old(r#"<BehaviorTree ID="main"><RoundRobin><A/></RoundRobin></BehaviorTree>"#)
        .has("(wrap_around <- true)");
}

#[test]
fn what_only_looks_like_a_variable_or_an_output_is_not() {
    read(&xml(r#"<Post body='{"gain": 2}'/>"#)).has(r#"Post (body <- "{\"gain\": 2}")"#);
    read(&xml(r#"<Sequence><Face at="{target}"/><Walk to="{target}"/></Sequence>"#))
        .has("node Face { in at? }")
        .has("main(in target)");
    let sub = r#"<BehaviorTree ID="Sub"><Script code="x := 1"/></BehaviorTree>"#;
    read(&xml_with(r#"<SubTree ID="Sub" __autoremap="true"/>"#, sub))
        .says(2, "no attribute `__autoremap`")
        .has("tree main = Sub tree Sub =");
    read(&xml(r#"<Script code="mode := Fast; same := mode == Slow"/>"#))
        .says(2, "scripting enum `Mode`")
        .has("enum Mode { Fast, Slow }");
}

#[test]
fn a_deep_chain_of_autoremaps_passes_up_only_what_is_needed() {
    let tree = |level: usize| {
        let own: String = (0..20).map(|n| format!("v{level}_{n} := 1;")).collect();
        let call = format!(r#"<SubTree ID="T{}" _autoremap="true"/>"#, level + 1);
        let rest = if level < 50 { call } else { r#"<ScriptCondition code="v49_0 == wanted"/>"#.to_owned() };
        format!(
            r#"<BehaviorTree ID="T{level}"><Sequence><Script code="{own}"/>{rest}</Sequence></BehaviorTree>"#
        )
    };
    read(&xml_with(r#"<SubTree ID="T1" _autoremap="true"/>"#, &(1..=50).map(tree).collect::<String>()))
        .says(1, "passed up only as far as the trees need it")
        .has("tree main(in wanted: i32) = T1 (wanted)")
        .has("T50 (v49_0, wanted)");
}

#[test]
fn a_switch_is_a_match_that_allows_for_an_unset_variable() {
    let switch = r#"<Switch2 variable="{v}" case_1="1" case_2="2"><A/><B/><C/></Switch2>"#;
    read(&xml(switch)).is_exact().has("match v { Some(1) => A, Some(2) => B, _ => C }");
    read(&xml(&format!(r#"<Sequence><SetBlackboard output_key="v" value="2"/>{switch}</Sequence>"#)))
        .is_exact()
        .has("match v { 1 => A, 2 => B, _ => C }");
}

#[test]
fn what_is_left_out_is_named() {
    read(&xml(r#"<A _skipif="x"/>"#)).says(2, "has no attribute `_skipif`");
    read(&xml(r#"<Inverter n="1"><A/></Inverter>"#)).says(2, "has no attribute `n`");
    read(&xml("<Sequence>stray<A/></Sequence>")).says(2, "the text `stray`");
    read(&xml_with("<A/>", "<Layout/>")).says(3, "`<Layout>` has no meaning here");
    read(&xml(r#"<ConsumeQueue queue="{q}"><A/></ConsumeQueue>"#)).says(2, "`ConsumeQueue` has no twin");
    read(&xml("")).says(1, "is empty");
}

#[test]
fn names_become_identifiers_that_do_not_collide() {
    let nodes =
        r#"<Sequence><Action ID="go-home"/><GoHome/><main/><歩く/><Wait tree="{Sequence}"/></Sequence>"#;
    read(&xml(nodes))
        .says(2, "`go-home` collides with another name, so it becomes `go_home_2`")
        .has("Sequence { go_home_2 GoHome main_2 歩く Wait (r#tree <- Sequence_2) }");
}

#[test]
fn markup_that_only_behaviortree_cpp_accepts_is_read() {
    let strict = read(&xml(
        r#"<!-- a - - b --><ScriptCondition code="a &amp;&amp; 1 &lt; n &#38;&#x26; s == '&amp;x;'"/>"#,
    ));
    let raw = read(&xml(r#"<!-- a -- b --><ScriptCondition code = "a && 1 < n && s == '&x;'" />"#));
    assert_eq!(raw.is_exact().text().replace("--", "- -"), strict.text());
}

#[test]
fn a_users_text_stays_text() {
    let hostile = r#"&quot;]; x&#10;tree evil = A */ \"#;
    let nodes = format!(
        "<!-- */\rtree evil = A --><Action ID=\"a {hostile}\" name=\"{hostile}\" text=\"{hostile}\"/>"
    );
    let model = checked(read(&xml(&nodes)).text(), false).model;
    let (tree, text) = (&model.trees[0], "\"]; x\ntree evil = A */ \\");
    assert_eq!((model.trees.len(), tree.nodes[0].label.as_deref()), (1, Some(text)));
    assert_eq!(model.bindings_text(tree, &tree.nodes[0]), [format!("text <- {text:?}")]);
}

#[test]
fn names_collide_if_anything_that_the_macro_makes_of_them_would() {
    let convert =
        |nodes, rest| import(&xml_with(&format!("<Sequence>{nodes}</Sequence>"), rest), Format::Xml);
    convert("<Walk/><HaltWalk/>", "").has("Sequence { Walk HaltWalk_2 }").says(2, "`HaltWalk` collides");
    convert("<HaltWalk/><Walk/>", "").has("Sequence { HaltWalk Walk_2 }");
    convert(r#"<Condition ID="Walk"/><HaltWalk/>"#, "").has("Sequence { Walk HaltWalk }").is_exact();
    convert(r#"<Go_1 to="a"/><Go1 to="b"/>"#, "").has("Go1_2 (to");
    convert(r#"<Go to="a"/>"#, r#"<BehaviorTree ID="GoPorts"><A/></BehaviorTree>"#).has("pub tree GoPorts_2");
    let trees =
        r#"<BehaviorTree ID="Dock"><A/></BehaviorTree><BehaviorTree ID="DockState"><A/></BehaviorTree>"#;
    convert("<A/>", trees).has("pub tree Dock = A pub tree DockState_2 = A");
}

#[test]
fn a_node_that_is_not_reset_there_brings_a_warning() {
    read(&xml("<IfThenElse><RateController><A/></RateController><B/></IfThenElse>"))
        .says(2, "keeps to its rate");
    read(&xml(r#"<Parallel><RateController><A _skipIf="x"/></RateController></Parallel>"#))
        .says(2, "after a skip");
    read(&xml(r#"<Parallel failure_count="0"><A _skipIf="x"/></Parallel>"#)).says(2, "a skipped child");
}

#[test]
fn a_subtree_may_share_more_variables_than_a_call_can_pass() {
    let with = |operator: &str| {
        let scripts: String = (0..1025).map(|n| format!(r#"<Script code="v{n} {operator} 1"/>"#)).collect();
        let subtree = format!(r#"<BehaviorTree ID="Sub"><Sequence>{scripts}</Sequence></BehaviorTree>"#);
        read(&xml_with(r#"<SubTree ID="Sub" _autoremap="true"/>"#, &subtree))
    };
    with(":=").has("tree main = Sub tree Sub =");
    with("+=").is_refused(2, "more variables than the limit of 1024");
}

#[test]
fn a_variable_gets_the_type_of_nav2_s_port() {
    let nodes = r#"<Control ID="PipelineSequence"><Script code="rate := 2; step := 0; step += 1"/>
        <RateController hz="{rate}"><PersistentSequence current_child_idx="{step}"><A/></PersistentSequence></RateController></Control>"#;
    read(&xml(nodes)).has("var rate: f64").has("var step: i32");
    read(&xml(
        r#"<Control ID="PipelineSequence"><Decorator ID="RateController"><A/></Decorator><B/></Control>"#,
    ))
    .is_exact();
}
