//! Input at a limit is accepted on a small stack, and input past it is refused by name.

use crate::support::*;
use bracetree_compiler::check::{Checked, Options};
use bracetree_syntax::limits::{EXPANDED_NODES, FILE_BYTES, MACRO_NODES, NESTING};

/// What goes before the levels, opens one, stands innermost, and closes one.
const NESTS: [[&str; 4]; 18] = [
    ["tree main = ", "Sequence { ", "A", " }"],
    ["tree main = ", "Throttle { ", "A", " }"],
    ["tree main = ", "!", "A", ""],
    ["tree main = ", "(", "A", ")"],
    ["tree main = ", "if (A) { ", "A", " }"],
    ["tree main = ", "if A { A } else { ", "A", " }"],
    ["tree main = ", "while (A) { ", "A", " }"],
    ["tree main(in n: u8) = ", "match n { _ => ", "A", " }"],
    ["tree main(in l: Vec<u8>) = ", "for x in l { ", "A", " }"],
    ["tree main = x = ", "(", "1", ")"],
    ["tree main = x = ", "-", "1", ""],
    ["tree main = x = ", "[", "1", "]"],
    ["tree main = x = ", "1 + ", "1", ""],
    ["tree main = ", "select { _ => ", "A", " }"],
    ["tree main = x = ", "1.min(", "1", ")"],
    ["fn f(a: u8) -> u8;  tree main = x = ", "self.f(", "1", ")"],
    ["tree main(in l: Vec<u8>) = x = ", "l[", "1", "]"],
    ["const K: ", "Vec<", "", ">"],
];

fn nest([before, open, inside, close]: [&str; 4], levels: usize) -> String {
    format!("{before}{}{inside}{}", open.repeat(levels), close.repeat(levels))
}

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[track_caller]
fn refused(checked: &Checked, limit: &str) {
    let messages: Vec<_> = checked.diagnostics.iter().map(|diagnostic| &diagnostic.message).collect();
    assert!(matches!(messages[..], [only] if only.contains(limit)) && checked.has_errors(), "{messages:?}");
    assert!(checked.render(false).len() < 3000);
}

#[test]
fn nesting_at_the_limit_works_on_a_small_stack() {
    on_small_stack(|| {
        for form in NESTS {
            let checked = checked(&nest(form, NESTING));
            assert!(checked.diagnostics.is_empty(), "{form:?}: {}", checked.diagnostics[0].message);
            drop(checked.clone());
        }
    });
}

#[test]
fn one_level_more_is_refused() {
    on_small_stack(|| {
        for form in NESTS {
            refused(&checked(&nest(form, NESTING + 1)), "limit of 256 levels");
        }
        refused(
            &checked(&nest(["tree main = ", "if A { } else ", "{ }", ""], NESTING + 1)),
            "limit of 256 levels",
        );
        refused(&checked(&nest(["tree main = ", "A || A && (", "A", ")"], NESTING)), "limit of 256 levels");
        refused(
            &checked(&(nest(["tree main = ", "(p || p || p && ", "p", ")"], NESTING) + " == p")),
            "limit of 256 levels",
        );
    });
}

#[test]
fn nesting_counts_through_subtrees() {
    let chain = |levels: usize| {
        let trees: String = (1..levels).map(|i| format!("tree t{i} = t{}\n", i + 1)).collect();
        checked(&format!("tree main = t1\n{trees}tree t{levels} = A"))
    };
    reports(&chain(NESTING), &[]);
    refused(&chain(NESTING + 1), "limit of 256 levels");
    on_small_stack(move || refused(&chain(20_000), "limit of 256 levels"));
}

#[test]
fn expanded_nodes_are_counted_and_never_built() {
    let doubling = |times: usize| {
        let trees: String = (0..times).map(|i| format!("tree t{i} = t{0} && t{0}\n", i + 1)).collect();
        checked(&format!("tree main = t0\n{trees}tree t{times} = A"))
    };
    assert_eq!(clean(doubling(17)).trees[0].nodes[0].size, (4 << 17) - 2);
    refused(&doubling(30), "limit of 1,000,000");
    refused(&doubling(200), "limit of 1,000,000");
}

/// A program that is large enough to be measured before it is typed.
fn large(trees: &str) -> Checked {
    checked(&format!("{trees}\npub tree ballast = x = [{}]", "1,".repeat(200_001)))
}

#[test]
fn a_large_program_is_refused_before_it_is_typed_and_only_past_a_limit() {
    const FORMS: &str = "tree forms(in n: u8 = 0, in l: Vec<u8> = LIST) = Sequence {
        var bare  var set = 1;  (A);  !A  A && B || C  n > 1  bare = true  Throttle { var inner: u8  A }
        if A { B } else if B { var other: u8 } else { C }  if { A B }  while A { B }  for x in l { (leaf) }
        match n { 0 => A, 1 => { A B } _ => leaf }  Switch (variable <- n, case_1 <- 1) { A B }
    }
    tree leaf = A  const LIST: Vec<u8>;";
    let each = tree(&checked(&format!("tree main = forms\n{FORMS}")).model, "main").nodes[0].size as usize;
    let with_nodes = |count: usize, last: &str| {
        let part = 1 + 1 + 100 * each;
        let (parts, leaves) = ("part ".repeat((count - 2) / part), "A ".repeat((count - 2) % part));
        let forms = "forms ".repeat(100);
        large(&format!(
            "tree main = Sequence {{ {parts} {leaves} {last} }} tree part = Sequence {{ {forms} }} {FORMS}"
        ))
    };
    assert_eq!(tree(&clean(with_nodes(EXPANDED_NODES, "A")), "main").nodes[0].size as usize, EXPANDED_NODES);
    refused(&with_nodes(EXPANDED_NODES + 1, "Unknown"), "limit of 1,000,000");

    let with_levels = |count: usize, last: &str| {
        let half = count / 2;
        let outer = nest(["tree main = ", "if A { ", "inner", " }"], half);
        large(&(outer + &nest([" tree inner = ", "while A { ", last, " }"], count - half)))
    };
    reports(&with_levels(NESTING, "A"), &[]);
    refused(&with_levels(NESTING + 1, "Unknown"), "limit of 256 levels");

    let cycle = large("tree main = Unknown && main");
    assert_eq!(cycle.diagnostics.len(), 2, "{}", cycle.render(false));
}

#[test]
fn a_macro_call_holds_20_000_nodes_with_its_includes() {
    let wide = |nodes: usize| sequence(&"AlwaysSuccess ".repeat(nodes - 1));
    reports(&in_macro(&wide(MACRO_NODES), &[]), &[]);
    refused(&in_macro(&wide(MACRO_NODES + 1), &[]), "limit of 20,000");
    let half = wide(MACRO_NODES / 2 + 1);
    refused(
        &in_macro("include \"a.btc\" as a; include \"a.btc\" as b;", &[("app/a.btc", &half)]),
        "limit of 20,000",
    );
}

#[test]
fn a_refused_macro_call_keeps_its_trait_nodes_and_trees() {
    let checked = in_macro(&format!("trait Guard; node A  tree main(in hp: u8) = {}A", "!".repeat(300)), &[]);
    refused(&checked, "limit of 256 levels");
    let model = &checked.model;
    assert_eq!(
        (model.api.trait_name(), model.declarations.len(), tree(model, "main").variables.len()),
        ("Guard", 1, 1)
    );
}

#[test]
fn huge_input_is_refused() {
    let filled =
        |before: &str, unit: &str| before.to_owned() + &unit.repeat((FILE_BYTES - before.len()) / unit.len());
    for unit in ["(", "!", "a+"] {
        refused(&alone(&filled("tree main = ", unit)), "limit of 256 levels");
    }
    refused(&alone(&" ".repeat(FILE_BYTES + 1)), "limit of 16 MiB");
    let endless = bracetree_syntax::files::read_text(std::io::repeat(b' '));
    assert!(endless.unwrap_err().to_string().contains("limit of 16 MiB"));
}

#[test]
fn long_lists_and_names_are_refused() {
    refused(&checked(&format!("tree main = A ({})", "a, ".repeat(1025))), "limit of 1024");
    refused(&alone(&format!("node {}", "N".repeat(4097))), "limit of 4096 bytes");
    refused(&alone(&format!("const K: ({});", "u8, ".repeat(5000))), "limit of 4096 bytes");
    refused(&alone(&format!("enum E {{ {} }}", "V ".repeat(250_000))), "limit of 250,000");
}

#[test]
fn include_bombs_are_refused() {
    let program = |count: usize, text: &dyn Fn(usize) -> String| {
        let texts: Vec<_> = (0..count).map(|i| (format!("{i}.btc"), text(i + 1))).collect();
        let mut all: Vec<_> = texts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        all[count - 1].1 = "";
        files(&all, Options::default())
    };
    refused(
        &program(31, &|next| format!("include \"{next}.btc\" as a; include \"{next}.btc\" as b;")),
        "limit of 10,000",
    );
    on_small_stack(move || {
        refused(&program(300, &|next| format!("include \"{next}.btc\";")), "limit of 256 levels")
    });

    let includes: String = (0..3000).map(|i| format!("include \"a.btc\" as n{i};")).collect();
    for (tree, limit) in [
        (sequence(&"A ".repeat(1000)), "nodes"),
        (sequence(&format!("x = [{}]", "1,".repeat(1000))), "values"),
    ] {
        refused(
            &files(&[("main.btc", &includes), ("a.btc", &tree)], Options::default()),
            &format!("more {limit} than the limit"),
        );
    }
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let checked = checked(&sequence(&"Wlak ".repeat(5000)));
    assert_eq!(checked.diagnostics.len(), 501);
    assert!(checked.diagnostics[500].message.contains("only the first 500"));
}

#[test]
#[cfg(target_os = "linux")]
fn refusals_fit_in_1_gib() {
    let tests = "limits::huge_input limits::include_bombs limits::expanded_nodes";
    let output = std::process::Command::new("sh")
        .args(["-c", &format!("ulimit -v 1048576 && exec \"$0\" --test-threads 1 {tests}")])
        .arg(std::env::current_exe().unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 3 passed"), "{output:?}");
}
