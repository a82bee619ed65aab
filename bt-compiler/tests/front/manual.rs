//! The examples and tables in docs/language.md and docs/rust-values.md are true.

use crate::support::*;
use bracetree_compiler::builtin::BUILTINS;
use bracetree_compiler::check::{LINTS, Options};

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .replace('\r', "")
}

/// The language and text of each fenced block.
fn blocks(manual: &str) -> Vec<(&str, &str)> {
    manual.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect()
}

#[test]
fn examples_are_clean_or_give_the_messages_shown_after_them() {
    assert!(check_examples("language.md") >= 10);
    assert!(check_examples("rust-values.md") >= 4);
}

/// A block that starts with `# name.btc` is that file. Every block may use the nodes of the first.
fn check_examples(name: &str) -> usize {
    let manual = page(name);
    let blocks = blocks(&manual);
    let named: Vec<_> = (blocks.iter())
        .filter_map(|&(_, text)| {
            Some((text.lines().next()?.strip_prefix("# ").filter(|name| name.ends_with(".btc"))?, text))
        })
        .collect();
    let mut examples = 0;
    for (position, &(_, text)) in blocks.iter().enumerate().filter(|(_, block)| block.0 == "btc") {
        let text = format!("{text}include \"{}\";", named[0].0);
        let all: Vec<_> = [("example.btc", text.as_str())].into_iter().chain(named.iter().copied()).collect();
        let shown = blocks.get(position + 1).filter(|next| next.0 == "text").map_or("", |next| next.1);
        assert_eq!(files(&all, Options::default()).render(false).trim_end(), shown.trim_end(), "{text}");
        examples += 1;
    }
    examples
}

#[test]
fn every_builtin_and_lint_is_listed() {
    let manual = page("language.md");
    let ports = BUILTINS
        .iter()
        .flat_map(|info| info.ports)
        .flat_map(|port| [port.name].into_iter().chain(port.alias));
    let names = BUILTINS.iter().flat_map(|info| info.names.iter().copied()).chain(ports).chain(LINTS);
    // The numbered names are listed as a range.
    for name in names.filter(|name| !name.ends_with(['3', '4', '5']) && *name != "case_2") {
        assert!(manual.contains(&format!("`{name}`")), "`{name}` is not in the manual");
    }
}
