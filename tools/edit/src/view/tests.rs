use super::*;
use crate::rewrite;
use bracetree_compiler::check::{self, Input};
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::Source;
use serde_json::json;

fn check(text: &str, infer: bool) -> Checked {
    let options = check::Options { infer, ..check::Options::default() };
    check::check(vec![Input::file(Source::new("test", text))], &mut Disk, options)
}

fn view(text: &str, infer: bool) -> View {
    View::new(&Document::new(text.to_owned()), &check(text, infer))
}

#[test]
fn a_hole_is_one_error_even_when_nodes_are_inferred() {
    for infer in [false, true] {
        let problems = view("tree main = if (___) {}", infer).problems;
        let found: Vec<_> = problems.iter().map(|problem| (problem.message.as_str(), problem.node)).collect();
        assert_eq!(found, [("this place needs a node", Some(2))]);
    }
}

#[test]
fn every_entry_of_the_palette_can_be_placed_and_is_recognised() {
    let text = "node r#if { children: 1 }\nnode Sequence\ntree t(children) = Race { if (___) {} }\ntree Sub(children) = children\n";
    for template in serde_json::to_value(view(text, false).templates).unwrap().as_array().unwrap() {
        let to = json!({ "parent": if template["name"] == "let" { 2 } else { 1 }, "pin": 0, "index": 0 });
        let edit = json!({ "do": "insert", "text": template["text"], "to": to });
        let edit = serde_json::from_value(edit).unwrap();
        let edited =
            rewrite::apply(Document::new(text.to_owned()), &check(text, false).model, &edit).unwrap();
        let after = serde_json::to_value(view(&edited.document.text, false)).unwrap();
        let placed = after["nodes"][edited.selection[0]]["template"].as_u64().unwrap();
        assert_eq!(&after["templates"][placed as usize], template);
    }
}

#[test]
fn a_text_that_is_being_typed_always_has_a_view() {
    let whole: Vec<_> = r#"node É { in p: i32 } -> bool
tree main(in x: i32 = 1) = Sequence {
    #[name = "😀"] if (É (p <- x) && !(x < 2)) { var v = 1 } else if v > 0 { v += 1 }
    for i in [1] { match i { 1 | 2 => É, _ => {} } } // é
}
//~ unconnected(v1) in main at 0 0
//~ while (É) { do { } }
"#
    .chars()
    .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let mut chars = whole.clone();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..chars.len());
            let end = (start + random.usize(..12)).min(chars.len());
            chars.splice(start..end, random.bool().then(|| whole[random.usize(..whole.len())]));
        }
        let text: String = chars.into_iter().collect();
        let (view, length) = (view(&text, random.bool()), text.encode_utf16().count());
        let nodes = view.nodes.iter().filter_map(|node| node.range).flat_map(|[a, b, c, d]| [[a, b], [c, d]]);
        let ranges = nodes.chain(view.problems.iter().filter_map(|problem| problem.range));
        for [from, to] in ranges.chain(view.highlights.iter().map(|&(from, to, _)| [from, to])) {
            assert!(from <= to && to <= length, "{from}..{to} in {text}");
        }
    }
}
