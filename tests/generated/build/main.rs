//! Writes the trees that the tests compile: seeded random ones, and those of the recorded traces.

mod expressions;
mod lite;
mod sleepers;
mod trees;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

/// Each costs about a second to compile.
const RANDOM_TREES: u64 = 48;
const LITE_TREES: u64 = 30;
const SLEEPING_TREES: u64 = 12;
const LINTS: &str = "never_written, missing_argument, unreachable, unused_tree, starts_before_halt, \
    restarting_guard, open_guard, overwritten_before_cleanup, never_read";
const TRACES: &str = "../../../shared/traces/btcpp.jsonl";

fn main() {
    println!("cargo::rerun-if-changed=build");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    let random = (0..RANDOM_TREES).map(trees::random).collect();
    let header = "use trait bracetree_generated_tests::Nodes; include \"nodes.btc\";";
    write(&out, "random", header, "#[derive(Clone, Serialize, Deserialize)]", random);
    let header = "use trait crate::world::Sleepers; include \"sleepers.btc\";";
    write(&out, "sleepers", header, "", (0..SLEEPING_TREES).map(sleepers::random).collect());
    let header = "use trait crate::Letters; include \"letters.btc\";";
    write(&out, "lite", header, "", (0..LITE_TREES).map(lite::random).collect());
    write(&out, "traces", header, "", traced_trees());
}

/// None if the traces are not beside the checkout, and then their test fails when it is asked for.
fn traced_trees() -> Vec<String> {
    let Ok(lines) = fs::read_to_string(TRACES) else { return Vec::new() };
    println!("cargo::rerun-if-changed={TRACES}");
    let tree =
        |line| serde_json::from_str::<serde_json::Value>(line).ok()?["tree"].as_str().map(str::to_owned);
    lines.lines().map(|line| tree(line).expect("each trace has a tree")).collect()
}

/// Writes each tree to a file, and a Rust file that compiles them all and lists them to `cases!`.
fn write(out: &Path, name: &str, header: &str, derives: &str, trees: Vec<String>) {
    let (mut includes, mut cases) = (String::new(), String::new());
    for (number, text) in trees.iter().enumerate() {
        let path = out.join(format!("{name}{number}.btc"));
        let allowed = text.replace("tree ", &format!("#[allow({LINTS})]\ntree "));
        fs::write(&path, allowed).expect("OUT_DIR is writable");
        writeln!(includes, "{derives} include {path:?} as t{number};").unwrap();
        writeln!(cases, "(T{number}Main, include_str!({path:?})),").unwrap();
    }
    let rust = format!("bracetree::behavior_tree! {{\n{header}\n{includes}}}\ncases! {{\n{cases}}}\n");
    fs::write(out.join(format!("{name}.rs")), rust).expect("OUT_DIR is writable");
}
