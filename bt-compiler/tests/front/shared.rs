//! Trees written for other libraries, from the folder beside the checkout.

use crate::support::*;
use bracetree_compiler::check::{Checked, Options};

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../shared/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn inferred(text: &str) -> Checked {
    let all = [("main.btc", "#[allow(never_written)] include \"a.btc\";"), ("a.btc", text)];
    files(&all, Options { infer: true, ..Options::default() })
}

#[test]
#[ignore = "reads ../shared"]
fn shared_trees_are_accepted() {
    for path in ["workloads/agent.btc", "corpus/articles/find_path.btc", "corpus/articles/swarm_agent.btc"] {
        reports(&inferred(&read(path)), &[("Timeout", "warning: ")]);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn shared_recursive_tree_is_refused_with_its_cycle() {
    let checked = inferred(&read("corpus/articles/recursive.btc"));
    reports(&checked, &[("n", "an `in` parameter"), ("recurse", "recurse -> recurse")]);
}
