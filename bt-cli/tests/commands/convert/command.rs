//! The command: files, flags and encodings.

use super::json::SENTRY;
use super::{flat, xml, xml_with};
use crate::sandbox::{Sandbox, encodings};

const COURIER: &str = include_str!("../../../../fuzz/seeds/xml/four.xml");

#[test]
fn the_format_comes_from_the_flag_or_the_output_file() {
    let sandbox = Sandbox::new().with("a.xml", xml("<A/>"));
    assert_eq!(sandbox.bt("convert a.xml").quiet(), "node A\n\ntree main = A\n");
    assert_eq!(sandbox.bt("convert a.xml -o b.json").quiet(), "");
    assert!(sandbox.read("b.json").contains("\"name\": \"A\""));
    assert!(sandbox.pipe(&sandbox.read("b.json"), "convert - --to xml").ok().contains("<A/>"));
    sandbox.bt("convert a.xml --to yaml").fails(2, "yaml");
}

#[test]
fn a_refusal_leaves_the_output_file_alone() {
    let sandbox = Sandbox::new().with("a.btc", "tree main = Race { A }").with("a.xml", "old");
    sandbox.bt("convert a.btc --infer -o a.xml").fails(1, "`Race` has no twin");
    assert_eq!(sandbox.read("a.xml"), "old");
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    for (name, text) in [("木.xml", COURIER), ("é.json", SENTRY)] {
        let convert = |bytes: &[u8]| Sandbox::new().with(name, bytes).bt(&format!("convert {name}")).ok();
        let clean = convert(text.as_bytes());
        for bytes in encodings(text).into_iter().chain([text.trim_end().into()]) {
            assert_eq!(convert(&bytes), clean);
        }
    }
}

#[test]
fn includes_are_relative_read_once_and_may_not_form_a_cycle() {
    let includes = r#"<include path="sub/a.xml"/><include path=".\sub\b.xml"/>"#;
    let sandbox = Sandbox::new()
        .with("main.xml", xml_with(r#"<SubTree ID="A"/>"#, includes))
        .with(
            "sub/a.xml",
            r#"<root><include path="b.xml"/><BehaviorTree ID="A"><SubTree ID="B"/></BehaviorTree></root>"#,
        )
        .with("sub/b.xml", r#"<root><BehaviorTree ID="B"><Go/></BehaviorTree></root>"#);
    assert_eq!(flat(&sandbox.bt("convert main.xml").quiet()), "node Go tree main = A tree A = B tree B = Go");
    let sandbox = sandbox.with("sub/b.xml", r#"<root><include path="../main.xml"/></root>"#);
    sandbox.bt("convert main.xml").fails(1, "cycle: `main.xml` → `sub/a.xml` → `sub/b.xml` → `main.xml`");
}

#[test]
fn a_ros_package_is_found_on_the_ament_path() {
    let sandbox = Sandbox::new()
        .with("main.xml", xml_with(r#"<SubTree ID="A"/>"#, r#"<include ros_pkg="nav" path="a.xml"/>"#))
        .with("install/share/nav/a.xml", r#"<root><BehaviorTree ID="A"><Go/></BehaviorTree></root>"#);
    let run =
        |path: &str| sandbox.command("convert main.xml").env("AMENT_PREFIX_PATH", path).output().unwrap();
    assert!(crate::sandbox::Outcome::from(run("install")).quiet().contains("tree A = Go"));
    crate::sandbox::Outcome::from(run("elsewhere")).fails(1, "package `nav` is not on");
}

#[test]
fn the_output_declares_the_nodes_of_the_nodes_flag() {
    let nodes = "enum Gear { Low, High }\nnode Drive { in gear: Gear, state: u8 }\nnode Unused";
    let sandbox = Sandbox::new()
        .with("nodes.btc", nodes)
        .with("a.xml", xml(r#"<Drive gear="high"/>"#))
        .with("a.btc", "// top\n\ntree main = Drive (gear <- Gear::High)");
    let expected = "enum Gear { Low, High } node Drive { in gear: Gear, state: u8 } tree main = Drive (gear <- Gear::High)";
    assert_eq!(flat(&sandbox.bt("convert a.xml --nodes nodes.btc").quiet()), expected);
    assert_eq!(flat(&sandbox.bt("convert a.btc --nodes nodes.btc").quiet()), format!("// top {expected}"));
    let sandbox = sandbox.with("a.json", SENTRY);
    sandbox.bt("convert a.json --nodes nodes.btc").fails(1, "unknown node `Shout`");
    sandbox.bt("convert a.json --nodes nodes.btc --infer").ok();
}

#[test]
fn a_macro_call_converts() {
    let sandbox = Sandbox::new().with("main.rs", "behavior_tree! { node A tree main = !A }\nfn main() {}");
    assert_eq!(flat(&sandbox.bt("convert main.rs").quiet()), "node A tree main = !A");
    assert!(flat(&sandbox.bt("convert main.rs --to xml").quiet()).contains("<Inverter><A/></Inverter>"));
}

#[test]
fn the_main_tree_still_answers_to_its_xml_name() {
    let sandbox = Sandbox::new().with("a.xml", COURIER);
    assert_eq!(sandbox.bt("graph a.xml --tree Deliver").ok(), sandbox.bt("graph a.xml").ok());
}

#[test]
fn the_manuals_examples_are_what_the_command_writes() {
    for (page, language) in [
        (include_str!("../../../../docs/moving-from-behaviortree-cpp.md"), "xml"),
        (include_str!("../../../../docs/node-graph-json.md"), "json"),
    ] {
        let block =
            |language| page.split(&format!("```{language}")).nth(1).unwrap().split("```").next().unwrap();
        assert_eq!(flat(&Sandbox::new().pipe(block(language), "convert -").ok()), flat(block("btc")));
    }
}

#[test]
fn a_node_of_the_user_s_own_keeps_its_name() {
    let sandbox = Sandbox::new().with("a.xml", xml("<Sequence><HaltFlee/><Flee/></Sequence>"));
    assert!(flat(&sandbox.bt("convert a.xml --nodes guard.btc").ok()).contains("{ HaltFlee_2 Flee }"));
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let cases: [(_, &[u8], _); 3] = [
        ("ISO-8859-15", b"\xA4", "€"),
        ("Shift_JIS", b"\x95\xE0\x82\xAD", "歩く"),
        ("GB2312", b"\xD7\xDF", "走"),
    ];
    for (encoding, bytes, text) in cases {
        let file = format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>{}", xml(r#"<A name="@"/>"#));
        let file = file.split('@').map(str::as_bytes).collect::<Vec<_>>().join(bytes);
        let converted = Sandbox::new().with("a.xml", file).bt("convert a.xml").quiet();
        assert!(converted.contains(&format!("#[name = \"{text}\"] A")), "{converted}");
    }
}

#[test]
fn a_conversion_can_be_repeated_around_the_user_s_declarations() {
    let model = r#"<root><TreeNodesModel><Action ID="Drive"><input_port name="to" type="int"/></Action></TreeNodesModel></root>"#;
    let sandbox = Sandbox::new()
        .with("a.xml", xml(r#"<Drive to="1"/>"#))
        .with("model.xml", model)
        .with("trees/.keep", "");
    let line = "convert a.xml --nodes model.xml --declarations nodes.btc -o trees/a.btc";
    sandbox.bt(line).quiet();
    assert_eq!(sandbox.read("nodes.btc"), "node Drive { in to?: i32 }\n");
    assert_eq!(sandbox.read("trees/a.btc"), "include \"../nodes.btc\";\n\ntree main = Drive (to <- 1)\n");

    let own = "// mine\r\nnode Drive {in to: u8, state: Goal, winds_down} // last";
    let sandbox =
        sandbox.with("nodes.btc", own).with("a.xml", xml(r#"<Sequence><Drive to="2"/><Beep/></Sequence>"#));
    for _ in 0..2 {
        sandbox.bt(line).quiet();
        assert_eq!(sandbox.read("nodes.btc"), format!("{own}\r\n\r\nnode Beep\r\n"));
    }
    sandbox.bt("check trees/a.btc").quiet();

    let (before, sandbox) =
        (sandbox.read("trees/a.btc"), sandbox.with("a.xml", xml(r#"<Drive to="2" speed="1"/>"#)));
    sandbox.bt(line).fails(1, "the trees no longer fit `nodes.btc`");
    assert_eq!(sandbox.read("trees/a.btc"), before);
    sandbox.bt("convert a.xml --declarations new.btc -o ./new.btc").fails(2, "a file of its own");
}

#[test]
fn a_model_s_node_is_called_with_an_unset_input_and_only_used_nodes_bring_warnings() {
    let model = r#"<root><TreeNodesModel><Action ID="Drive"><input_port name="speed" type="double" default="1.0"/></Action>
        <Action ID="Odd"><input_port name="n" type="int" default="many"/><input_port name="m" type="map&lt;a,b&gt;"/></Action></TreeNodesModel></root>"#;
    let sandbox = Sandbox::new()
        .with("a.xml", xml(r#"<Drive speed="{speed}"/>"#))
        .with("model.xml", model)
        .with("b.xml", xml("<Odd/>"));
    sandbox.bt("convert a.xml --nodes model.xml -o a.btc").quiet();
    assert!(sandbox.bt("run a.btc --json").ok().contains("Drive start S"));
    sandbox.bt("check a.btc --nodes model.xml").quiet();
    sandbox.bt("convert b.xml --nodes model.xml").fails(0, "the default `many` of `n` is left out");
    let inside = xml_with("<Drive/>", &model.replace("<root>", "").replace("</root>", ""));
    sandbox.pipe(&inside, "convert -").quiet();
}

#[test]
fn the_user_s_declarations_are_copied_whole() {
    let own = "use struct Spot { x: f32 }\nfn hp() -> i32;\nconst SIGHT: f32 = 12.0;\nnode Go { in to: Spot } -> Result<bool, Fault>\n";
    let sandbox = Sandbox::new()
        .with("own.btc", own)
        .with("a.btc", "tree main(in to: Spot) = self.hp() > 0 && to.x < SIGHT && Go (to)");
    sandbox.bt("convert a.btc --nodes own.btc -o whole.btc").quiet();
    sandbox.bt("check whole.btc").quiet();
    let converted = flat(&sandbox.pipe(&xml(r#"<Go to="{to}"/>"#), "convert - --nodes own.btc").quiet());
    assert!(
        converted.contains("const SIGHT: f32 = 12.0; node Go { in to: Spot } -> Result<bool, Fault>"),
        "{converted}"
    );
}
