//! The one rule. Each case is put through `update`, and through `migrate` from JSON and from postcard.

use super::{World, load, program};
use bracetree::edit::Report;
use bracetree::snapshot::{migrate, restore};
use bracetree::{Description, Event, Inspect, Observer};

/// Runs `old` for some ticks and edits it. Gives the report, and the calls of the edit and of some more ticks.
#[track_caller]
fn edit(old: &str, before: usize, new: &str, after: usize) -> (Report, String) {
    let (mut agent, mut world) = (load(old), World::default());
    world.run(&mut agent, before);
    let (outline, json, bytes) =
        (agent.outline(), serde_json::to_value(&agent).unwrap(), postcard::to_allocvec(&agent).unwrap());
    let [mut first, mut second] = [world.clone(), world.clone()];
    let (from_json, json_report) = migrate(load(new), &outline, json, &mut first).unwrap();
    let (migrated, report) =
        migrate(load(new), &outline, &mut postcard::Deserializer::from_bytes(&bytes), &mut second).unwrap();
    let saved_again = restore(load(new), serde_json::to_value(&migrated).unwrap()).unwrap();
    assert_eq!([&agent.update(&program(new), &mut world).unwrap(), &json_report], [&report; 2]);
    let stories = [(agent, world), (from_json, first), (saved_again, second)]
        .map(|(mut agent, mut world)| format!("{} > {}", world.calls(), world.run(&mut agent, after)));
    assert_eq!([&stories[1], &stories[2]], [&stories[0]; 2]);
    (report, stories[0].trim().to_owned())
}

#[track_caller]
fn spares(old: &str, before: usize, new: &str, calls: &str) {
    let (report, story) = edit(old, before, new, calls.split('|').count());
    assert_eq!(
        (report.to_string(), story),
        ("nothing was interrupted or lost".into(), format!("> {calls}").trim().into())
    );
}

#[track_caller]
fn halts(old: &str, before: usize, new: &str, calls: &str) -> String {
    let (report, story) = edit(old, before, new, calls.split('|').count());
    assert_eq!(story, calls);
    report.to_string().replace('\n', "; ")
}

#[test]
fn an_edit_beside_the_running_path_interrupts_nothing() {
    spares("Claim && Work", 1, "Claim && Work && Release", "work 2 at 1 | work 3 at 1, release, Success");
    spares("Work", 1, "Sequence { Work Release }", "work 2 at 1");
    spares(
        "Claim && Work",
        1,
        "ReactiveFallback { Threat && Patrol  Sequence { Claim Work Pay } }",
        "work 2 at 1",
    );
    spares(
        "select { while Threat => Rest, _ => Work }",
        1,
        "select { if Threat => Patrol, while Threat => Rest, _ => Work }",
        "work 2 at 1",
    );
    spares("Pay && Claim && Work", 1, "tree main = Pay && job  tree job = Claim && Work", "work 2 at 1");
    spares(
        "tree main = a  tree a = Claim && Work",
        1,
        "tree main = b  tree b = Claim && Work && Pay",
        "work 2 at 1",
    );
    spares("Parallel { Claim Work }", 1, "Parallel { Patrol Work Claim }", "patrol, work 2 at 1");
    spares("Race { Work Patrol }", 1, "Race { Patrol Rest Work }", "patrol, rest 1, work 2 at 1");
    spares(
        "RandomSequence { Work Pay }",
        2,
        "RandomSequence { Claim Pay Work }",
        "work 3 at 1, claim, Success",
    );
    spares(
        "Utility { #[score = 1] Work }",
        1,
        "Utility { #[score = 0] Patrol  #[score = 2] Work }",
        "work 2 at 1",
    );
}

#[test]
fn guards_counts_times_and_constants_are_tuned_under_a_running_node() {
    let guarded = |guard| format!("tree main(in hp = 0.5) = select {{ if {guard} => Work, _ => Patrol }}");
    spares(&guarded("hp < 0.8"), 1, &guarded("Threat && hp < 0.1"), "work 2 at 1");
    spares(
        "tree main(in hp = 0.5) = hp < 0.8 && Work",
        1,
        "tree main(in hp = 0.5) = hp < 0.9 && Work",
        "work 2 at 1",
    );
    spares("Repeat (n <- 9) { Work }", 5, "Repeat (n <- 3) { Work }", "work 2 at 1 | work 3 at 1, Success");
    spares("Repeat (n <- -1) { Work }", 1, "Repeat (n <- 1) { Work }", "work 2 at 1 | work 3 at 1, Success");
    spares(
        "Timeout (time <- 9s) { Patrol }",
        2,
        "Timeout (time <- 3s) { Patrol }",
        "patrol | halt patrol, Failure",
    );
    spares(
        "Wait (time <- 1s) && Wait (time <- 2s)",
        2,
        "Wait (time <- 2s) && Wait (time <- 3s)",
        " |  | Success",
    );
    spares(
        "Work (speed <- PACE)",
        1,
        "const PACE: u32 = 5;  tree main = Work (speed <- PACE)",
        "work 2 at 5",
    );
}

#[test]
fn a_variable_that_a_guard_has_bound_follows_that_guard() {
    let tree = |first| {
        format!(
            "tree main(inout a: Spot, in b: Spot) = See (at -> a) && select {{ {first} if let Some(at) = a => Walk (to <- at) }}"
        )
    };
    spares(
        &tree(""),
        1,
        &tree("if let Some(at) = b => Walk (to <- at, speed <- 2.0),"),
        "walk None Some(Spot(7))",
    );
}

#[test]
fn a_new_step_starts_its_sequence_again_and_nothing_above_that() {
    let report = halts("Sequence { Work }", 1, "Sequence { Claim Work }", "halt work 1 > claim, work 1 at 1");
    assert_eq!(
        report,
        "halted Work: the steps that lead to it changed; halted Sequence: its branch starts again; restarted Sequence"
    );
    for outer in ["Sequence { Pay @ }", "if Pay { @ }", "select { if Pay => { @ } }", "Sequence { Pay !@ }"] {
        let [old, new] =
            ["Sequence { Work }", "Sequence { Claim Work }"].map(|inner| outer.replace('@', inner));
        halts(&old, 1, &new, "halt work 1 > claim, work 1 at 1");
    }
    let job = |steps| format!("tree main = Pay && job  tree job = Sequence {{ {steps} }}");
    halts(&job("Work"), 1, &job("Claim Work"), "halt work 1 > claim, work 1 at 1");
    halts(
        "Parallel { Patrol Sequence { Work } }",
        1,
        "Parallel { Patrol Claim && Work }",
        "halt work 1 > patrol, claim, work 1 at 1",
    );
    halts("Turns { Sequence { Work } }", 1, "Turns { Claim && Work }", "halt work 1 > claim, work 1 at 1");
    halts(
        "Finally { Sequence { Work } Release }",
        1,
        "Finally { Claim && Work  Release }",
        "halt work 1 > claim, work 1 at 1",
    );
    halts(
        "Timeout (time <- 3s) { Sequence { Patrol } }",
        2,
        "Timeout (time <- 3s) { Claim && Patrol }",
        "halt patrol > claim, patrol | halt patrol, Failure",
    );
    halts(
        "Repeat (n <- 2) { Sequence { Work } }",
        4,
        "Repeat (n <- 2) { Sequence { Claim } }",
        "halt work 2 > claim, Success",
    );
}

#[test]
fn a_node_that_is_gone_or_rebound_is_halted() {
    let report = halts("Claim && Work", 2, "Claim && Work (speed <- 2)", "halt work 2 > claim, work 1 at 2");
    assert!(report.starts_with("halted Work: its bindings or its declaration changed"), "{report}");
    assert!(halts("Patrol", 1, "Work", "halt patrol > work 1 at 1").starts_with("halted Patrol: it is gone"));
    halts("Parallel { Work Patrol }", 1, "Parallel { Work }", "halt patrol > work 2 at 1");
    halts("Parallel { Pay Work }", 1, "Parallel { Work }", "halt work 1 > work 1 at 1");
    halts("Turns { Work }", 1, "Turns { Pay Work }", "halt work 1, halt turns > work 1 at 1");
    halts("Work", 1, "Timeout (time <- 1s) { Work }", "halt work 1 > work 1 at 1");
    halts("select { _ => Work }", 1, "select { if Threat => Work, _ => Patrol }", "halt work 1 > patrol");
    let call = |arguments| {
        format!("tree main(in hp = 8.0f32) = go {arguments}  tree go(in speed?: f32) = Walk (speed)")
    };
    halts(&call("(speed <- hp / 2)"), 1, &call(""), "> walk None None");
}

#[test]
fn what_outlasts_a_run_is_kept_or_reported() {
    let old = "tree main = RunOnce { Pay } && ForceSuccess { Cooldown (time <- 9s) { Claim } } && Rest";
    halts(old, 2, &old.replace("= RunOnce", "= Release && RunOnce"), "> release, rest 103");
    let report = halts(&old.replace("main", "main(in gold = 1)"), 1, "Patrol", "> patrol");
    let lost = "lost the variable `gold`; lost the result of RunOnce; lost the timer of Cooldown; lost the memory of Rest";
    assert!(report.ends_with(lost), "{report}");
    let steps = |steps| format!("SequenceWithMemory {{ {steps} }}");
    spares(&steps("Pay Claim"), 1, &steps("Pay Claim Release"), "claim | release, Success");
    halts(&steps("Pay Work"), 2, &steps("Claim Pay Work"), "halt work 1 > claim");
}

#[test]
fn labels_decide_between_nodes_that_look_alike() {
    let tree = |a, b| {
        format!("Parallel {{ #[name = \"{a}\"] Rest  WaitTicks (n <- 1) && (#[name = \"{b}\"] Rest) }}")
    };
    halts(&tree("a", "b"), 3, &tree("b", "a"), "> rest 103 | rest 104, rest 104");
}

#[test]
fn a_variable_keeps_its_value_by_name_and_type_and_a_variant_by_name() {
    let old = "enum M { A, B }  tree main = Sequence { var same = 1  var retyped = 2  var kept = M::B  var gone = M::A  Patrol }";
    let new =
        "enum M { C, B }  tree main(in same = 0, in retyped = 0.5, in kept = M::C, in gone = M::C) = Patrol";
    let (report, _) = edit(old, 1, new, 1);
    assert_eq!(report.lost().iter().map(|lost| lost.name()).collect::<Vec<_>>(), ["retyped", "gone"]);
    let (mut agent, mut values) = (load(old), Vec::new());
    agent.update(&program(new), &mut World::default()).unwrap();
    agent.variables(&mut |variable| values.push(variable.value().to_string()));
    assert_eq!(values, ["1", "0.5", "B", "C"]);
}

#[test]
fn a_halt_that_takes_time_stops_the_whole_tree_first() {
    let tree = |to| format!("Parallel {{ Patrol  Finally {{ Drive (to <- {to}) Release }} }}");
    halts(
        &tree(1),
        1,
        &tree(2),
        "halt patrol, halt drive, brake 1 > brake 2 | brake 3, release, patrol, drive to 2",
    );
    halts(
        "Finally { Work Release }",
        1,
        "Claim && Finally { Patrol Release }",
        "halt work 1, release > claim, patrol",
    );
}

#[test]
fn a_saved_cleanup_is_held_to_the_rule_since_no_halt_will_end_it() {
    let (mut agent, mut world) = (load("Finally { Pay Sequence { Work } }"), World::default());
    world.run(&mut agent, 1);
    let (new, saved) =
        (load("Claim && Finally { Pay Sequence { Release Work } }"), serde_json::to_value(&agent).unwrap());
    let (mut migrated, _) = migrate(new, &agent.outline(), saved, &mut world).unwrap();
    assert_eq!(world.run(&mut migrated, 1), "halt work 1, release, work 1 at 1, work 2 at 1");
}

#[test]
fn a_stop_that_has_begun_goes_on() {
    let old = "Timeout (time <- 1s) { Drive } || Patrol";
    spares(old, 2, "Timeout (time <- 5s) { Drive } || Work", "brake 2 | brake 3, work 1 at 1");
    halts(old, 2, &format!("ForceSuccess {{ {old} }}"), "brake 2 > brake 3, drive to 0");
}

#[test]
fn an_agent_takes_each_program_once_and_tells_an_observer_of_the_halts() {
    struct Halts(Vec<String>);
    impl Observer for Halts {
        fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
            self.0.extend(
                matches!(event, Event::Halt(_)).then(|| tree.node(event.node()).unwrap().to_string()),
            );
        }
    }
    let (mut agent, mut world, mut halts) =
        (load("Parallel { Patrol !Work }"), World::default(), Halts(Vec::new()));
    world.run(&mut agent, 1);
    assert!(agent.update(&program("pub tree other = Work"), &mut world).is_err());
    let new = program("Parallel { Patrol !Rest }");
    assert_eq!(agent.update_with(&new, &mut world, &mut halts).unwrap().halted().len(), 2);
    assert!(agent.update(&new, &mut world).unwrap().is_empty());
    assert!(agent.reload_with(&program("Work"), &mut world, &mut halts).unwrap());
    assert_eq!(halts.0, ["Work", "Inverter", "Patrol", "Parallel"]);
}

#[test]
fn a_reload_forgets_an_argument_that_is_no_longer_passed() {
    let call = |arguments| {
        format!("tree main(in hp = 8.0f32) = go {arguments}  tree go(in speed?: f32) = Walk (speed)")
    };
    let (mut agent, mut world) = (load(&call("(speed <- hp / 2)")), World::default());
    assert_eq!(world.run(&mut agent, 1), "walk Some(4.0) None");
    agent.reload(&program(&call("")), &mut world).unwrap();
    assert_eq!(world.run(&mut agent, 1), "walk None None");
}
