use crate::SECOND;
use bracetree::observe::{LastTick, Why};
use bracetree::{Cause, NodeId, Status, Tree, behavior_tree};

behavior_tree! {
    pub trait Nodes;
    node Guard -> bool
    node Other
    node Work

    pub tree Guarded = ReactiveSequence { Guard  Sequence { Work } }
    pub tree Preempted = ReactiveFallback { #[name = "flee"] Sequence { x = 1  !Guard  x > 0  Other }  Work }
    pub tree Late = Sequence { Timeout (time <- 1s) { Work } }
    pub tree Raced = Race { Work  Other }
    pub tree Counted = Parallel (success_count <- 1) { Other  Work }
    pub tree Matched(inout n: i32 = 0) = ReactiveSequence { n += 1  match n { 1 => Work, _ => Other } }
    pub tree Overflowed(inout n: u8 = 254) = ReactiveSequence { Sequence { n += 1 }  Work }
    pub tree Called = ReactiveSequence { Guard  Late }
}

fn world(other: &str) -> ScriptedNodes {
    let mut world = ScriptedNodes::new();
    world.script("Guard", "SF").script("Work", "R").script("Other", other);
    world
}

/// Why `Work` is halted in the second tick.
fn cause(mut tree: impl Tree<ScriptedNodes>, other: &str) -> String {
    let (mut world, mut why) = (world(other), Why::new());
    (0..2).for_each(|_| _ = tree.tick_with(world.advance(SECOND), &mut why));
    let description = tree.description();
    let work = description.nodes().find(|node| node.title() == "Work").unwrap();
    why.halt_of(work.id()).expect("a halt").describe(&description).to_string()
}

#[test]
fn names_the_guard_the_timer_or_the_sibling() {
    for (cause, expected) in [
        (cause(Guarded::new(), "R"), "by ReactiveSequence because Guard failed"),
        (cause(Called::new(), "R"), "by ReactiveSequence because Guard failed"),
        (cause(Preempted::new(), "R"), "by ReactiveFallback because flee is running after Guard failed"),
        (cause(Late::new(), "R"), "by Timeout because its time ran out"),
        (cause(Raced::new(), "RF"), "by Race because Other failed"),
        (cause(Counted::new(), "RS"), "by Parallel because Other succeeded"),
        (cause(Matched::new(), "R"), "by match n because it made a new choice"),
        (
            cause(Overflowed::new(), "R"),
            "by ReactiveSequence because Sequence failed after n = n + 1 failed (arithmetic overflowed)",
        ),
    ] {
        assert_eq!(cause, expected);
    }
}

#[test]
fn gives_the_parts_of_a_cause() {
    let (mut tree, mut world, mut last) = (Guarded::new(), world("R"), LastTick::new());
    (0..2).for_each(|_| _ = tree.tick_with(&mut world, &mut last));
    let visits = last.visits();
    let cause = visits[2].halt_cause().unwrap();
    let guard = Some((NodeId::new(1), Status::Failure));
    assert_eq!((cause.by(), cause.child(), cause.fault()), (Some(NodeId::ROOT), guard, None));
    assert_eq!((visits[3].halt_cause(), visits[1].halt_cause()), (Some(cause), None));
    let whole = format!("{last:#}");
    assert!(whole.contains("└─ Sequence  [halted by ReactiveSequence because Guard failed]  at"), "{whole}");
    assert_eq!(whole.matches("because").count(), 1);

    let (mut tree, mut why) = (Late::new(), Why::new());
    (0..2).for_each(|_| _ = tree.tick_with(world.advance(SECOND), &mut why));
    assert_eq!(why.halt_of(NodeId::new(2)).unwrap().fault(), Some(Cause::Timeout));
}

#[test]
fn the_host_is_named_even_after_a_panic_left_ticks_open() {
    let (mut tree, mut world, mut why) = (Raced::new(), world("R"), Why::new());
    tree.tick_with(&mut world, &mut why);
    world.on.other(|| -> bool { panic!("tripped") });
    let tick = std::panic::AssertUnwindSafe(|| tree.tick_with(&mut world, &mut why));
    assert!(std::panic::catch_unwind(tick).is_err());
    tree.halt_with(&mut world, &mut why);
    let causes =
        [0, 1].map(|id| why.halt_of(NodeId::new(id)).unwrap().describe(&tree.description()).to_string());
    assert_eq!(causes, ["by the host"; 2]);
}
