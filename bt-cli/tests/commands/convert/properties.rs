//! Seeded random input.

use super::*;
use bracetree_syntax::print;
use fastrand::Rng;

const NUMBERS: [&str; 5] = ["n", "2", "-1", "(n + m) * 3", "@g - n"];
const GUARDS: [&str; 4] = ["_failureIf", "_successIf", "_skipIf", "_while"];
const AFTERS: [&str; 4] = ["_onSuccess", "_onFailure", "_post", "_onHalted"];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn test(rng: &mut Rng) -> String {
    match rng.u8(..5) {
        0 => pick(rng, &["flag", "!flag", "n", "s == 'a'", "true"]).to_owned(),
        1 => format!("({}) {} flag", test(rng), pick(rng, &["&&", "||"])),
        _ => format!("{} {} {}", pick(rng, &NUMBERS), pick(rng, &["<", "==", ">="]), pick(rng, &NUMBERS)),
    }
}

fn statement(rng: &mut Rng) -> String {
    match rng.u8(..4) {
        0 => format!("flag := {}", test(rng)),
        1 => format!("s := {} ? 'a' : 'b'; m := 1", test(rng)),
        _ => format!("n {} {}", pick(rng, &[":=", "+=", "*="]), pick(rng, &NUMBERS)),
    }
}

/// A random valid element. Without `scripts` it has a twin in JSON too.
fn element(rng: &mut Rng, depth: u8, scripts: bool, calls: bool) -> String {
    let (tag, children) = match rng.u8(if depth == 0 { 0..4 } else { 0..12 }) {
        0 if scripts => (format!("Script code=\"{}\"", statement(rng)), 0),
        1 if scripts => (format!("ScriptCondition code=\"{}\"", test(rng)), 0),
        2 if calls => (
            format!(
                "SubTree ID=\"Sub\" {}",
                pick(rng, &["", "_autoremap=\"1\"", "n=\"{m}\"", "m=\"3\" s=\"a\""])
            ),
            0,
        ),
        3 if scripts => {
            (pick(rng, &["Say text=\"{s}\"", "Count result=\"{m}\"", "match name=\"a\""]).to_owned(), 0)
        }
        0..4 => (
            pick(rng, &["A", "B", "AlwaysSuccess", "Sleep msec=\"5\"", "Go speed=\"0.5\" to=\"a b\""])
                .to_owned(),
            0,
        ),
        4 if scripts => (
            format!(
                "Precondition if=\"{}\" else=\"{}\"",
                test(rng),
                pick(rng, &["SUCCESS", "RUNNING", "SKIPPED"])
            ),
            1,
        ),
        5 if scripts => ("Switch2 variable=\"{s}\" case_1=\"a\" case_2=\"b\"".to_owned(), 3),
        4..8 => (
            pick(
                rng,
                &[
                    "Inverter",
                    "ForceFailure",
                    "Repeat num_cycles=\"2\"",
                    "Timeout msec=\"9\"",
                    "RunOnce then_skip=\"0\"",
                ],
            )
            .to_owned(),
            1,
        ),
        8 => (
            pick(rng, &["IfThenElse", "WhileDoElse", "TryCatch", "Parallel success_count=\"2\""]).to_owned(),
            rng.u8(2..4),
        ),
        _ => (
            pick(rng, &["Sequence", "Fallback", "ReactiveSequence", "SequenceWithMemory"]).to_owned(),
            rng.u8(1..4),
        ),
    };
    let guards = match rng.u8(..6) {
        0 if scripts => format!("{}=\"{}\"", pick(rng, &GUARDS), test(rng)),
        1 if scripts => {
            format!("{}=\"{}\" {}=\"{}\"", pick(rng, &GUARDS), test(rng), pick(rng, &AFTERS), statement(rng))
        }
        _ => String::new(),
    };
    let comment = if scripts && rng.u8(..6) == 0 { "<!-- note -->" } else { "" };
    let inner: String = (0..children).map(|_| element(rng, depth - 1, scripts, calls)).collect();
    format!("{comment}<{tag} {guards}>{inner}</{}>", tag.split(' ').next().unwrap())
}

#[test]
fn random_xml_converts_keeps_its_comments_and_settles_after_one_round_trip() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let subtree = format!("<BehaviorTree ID=\"Sub\">{}</BehaviorTree>", element(rng, 2, true, false));
        let source = xml_with(&element(rng, 3, true, true), &subtree);
        let first = import(&source, Format::Xml);
        assert_eq!(print::format(first.text()).unwrap(), first.text(), "{source}");
        let written = export(first.text(), Format::Xml);
        roxmltree::Document::parse(written.text()).unwrap();
        let second = import(written.text(), Format::Xml);
        assert_eq!(second.text().matches("// note").count(), source.matches("<!--").count(), "{source}");
        let model = |converted: &Converted| {
            let model = checked(converted.text(), false).model;
            let nodes = model.trees.iter().flat_map(|tree| tree.nodes.iter().map(move |node| (tree, node)));
            nodes.map(|(tree, node)| (model.title(tree, node), node.children.clone())).collect::<Vec<_>>()
        };
        assert_eq!(
            model(&import(export(second.text(), Format::Xml).text(), Format::Xml)),
            model(&second),
            "{source}"
        );
    }
}

#[test]
fn random_trees_are_the_same_after_json() {
    for seed in 0..150 {
        let first = import(&xml(&element(&mut Rng::with_seed(seed), 3, false, false)), Format::Xml);
        let second = import(export(first.text(), Format::Json).text(), Format::Json);
        let [first, second] = [first, second].map(|converted| export(converted.text(), Format::Json));
        assert_eq!(first.text(), second.text());
    }
}

#[test]
fn damaged_files_give_a_valid_program_or_an_error() {
    for (text, format) in [
        (include_str!("../../../../fuzz/seeds/xml/four.xml"), Format::Xml),
        (include_str!("../../../../fuzz/seeds/xml/three.xml"), Format::Xml),
        (json::SENTRY, Format::Json),
    ] {
        let pieces: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
        let mut accepted = 0;
        for seed in 0..400 {
            let (mut rng, mut damaged) = (Rng::with_seed(seed), pieces.clone());
            for _ in 0..rng.u8(1..3) {
                let other = pick(&mut rng, &pieces);
                damaged[rng.usize(..pieces.len())] = pick(&mut rng, &["", "é", other, other]);
            }
            let converted = import(&damaged.concat(), format);
            match &converted.text {
                Some(text) => accepted += checked(text, false).model.trees.len().min(1),
                None => assert!(converted.render(false).starts_with("error"), "{}", damaged.concat()),
            }
        }
        assert!((1..400).contains(&accepted));
    }
}
