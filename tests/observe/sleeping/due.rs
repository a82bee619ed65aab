use super::ms;
use bracetree::Status::{Running, Success};
use bracetree::{Description, Due, Event, NodeId, Observer, Tree, behavior_tree};
use std::task::Waker;

behavior_tree! {
    #[dynamic(clock)]
    pub trait Nodes;
    fn hp() -> i32 { sleeps }
    fn luck() -> i32;
    node Heard { sleeps } -> bool
    node Seen -> bool
    node Idle { sleeps }
    node Walk
    node Drive { sleeps, winds_down }

    pub tree waits = Timeout (time <- 1s) { Sequence { Wait (time <- 300ms)  Idle } }
    pub tree drives = Drive
    pub tree looks = select { while Seen => Walk, _ => Drive }
}

/// Keeps when the last poll was due, and for which node.
struct Waking(String);

impl Observer for Waking {
    fn event(&mut self, _: &Description<'_>, _: Event<'_>) {}

    fn due(&mut self, tree: &Description<'_>, due: Due, node: Option<NodeId>) {
        let node = node.and_then(|node| tree.node(node)).map_or("-".into(), |node| node.to_string());
        self.0 = format!("{due:?} {}", node.split(" (").next().unwrap_or_default());
    }
}

fn world() -> ScriptedNodes {
    let mut world = ScriptedNodes::new();
    world
        .script("Heard", "F")
        .script("Seen", "F")
        .script("Idle", "R")
        .script("Walk", "R")
        .script("Drive", "R");
    world.on.hp(|| 50);
    world.on.luck(|| 50);
    world
}

fn told(tree: &mut impl Tree<ScriptedNodes>, world: &mut ScriptedNodes) -> String {
    let mut waking = Waking(String::new());
    tree.poll_with(world, Waker::noop(), &mut waking);
    waking.0
}

#[test]
fn a_poll_gives_the_soonest_deadline() {
    let (mut tree, mut world) = (Waits::new(), world());
    assert_eq!(tree.poll(world.set_time(ms(50)), Waker::noop()), (Running, Due::At(ms(350))));
    assert_eq!(tree.poll(world.set_time(ms(200)), Waker::noop()), (Running, Due::At(ms(350))));
    assert_eq!(told(&mut tree, world.set_time(ms(350))), "At(1.05s) Timeout");
    assert_eq!(told(&mut tree, world.set_time(ms(1050))), "Now -");
}

#[test]
fn an_observer_is_told_what_keeps_a_tree_awake() {
    assert_eq!(told(&mut Looks::new(), &mut world()), "Now Seen");
    for (text, expected) in [
        ("Idle", "Woken -"),
        ("AlwaysRunning", "Woken -"),
        ("Walk", "Now Walk"),
        ("WaitTicks (n <- 2)", "Now WaitTicks"),
        ("Repeat (n <- 2) { !Heard }", "Now Repeat"),
        ("Seen || Idle", "Woken -"),
        ("ReactiveFallback { Seen  Idle }", "Now Seen"),
        ("select { while Heard => Walk, while self.hp() < 20 => Walk, _ => Idle }", "Woken -"),
        ("select { if !Seen => Idle, _ => Walk }", "Woken -"),
        ("match self.luck() { 0 => Walk, _ => Idle }", "Now match self.luck()"),
        (
            "select { while (Every (time <- 200ms, offset <- 50ms) { Seen }) => Walk, _ => Idle }",
            "At(50ms) Every",
        ),
        ("Parallel { Idle  Wait (time <- 2s)  Wait (time <- 1s) }", "At(1s) Wait"),
        ("ReactiveFallback { Heard  Sequence { var n = 0  n += 1  Idle } }", "Woken -"),
        ("Sequence { var n = 0  ReactiveFallback { n > 0  Sequence { n += 1  Idle } } }", "Now n = n + 1"),
    ] {
        let program = NodesProgram::parse(format!("tree main = {text}")).unwrap();
        assert_eq!(told(&mut program.instantiate("main").unwrap(), &mut world()), expected, "{text}");
    }
}

#[test]
fn a_scripted_wind_down_is_due_until_its_last_letter() {
    let (mut tree, mut world) = (Drives::new(), world());
    tree.tick(world.script_wind_down("Drive", "RR"));
    assert_eq!(tree.poll_stop(&mut world, Waker::noop()), (Running, Due::Now));
    assert_eq!(tree.poll_stop(&mut world, Waker::noop()), (Running, Due::Woken));
    assert_eq!(tree.poll_stop(world.script_wind_down("Drive", "S"), Waker::noop()), (Success, Due::Woken));
}

#[test]
fn a_scripted_sleeper_is_due_while_its_letters_differ() {
    let (mut tree, mut world) = (Waits::new(), world());
    tree.tick(world.script("Idle", "RRS"));
    assert_eq!(told(&mut tree, world.set_time(ms(300))), "Now Idle");
}

#[test]
fn a_tree_of_closures_sleeps_in_its_timers() {
    let mut tree = bracetree::dynamic::build::wait(ms(2000)).build().unwrap();
    assert_eq!(tree.poll(&mut world(), Waker::noop()), (Running, Due::At(ms(2000))));
}
