//! Rust's values in `bt run` and `bt convert`.

use crate::sandbox::Sandbox;

const NODES: &str = "use struct Spot { x: f32, fn length(self) -> f32; }
use enum Job { Idle, Haul(u8), Build { at: Spot } }
use enum Fault { NoPath, Busy }
const SIGHT: f32 = 12.0;
fn hp() -> i32;
node Plan -> Result<Status, Fault>
node Carry { in item: u8 }
node Rest
";

fn colony(tree: &str) -> Sandbox {
    Sandbox::new().with("nodes.btc", NODES).with("a.btc", tree)
}

/// The root's status on each tick.
fn statuses(tree: &str, flags: &str) -> String {
    let printed = colony(tree).bt(&format!("run a.btc --nodes nodes.btc --json {flags}")).ok();
    printed.lines().map(|line| &line["{\"status\":\"".len()..][..1]).collect()
}

#[test]
fn queries_functions_and_errors_are_scripted_by_tick() {
    assert_eq!(statuses("tree main = self.hp() > 20", "--set 1:self.hp=30 --set 2:self.hp=5"), "FSF");
    let far = "tree main(in at: Spot) = at.length() > SIGHT";
    assert_eq!(statuses(far, "--set at=Spot{x:1} --set Spot::length=13 --set 1:Spot::length=11"), "SF");
    let plan = "tree main = Plan (error -> why) || match why { Fault::Busy => Rest, _ => AlwaysFailure }";
    assert_eq!(statuses(plan, "--script Plan=F --set 1:Plan.error=Busy --set 2:Plan.error=NoPath"), "FSF");
    colony(plan).bt("run a.btc --nodes nodes.btc --set self.hq=1").fails(1, "`self.hp`");
}

#[test]
fn a_variable_takes_a_value_with_data_and_is_unset_by_none() {
    let tree = "tree main(in job: Job) = match job {
        Job::Haul(item) => item == 3, Job::Build { at } => at.x > 1.0, Job::Idle => AlwaysRunning,
    }";
    let flags = "--set job=Job::Haul(3) --set 1:job=Job::Haul(4) --set 2:job=Job::Build{at:Spot{x:2}} \
        --set 3:job=Idle --set 4:job=None";
    assert_eq!(statuses(tree, flags), "SFSRF");
    assert_eq!(statuses("tree main(in name: String) = name == \"None\"", "--set name=None"), "S");
    assert_eq!(statuses("tree main(in name: String) = name == \"a{b}\"", "--set name=a{b}"), "S");
    assert_eq!(statuses("use struct Id { 0: u8 } tree main(in id: Id) = id.0 == 3", "--set id=Id(3)"), "S");
    for (value, message) in [
        ("Job::Build{at:Spot{x:2", "expected `,` or `}`"),
        ("Job::Build{at:home}", "expected `Spot { x: ... }`"),
        ("Job::Build{at:Spot{y:2}}", "no field `y`"),
        ("Job::Haul(300)", "`u8`"),
    ] {
        colony(tree).bt(&format!("run a.btc --nodes nodes.btc --set job={value}")).fails(1, message);
    }
}

#[test]
fn a_file_is_converted_with_the_declarations_that_it_needs() {
    let sandbox = colony("tree main(in at: Spot) = at.x < SIGHT && self.hp() > 1");
    sandbox.bt("convert a.btc --nodes nodes.btc -o alone.btc").ok();
    assert_eq!(sandbox.bt("check alone.btc").quiet(), "");
}

#[test]
fn each_form_without_a_twin_is_refused_by_name() {
    let forms = ["self.hp()", "at.x", "at.length()", "list[0]", "list.len()", "(n as f32)"];
    let conditions = forms.map(|form| (format!("{form} > 1"), form.trim_matches(['(', ')'])));
    let others = [("n = None", "n = None"), ("if let Some(m) = n { Carry (item <- m) }", "let Some(m) = n")];
    for (node, named) in conditions.into_iter().chain(others.map(|(node, named)| (node.to_owned(), named))) {
        let sandbox = colony(&format!("tree main(in at: Spot, in list: Vec<u8>, inout n: u8) = {node}"));
        // XML has `UnsetBlackboard`.
        let formats = if node == "n = None" { &["json"][..] } else { &["xml", "json"] };
        for format in formats {
            let outcome = sandbox.bt(&format!("convert a.btc --nodes nodes.btc --to {format}"));
            outcome.fails(1, "has no twin");
            let first = outcome.stderr.lines().next().unwrap();
            assert!(first.contains(named), "{first}");
        }
    }
}
