use crate::SECOND;
use bracetree::observe::{Explanation, LastTick, Why};
use bracetree::{NodeId, Status, Tree, behavior_tree};

behavior_tree! {
    pub trait Nodes;
    node High -> bool
    node Own -> bool
    node Low -> bool
    node Drive { winds_down }
    node Work
    node Release

    pub tree Chooser = select { while High => Work, while Own => Drive, while Low => Release }
    pub tree Unsure(inout n: u8 = 254) = select { while !(Sequence { n += 1 }) => Work, _ => Drive }
    pub tree Late = Sequence { Timeout (time <- 1s) { Drive } }
    pub tree Guarded = ReactiveSequence { Own  Drive }
    pub tree Tidy = ReactiveSequence { Own  Sequence { Finally { Work  Release } } }
    pub tree Paced = Every (time <- 10s) { Sequence { Own  Low } }
}

fn world(scripts: &[(&str, &str)], wind_down: &str) -> ScriptedNodes {
    let mut world = ScriptedNodes::new();
    world.script("High", "F").script("Drive", "R").script("Work", "R").script_wind_down("Drive", wind_down);
    for (node, script) in scripts {
        world.script(node, script);
    }
    world
}

/// The chain without its positions.
fn chain(explanation: Option<Explanation<'_>>) -> String {
    let links = explanation.expect("a failure").chain().map(|link| link.to_string());
    links.map(|link| link.split(", at ").next().unwrap().to_owned()).collect::<Vec<_>>().join(" > ")
}

/// Ticks a tree a second apart until it ends.
fn run(tree: &mut impl Tree<ScriptedNodes>, mut world: ScriptedNodes) -> Why {
    let mut why = Why::new();
    assert!((0..9).any(|_| !tree.tick_with(world.advance(SECOND), &mut why).is_running()));
    why
}

#[test]
fn a_select_halts_for_a_higher_guard_or_for_the_arms_own() {
    let cause = |tree: &mut dyn Tree<ScriptedNodes>, scripts| {
        let (mut world, mut why) = (world(scripts, "RS"), Why::new());
        (0..3).for_each(|_| _ = tree.tick_with(&mut world, &mut why));
        let drive = tree.description().nodes().find(|node| node.title() == "Drive").unwrap();
        why.halt_of(drive.id()).unwrap().describe(&tree.description()).to_string()
    };
    assert_eq!(cause(&mut Chooser::new(), &[("High", "FS")]), "by select because High succeeded");
    assert_eq!(cause(&mut Chooser::new(), &[("Own", "SF")]), "by select because Own failed");
    assert_eq!(
        cause(&mut Unsure::new(), &[]),
        "by select because Inverter failed after n = n + 1 failed (arithmetic overflowed)"
    );
}

#[test]
fn a_failure_that_waited_for_a_stop_is_explained() {
    assert_eq!(
        chain(run(&mut Late::new(), world(&[], "RRS")).failure()),
        "Sequence failed > Timeout (time <- 1s) failed because its time ran out"
    );
    assert_eq!(
        chain(run(&mut Guarded::new(), world(&[("Own", "SF")], "RRS")).failure()),
        "ReactiveSequence failed > Own failed 2 ticks ago"
    );
}

#[test]
fn a_failed_stop_leads_to_the_wind_down_or_the_cleanup() {
    for wind_down in ["F", "RF"] {
        assert_eq!(
            chain(run(&mut Guarded::new(), world(&[("Own", "SF")], wind_down)).failure()),
            "ReactiveSequence failed because a wind-down or a cleanup failed > Drive failed to stop"
        );
        assert_eq!(
            chain(run(&mut Tidy::new(), world(&[("Own", "SF"), ("Release", wind_down)], "S")).failure()),
            "ReactiveSequence failed because a wind-down or a cleanup failed > Sequence failed to stop \
             > Finally failed to stop > cleanup: Release failed"
        );
    }
    let (mut tree, mut world, mut why) = (Guarded::new(), world(&[], "RF"), Why::new());
    tree.tick(&mut world);
    while tree.stop_with(&mut world, &mut why).is_running() {}
    assert_eq!(chain(why.failure()), "ReactiveSequence failed to stop > Drive failed to stop");
}

#[test]
fn finally_and_every_are_decided_by_the_child_that_failed() {
    for (scripts, decider) in
        [([("Work", "F"), ("Release", "RS")], "Work"), ([("Work", "S"), ("Release", "F")], "Release")]
    {
        let why = run(&mut Tidy::new(), world(&scripts, "S"));
        assert_eq!(why.failure().unwrap().decider().node().title(), decider);
    }
    let (mut tree, mut world, mut why) = (Paced::new(), world(&[("Low", "F")], "S"), Why::new());
    (0..2).for_each(|_| _ = tree.tick_with(&mut world, &mut why));
    assert!(chain(why.failure()).ends_with("failed > Sequence failed 1 tick ago > Low failed 1 tick ago"));
}

#[test]
fn each_step_of_a_stop_is_a_record_of_its_own() {
    let (mut tree, mut world, mut last) = (Tidy::new(), world(&[("Release", "RRS")], "S"), LastTick::new());
    tree.tick(&mut world);
    let steps =
        [(); 3].map(|()| (tree.stop_with(&mut world, &mut last), last.to_string(), last.visits().len()));
    let expected = "\
stopping ReactiveSequence  [halted, then stopping]
         ├─ Own
stopping └─ Sequence  [halted, then stopping]
stopping    └─ Finally  [halted, then stopping]
halted         ├─ body: Work
Running        └─ cleanup: Release";
    assert_eq!(steps[0].1, expected);
    assert_eq!((steps[1].0, steps[1].2, steps[1].1.contains("halted")), (Status::Running, 4, false));
    assert!(
        steps[2].1.starts_with("stopped  ReactiveSequence\n")
            && steps[2].1.ends_with("Success        └─ cleanup: Release")
    );
    let root = last.visits().into_iter().find(|visit| visit.node().id() == NodeId::ROOT).unwrap();
    assert!(root.was_halted() && !root.is_stopping());
}
