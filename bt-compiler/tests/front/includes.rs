//! Includes and namespaces.

use crate::support::*;
use bracetree_compiler::check::Options;

#[test]
fn a_path_starts_at_the_including_file() {
    let checked = files(
        &[
            ("ai/main.btc", "include \"lib/moves.btc\";  tree main = walk"),
            ("ai/lib/moves.btc", "include \"../nodes.btc\";  tree walk = Step"),
            ("ai/nodes.btc", "node Step"),
        ],
        Options::default(),
    );
    assert_eq!(shape_in(&clean(checked), "walk"), "Step");
}

#[test]
fn in_the_macro_a_path_starts_at_the_crate_or_with_a_dot_at_the_rust_file() {
    let files = [("app/a.btc", "node AtCrate"), ("app/src/a.btc", "node AtSource")];
    for (path, node) in [("a.btc", "AtCrate"), ("./a.btc", "AtSource"), ("../a.btc", "AtCrate")] {
        assert_eq!(clean(in_macro(&format!("include {path:?};"), &files)).declarations[0].name.text, node);
    }
}

#[test]
fn a_namespace_holds_trees_and_shares_nodes() {
    let files = [("app/agent.btc", "node Step  tree main = walk  tree walk = Step")];
    let text = "#[derive(Clone)] include \"agent.btc\" as red;  include \"agent.btc\" as blue;  tree main = red::walk && Step";
    let model = clean(in_macro(text, &files));
    assert_eq!(model.declarations.len(), 1);
    assert_eq!(shape_in(&model, "main"), "Sequence[red::walk, Step]");
    assert_eq!(shape_in(&model, "blue::main"), "blue::walk");
    let [red, blue] = ["red::main", "blue::main"].map(|path| tree(&model, path));
    assert_eq!((red.type_name().as_str(), red.derives.len(), blue.derives.len()), ("RedMain", 1, 0));

    let program =
        |root: &str| in_macro(&format!("include \"agent.btc\" as red;  tree main = {root}"), &files);
    reports(&program("walk"), &[("walk", "did you mean `red::walk`?")]);
    reports(&program("red::wlak"), &[("red::wlak", "unknown tree `red::wlak`; did you mean `red::walk`?")]);
}

#[test]
fn a_file_included_twice_counts_once() {
    let files = [("app/a.btc", "include \"x/../c.btc\";"), ("app/c.btc", "node N  tree shared = N")];
    assert_eq!(clean(in_macro("include \"a.btc\"; include \"c.btc\";", &files)).trees.len(), 1);
}

#[test]
fn files_may_repeat_declarations_that_agree() {
    let files = [("app/a.btc", "enum E { X, Y }  node N { in a: u8, out b: E } -> bool")];
    let program = |items: &str| in_macro(&format!("include \"a.btc\"; {items}"), &files);
    reports(&program("enum E { X, Y }  node N { out b: E, in a: u8 } -> bool"), &[]);
    reports(
        &program("node N { in a: i8, out b: E } -> bool"),
        &[("N", "this has `in a: u8` and that has `in a: i8`")],
    );
    reports(&program("enum E { Y, X }"), &[("E", "differs from an earlier one")]);
}

#[test]
fn a_recursive_include_shows_its_whole_cycle() {
    let all = [
        ("a.btc", "include \"b.btc\";"),
        ("b.btc", "include \"c.btc\" as c;"),
        ("c.btc", "include \"a.btc\";"),
    ];
    reports(&files(&all, Options::default()), &[("\"a.btc\"", "a.btc -> b.btc -> c.btc -> a.btc")]);
}

#[test]
fn a_missing_file_is_one_mistake_and_comes_with_the_nearest_name() {
    use bracetree_compiler::check::{Input, check};
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/front/absent.btc");
    let source = bracetree_syntax::source::Source::file(path, "include \"larg.btc\";  tree main = See");
    let checked = check(vec![Input::file(source)], &mut bracetree_syntax::files::Disk, Options::default());
    reports(&checked, &[("\"larg.btc\"", "did you mean `\"large.btc\"`?")]);
    reports(&alone("include \"tree.xml\";"), &[("\"tree.xml\"", "bt convert")]);
}
