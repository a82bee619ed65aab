//! Seeded random trees, run here and on the real BehaviorTree.CPP. They agree, or a warning names the difference.

use crate::sandbox::{Outcome, Sandbox};
use fastrand::Rng;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

const TICKS: usize = 10;

static ORACLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("oracle");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/oracle/build.sh");
    assert!(Command::new("sh").arg(script).arg(&folder).status().unwrap().success());
    folder.join("oracle")
});

/// `BT_SEEDS=5000` searches further.
fn seeds() -> u64 {
    std::env::var("BT_SEEDS").map_or(400, |count| count.parse().unwrap())
}

/// What the leaves and the host do.
struct Play {
    scripts: Vec<String>,
    halt: Option<usize>,
}

impl Play {
    fn new(rng: &mut Rng, xml: &str) -> Play {
        let leaves = ["A", "B", "C", "D", "Cond"]
            .into_iter()
            .filter(|leaf| xml.contains(&format!("<{leaf}/")) || xml.contains(&format!("<{leaf} ")));
        let scripts = leaves.map(|leaf| {
            let letters = if leaf == "Cond" { &["S", "F"][..] } else { &["S", "S", "F", "R", "R"] };
            format!("{leaf}={}", (0..rng.usize(3..8)).map(|_| pick(rng, letters)).collect::<String>())
        });
        let scripts = scripts.collect();
        // The host's halt there also runs the `_onHalted` of idle nodes.
        Play { scripts, halt: (rng.bool() && !xml.contains("_onHalted")).then(|| rng.usize(1..TICKS)) }
    }

    fn there(&self, sandbox: &Sandbox) -> Outcome {
        let halts = self.halt.map_or("-".to_owned(), |tick| tick.to_string());
        let mut oracle = Command::new(&*ORACLE);
        let mut outcome = Outcome::from(
            oracle
                .arg(sandbox.path("a.xml"))
                .args([TICKS.to_string(), halts])
                .args(&self.scripts)
                .output()
                .unwrap(),
        );
        outcome.stdout = outcome.stdout.replace(r#""status":"K""#, r#""status":"S""#);
        outcome
    }

    fn here(&self, sandbox: &Sandbox, file: &str) -> Outcome {
        let mut line = format!("run {file} --json --ticks {TICKS}");
        line.extend(self.scripts.iter().map(|script| format!(" --script {script}")));
        line.extend(self.halt.map(|tick| format!(" --halt-before {tick}")));
        sandbox.bt(&line)
    }
}

/// How the runs that were compared came out.
#[derive(Default)]
struct Tally {
    agreed: u64,
    warned: u64,
    silent: Vec<String>,
}

impl Tally {
    fn add(&mut self, case: &str, play: &Play, [here, there]: [&Outcome; 2], has_warning: bool) {
        if here.stdout == there.stdout {
            self.agreed += 1;
        } else if has_warning {
            self.warned += 1;
        } else {
            let (scripts, halt) = (&play.scripts, play.halt);
            let runs = format!("here:\n{}there:\n{}{}", here.stdout, there.stdout, there.stderr);
            self.silent.push(format!("{case}\n{scripts:?} {halt:?}\n{runs}"));
        }
    }

    fn check(self) {
        let Tally { agreed, warned, silent } = self;
        println!("of {} trees {agreed} agree, and {warned} differ with a warning", seeds());
        assert!(silent.is_empty(), "{} differ with no warning:\n{}", silent.len(), silent.join("\n"));
        assert!(agreed > seeds() * 2 / 3, "too few runs were compared and agreed");
    }
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Whether a conversion named a way in which its result runs differently. A lint or a changed name is none.
fn warns(stderr: &str) -> bool {
    stderr.split("\n\n").any(|message| {
        (message.contains("BehaviorTree.CPP") || message.contains("Nav2")) && !message.contains("allows no")
    })
}

const TESTS: [&str; 10] = [
    "on",
    "!on",
    "n < 2",
    "n == 1 || !on",
    "(n & 1) != 0",
    "n / 2 > 0.7",
    "s == 'a'",
    "(s .. 'x') != 'bx'",
    "0 < n <= 2",
    "!(on && n > 0)",
];
const STATEMENTS: [&str; 9] = [
    "n += 1",
    "on = !on",
    "n = 0",
    "s = on ? 'a' : 'b'",
    "n += n > 1",
    "m := n := 1",
    "n = n ^ 3",
    "on = n > 1 s = 'b'",
    "n = (on ? 1 : 2) + (m := 1)",
];

fn element(rng: &mut Rng, depth: u8, calls: bool) -> String {
    let escaped = |script: &str| script.replace('&', "&amp;").replace('<', "&lt;");
    let test = |rng: &mut Rng| escaped(pick(rng, &TESTS));
    let (tag, children) = match rng.u8(if depth == 0 { 0..7 } else { 0..24 }) {
        0 => (format!("Script code=\"{}\"", escaped(pick(rng, &STATEMENTS))), 0),
        1 => (format!("ScriptCondition code=\"{}\"", test(rng)), 0),
        2 if calls => (
            pick(
                rng,
                &[r#"SubTree ID="Sub" _autoremap="true""#, r#"SubTree ID="Sub" n="1" on="{on}" s="a""#],
            )
            .to_owned(),
            0,
        ),
        2..7 => (pick(rng, &["A", "B", "C", "D", "Cond"]).to_owned(), 0),
        7 => (
            format!(
                "Precondition if=\"{}\" else=\"{}\"",
                test(rng),
                pick(rng, &["SUCCESS", "FAILURE", "RUNNING", "SKIPPED"])
            ),
            1,
        ),
        8 => (
            pick(
                rng,
                &[
                    r#"Switch2 variable="{s}" case_1="a" case_2="b""#,
                    r#"Switch2 variable="{n}" case_1="1.0" case_2="0""#,
                ],
            )
            .to_owned(),
            3,
        ),
        9..13 => {
            let decorators = [
                "Inverter",
                "ForceSuccess",
                "ForceFailure",
                "KeepRunningUntilFailure",
                "RunOnce",
                r#"RunOnce then_skip="false""#,
                r#"Repeat num_cycles="2""#,
                r#"RetryUntilSuccessful num_attempts="3""#,
                r#"RateController hz="4""#,
                r#"LoopInt queue="2;0" value="{m}""#,
                r#"LoopString queue="b" value="{t}" if_empty="SKIPPED""#,
            ];
            (pick(rng, &decorators).to_owned(), 1)
        }
        13 => (
            pick(rng, &["WhileDoElse", "RecoveryNode", r#"RecoveryNode number_of_retries="2""#]).to_owned(),
            2,
        ),
        14..19 => {
            let controls = [
                "IfThenElse",
                "TryCatch",
                "Parallel",
                r#"Parallel success_count="1" failure_count="2""#,
                r#"Parallel success_count="0""#,
                r#"Parallel success_count="1" failure_count="0""#,
                "ParallelAll",
                r#"ParallelAll max_failures="0""#,
                "PipelineSequence",
                "NonblockingSequence",
                "RoundRobin",
                r#"RoundRobin wrap_around="true""#,
                r#"PersistentSequence current_child_idx="{step}""#,
            ];
            (pick(rng, &controls).to_owned(), rng.u8(2..4))
        }
        _ => (
            pick(
                rng,
                &["Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "SequenceWithMemory"],
            )
            .to_owned(),
            rng.u8(1..4),
        ),
    };
    let mut guards = String::new();
    if rng.u8(..4) == 0 {
        guards += &format!(
            " {}=\"{}\"",
            pick(rng, &["_skipIf", "_skipIf", "_while", "_failureIf", "_successIf"]),
            test(rng)
        );
    }
    if rng.u8(..6) == 0 {
        guards += &format!(
            " {}=\"{}\"",
            pick(rng, &["_onSuccess", "_onFailure", "_post", "_onHalted"]),
            escaped(pick(rng, &STATEMENTS))
        );
    }
    let mut inner: String = (0..children).map(|_| element(rng, depth - 1, calls)).collect();
    // What a running condition does to the branch is a stated difference.
    if tag == "WhileDoElse" {
        inner.insert_str(0, "<Cond/>");
    }
    format!("<{tag}{guards} >{inner}</{}>", tag.split(' ').next().unwrap())
}

#[test]
#[ignore = "reads ../shared"]
fn shared_random_xml_runs_here_as_it_does_there() {
    let mut tally = Tally::default();
    for seed in 0..seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (main, sub) = (element(rng, 3, true), element(rng, 1, false));
        let start = r#"<RunOnce><Script code="n := 0; m := 0; on := false; s := 'a'; step := 0"/></RunOnce>"#;
        let xml = format!(
            r#"<root BTCPP_format="4" main_tree_to_execute="main"><BehaviorTree ID="main"><ReactiveSequence>{start}
            <Script code="on = !on || m > 0"/>{main}</ReactiveSequence></BehaviorTree><BehaviorTree ID="Sub">{}</BehaviorTree></root>"#,
            if main.contains("SubTree") {
                format!(r#"<IfThenElse><Script code="step := 0"/>{sub}</IfThenElse>"#)
            } else {
                "<AlwaysSuccess/>".to_owned()
            },
        );
        let (sandbox, play) = (Sandbox::new().with("a.xml", &xml), Play::new(rng, &xml));
        let (there, here) = (play.there(&sandbox), play.here(&sandbox, "a.xml"));
        if there.code == Some(0) && !there.stderr.contains("quirk") {
            assert_eq!(here.code, Some(0), "seed {seed}: {xml}\n{}", here.stderr);
            tally.add(&format!("seed {seed}: {xml}"), &play, [&here, &there], warns(&here.stderr));
        }
    }
    tally.check();
}

fn node(rng: &mut Rng, depth: u8, calls: bool) -> String {
    let test = |rng: &mut Rng| {
        pick(rng, &["on", "n < 2", "n == 1 || on == false", "s == \"1.10\"", "n * 2 - 1 > n", "(n & 1) == 0"])
    };
    let children =
        |rng: &mut Rng, count: u8| (0..count).map(|_| node(rng, depth - 1, calls) + "; ").collect::<String>();
    match rng.u8(if depth == 0 { 0..7 } else { 0..22 }) {
        0 => pick(rng, &["n += 1", "on = !on", "n = 0", "s = \"1.1\"", "s = \"1.10\"", "on = n > 1"])
            .to_owned(),
        1 => format!("({})", test(rng)),
        2 if calls => pick(
            rng,
            &[
                "root (n, on, s)",
                "#[name = \"x\"] leaf (flag <- true, id <- \"007\")",
                "leaf (flag <- n > 0, id <- s)",
            ],
        )
        .to_owned(),
        2..7 => pick(rng, &["A", "B", "C", "D", "Cond", "A", "B", "AlwaysRunning", "Skip"]).to_owned(),
        7 => format!("if ({}) {{ {} }} else {{ {} }}", test(rng), children(rng, 1), children(rng, 2)),
        8 => {
            format!("match n {{ 0 => {{ {} }}, 1 => {{ {} }}, _ => A }}", children(rng, 1), children(rng, 1))
        }
        9 => format!(
            "match s {{ \"1.1\" => {{ {} }}, \"1.10\" => {{ {} }}, _ => B }}",
            children(rng, 1),
            children(rng, 1)
        ),
        10 => format!(
            "select {{ while {} => {{ {} }}, if {} => {{ {} }}, _ => Skip }}",
            test(rng),
            children(rng, 1),
            test(rng),
            children(rng, 1)
        ),
        11..15 => {
            let decorators = [
                "Inverter",
                "ForceSuccess",
                "KeepRunningUntilFailure",
                "RunOnce",
                "Repeat (n <- 2)",
                "Retry (n <- n + 1)",
                "RateController (hz <- 4)",
                "Skip (when <- on)",
                "Skip (when <- n == 1)",
            ];
            format!("{} {{ {} }}", pick(rng, &decorators), children(rng, 1))
        }
        _ => {
            let controls = [
                "Sequence",
                "Fallback",
                "ReactiveSequence",
                "ReactiveFallback",
                "SequenceWithMemory",
                "Parallel",
                "Parallel (success_count <- 1)",
                "ParallelAll",
                "TryCatch",
                "RecoveryNode",
                "PipelineSequence",
                "NonblockingSequence",
                "RoundRobin",
                "RoundRobin (wrap_around <- true)",
            ];
            format!("{} {{ {} }}", pick(rng, &controls), children(rng, 2))
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn shared_random_trees_run_there_as_they_do_here() {
    let mut tally = Tally::default();
    for seed in 0..seeds() {
        let rng = &mut Rng::with_seed(seed);
        let text = format!(
            "node A node B node C node D node Cond -> bool
            tree main = Sequence {{ RunOnce {{ Sequence {{ n = 0; on = false; s = \"\" }} }}; {} }}
            tree root(inout n: i32, inout on: bool, inout s: String) = Sequence {{ {} }}
            tree leaf(in flag: bool, in id: String) = if (flag) {{ id == \"007\" && C }} else {{ D }}",
            node(rng, 3, true),
            node(rng, 1, false),
        );
        let sandbox = Sandbox::new().with("a.btc", &text);
        let converted = sandbox.bt("convert a.btc --tree main -o a.xml");
        assert_eq!(converted.code, Some(0), "seed {seed}: {text}\n{}", converted.stderr);
        let play = Play::new(rng, &sandbox.read("a.xml"));
        let (there, here) = (play.there(&sandbox), play.here(&sandbox, "a.btc"));
        if !there.stderr.contains("quirk") {
            tally.add(&format!("seed {seed}: {text}"), &play, [&here, &there], warns(&converted.stderr));
        }
    }
    tally.check();
}
