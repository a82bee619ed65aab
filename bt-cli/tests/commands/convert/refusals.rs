//! XML that is wrong, or too much.

use super::*;

#[test]
fn each_mistake_is_named_at_its_line() {
    for (nodes, message) in [
        ("<Sequence><A></Sequence>", "`</Sequence>` does not close `<A>`"),
        ("<A x=1/>", "must be in quotes"),
        ("<A x/>", "needs `=` and a value"),
        (r#"<A x="1" x="2"/>"#, "`x` is repeated"),
        ("<!-- open", "this is not XML"),
        ("<Action/>", "needs an `ID`"),
        ("<A/><B/>", "only one root node"),
        ("<Inverter><A/><B/></Inverter>", "takes 1 child, but has 2"),
        ("<Repeat><A/></Repeat>", "needs the attribute `num_cycles`"),
        (r#"<Repeat num_cycles="many"><A/></Repeat>"#, "`many` is not a valid"),
        (r#"<Parallel success_count="3"><A/></Parallel>"#, "out of range"),
        (r#"<Switch2 variable="1" case_1="1" case_2="2"><A/></Switch2>"#, "takes 3 children"),
        (r#"<Script code="a := (1"/>"#, "expected `)`"),
        (r#"<Precondition if="a" else="MAYBE"><A/></Precondition>"#, "must be SUCCESS"),
        (r#"<SubTree ID="main"/>"#, "recursive: `main` → `main`"),
    ] {
        import(&xml(nodes), Format::Xml).is_refused(2, message);
    }
    for (text, message) in [
        ("", "no XML element"),
        ("<robot/>", "expected `<root>`"),
        ("<root/><root/>", "only one outermost"),
        ("<root><BehaviorTree><A/></BehaviorTree>", "`<root>` is never closed"),
        (
            r#"<root main_tree_to_execute="B"><BehaviorTree ID="A"><X/></BehaviorTree></root>"#,
            "no tree named `B`",
        ),
        (r#"<root><include path="absent.xml"/></root>"#, "cannot read `absent.xml`"),
    ] {
        import(text, Format::Xml).is_refused(1, message);
    }
}

#[test]
fn entities_neither_expand_nor_read_files() {
    for declarations in [r#"<!ENTITY a "xx"><!ENTITY e "&a;&a;">"#, r#"<!ENTITY e SYSTEM "Cargo.toml">"#] {
        let text = format!("<!DOCTYPE root [{declarations}]>{}", xml(r#"<A text="&e;"/>"#));
        import(&text, Format::Xml).is_refused(1, "entity declarations are refused");
    }
    let text = format!("<!DOCTYPE root SYSTEM \"Cargo.toml\">{}", xml(r#"<A text="&e;"/>"#));
    import(&text, Format::Xml).has("text <- \"&e;\"");
}

#[test]
fn depth_is_bounded_and_the_limit_itself_works() {
    // The stack that `bt` gives itself is larger still.
    let thread = std::thread::Builder::new().stack_size(16 << 20).spawn(|| {
        let nested =
            |open: &str, depth| xml(&format!("{}<A/>{}", open.repeat(depth), "</Inverter>".repeat(depth)));
        let deepest = import(&nested("<Inverter>", 255), Format::Xml);
        for format in [Format::Xml, Format::Json] {
            assert_eq!(import(export(deepest.text(), format).text(), format).text(), deepest.text());
        }
        import(&nested("<Inverter>", 100_000), Format::Xml).is_refused(2, "limit of 256 levels");
        let guarded = r#"<Inverter _while="a" _skipIf="a" _failureIf="a" _post="a:=1" _onHalted="a:=1">"#;
        import(&nested(guarded, 255), Format::Xml).is_refused(2, "256");
        for code in ["(".repeat(100_000), "!".repeat(100_000), "1+".repeat(100_000), "a?1:".repeat(100_000)] {
            import(&xml(&format!("<Script code=\"{code}\"/>")), Format::Xml).is_refused(2, "limit");
        }
    });
    thread.unwrap().join().unwrap();
}

#[test]
fn sharing_many_variables_with_many_calls_is_bounded() {
    let code: String = (0..1000).map(|n| format!("v{n}_{} := 1;", "x".repeat(100))).collect();
    let calls = format!("<Sequence>{}</Sequence>", r#"<SubTree ID="S" _autoremap="1"/>"#.repeat(5000));
    let text = xml_with(&calls, &format!(r#"<BehaviorTree ID="S"><Script code="{code}"/></BehaviorTree>"#));
    import(&text, Format::Xml).is_refused(2, "limit of 16 MiB");
}
