//! `bt verify` against `bt check` of the same file. It needs GNU `time`, and `../shared` for Nav2's tree.

use std::path::Path;
use std::process::{Command, Stdio};

const BT: &str = env!("CARGO_BIN_EXE_bt");
const NAV2: &str = "../../shared/corpus/xml/nav2";
const NAV2_RULES: &str = "
rule one_motion = at_most 1 active(FollowPath | Spin | BackUp);
rule few_recoveries = at_most 6 start(\"RecoveryFallback\") since start(main);
";
const NODES: &str =
    "node Sees -> bool  node Work  node Drive { winds_down }  node Grip -> ()  node Release -> ()\n";
const RULES: &str = "
rule one_command = at_most 1 active(Drive | Work);
rule lets_go = success(Grip) needs success(Release) before end(main);
assume never stuck(Drive);
";

/// About so many nodes: priorities of sequences of priorities, with counts, timers and cleanups.
fn mission(nodes: usize, level: usize) -> String {
    const LEAVES: [&str; 3] = [
        "Grip && Finally { Drive  Release }",
        "Retry (n <- 3) { Timeout (time <- 5s) { Sees && Work } }",
        "Sees || Drive && Work",
    ];
    if nodes < 10 {
        return LEAVES[level % LEAVES.len()].to_owned();
    }
    let count = (nodes / 5).min(4);
    let parts = (0..count).map(|part| mission((nodes - 1 + part) / count, level + 1 + 2 * part));
    if level.is_multiple_of(2) {
        format!("select {{ {} }}", parts.map(|part| format!("while Sees => {part},\n")).collect::<String>())
    } else {
        format!("Sequence {{ {} }}", parts.collect::<Vec<_>>().join(";\n"))
    }
}

/// A mission of just so many nodes.
fn sized(nodes: usize) -> String {
    let count = |text: &str| {
        let words = ["Sees", "Work", "Drive", "Grip", "Release", "{", "&&", "||"];
        words.iter().map(|word| text.matches(word).count()).sum::<usize>()
    };
    let mut missions = (1..=100).rev().map(|percent| mission(nodes * percent / 100, 0));
    let body = missions.find(|body| count(body) < nodes).unwrap_or_default();
    format!("{NODES}tree main = Sequence {{ {body};\n{} }}{RULES}", "Work ".repeat(nodes - 1 - count(&body)))
}

/// CPU seconds, megabytes and the output of one command.
fn measure(arguments: &[&str], input: &[&str]) -> (f64, f64, String) {
    let mut command = Command::new("time");
    let output =
        command.args(["-f", "\n%U %S %M", BT]).args(arguments).args(input).output().expect("GNU time");
    let stderr = String::from_utf8_lossy(&output.stderr);
    let figures: Vec<f64> =
        stderr.lines().last().unwrap().split(' ').map(|figure| figure.parse().unwrap()).collect();
    (figures[0] + figures[1], figures[2] / 1000.0, String::from_utf8_lossy(&output.stdout).into_owned())
}

fn row(name: &str, input: &[&str]) {
    let ((check, ..), (seconds, megabytes, printed)) =
        (measure(&["check"], input), measure(&["verify", "--json"], input));
    let lines: Vec<serde_json::Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let verdicts: Vec<_> = lines.iter().map(|line| line["verdict"].as_str().unwrap()).collect();
    let states = lines.iter().map(|line| line["states"].as_u64().unwrap()).max().expect("the file has rules");
    println!(
        "| {name} | {} | {states} | {check:.2} s | {seconds:.2} s | {megabytes:.0} MB |",
        verdicts.join(", ")
    );
}

fn main() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("verify.btc");
    let written = |name: &str, text: String| {
        std::fs::write(&file, text).unwrap();
        row(name, &[file.to_str().unwrap()]);
    };
    println!("| Tree | Verdicts | States | `bt check` | `bt verify` | Memory |\n|---|---|---|---|---|---|");
    let mut convert = Command::new(BT);
    convert.args(["convert", "--to", "btc", "--nodes", &format!("{NAV2}/nav2_tree_nodes.xml")]);
    let converted = convert.arg(format!("{NAV2}/navigate_to_pose_w_replanning_and_recovery.xml"));
    let converted = converted.stderr(Stdio::inherit()).output().unwrap().stdout;
    written("Nav2's default", String::from_utf8(converted).unwrap() + NAV2_RULES);
    row("The arena", &["../examples/arena/trees/rules.btc", "--nodes", "../examples/arena/src/trees.rs"]);
    for nodes in [200, 2_000, 6_000, 20_000] {
        written(&format!("{nodes} nodes"), sized(nodes));
    }
    let (arms, rule) = ("while Sees => Work,\n".repeat(999), "rule one = at_most 1 active(Work);");
    written("1999 nodes in one `select`", format!("{NODES}tree main = select {{ {arms} }} {rule}"));
    for width in [4, 8, 10, 11, 12] {
        let children = "Work ".repeat(width);
        let rule = format!("rule all = at_most {width} active(Work);");
        written(
            &format!("`Parallel` of {width}, all named"),
            format!("{NODES}tree main = Parallel {{ {children}}} {rule}"),
        );
    }
    let (others, rule) =
        ("Work ".repeat(1000), "rule r = success(Grip) needs success(Sees) since success(Grip);");
    written(
        "`Parallel` of 1001, one named",
        format!("{NODES}tree main = Parallel {{ Sees && Grip  {others}}} {rule}"),
    );
}
