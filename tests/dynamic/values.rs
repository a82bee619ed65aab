//! Rust's own values in hot and loaded trees: what they cost, and what a loaded file may not do with them.

use allocation_counter::measure;
use bracetree::{Description, Event, Inspect, Observer, Status, Tree, behavior_tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    x: i32,
}

impl Spot {
    const HOME: Spot = Spot { x: 0 };

    fn new(x: i32) -> Spot {
        Spot { x }
    }
}

impl std::ops::Add for Spot {
    type Output = Spot;
    fn add(self, other: Spot) -> Spot {
        Spot::new(self.x + other.x)
    }
}

/// Large, and not `Clone`.
pub struct Map {
    middle: Spot,
    cells: [u8; 4096],
}

#[derive(Clone, Copy, Debug)]
pub enum Job {
    Idle,
    Haul(u8),
    Build { at: Spot },
}

behavior_tree! {
    #[dynamic(hot_reload)]
    pub trait Colonist;
    include "./values/colonist.btc";
}

mod cold {
    use super::{Job, Map, Spot};

    bracetree::behavior_tree! {
        use trait super::Colonist;
        include "./values/colonist.btc";
    }
}

#[derive(Default)]
struct World {
    frame: u8,
    sum: i32,
}

impl Colonist for World {
    fn nearest(&self, range: i32) -> Option<Spot> {
        Some(Spot::new(i32::from(self.frame % 17))).filter(|foe| foe.x < range)
    }

    fn job(&self) -> Job {
        [Job::Idle, Job::Haul(self.frame), Job::Build { at: Spot::new(50) }][usize::from(self.frame / 5 % 3)]
    }

    fn walk(&mut self, p: WalkPorts) -> Status {
        self.sum += p.to.x;
        if self.frame.is_multiple_of(3) { Status::Success } else { Status::Running }
    }

    fn chart(&mut self, p: ChartPorts) {
        p.map.set(Map { middle: Spot::new(1000), cells: [self.frame; 4096] });
    }

    fn lift(&mut self, p: LiftPorts) -> Result<(), Job> {
        if p.weight.is_multiple_of(2) { Ok(()) } else { Err(Job::Idle) }
    }
}

fn loaded(text: &str) -> impl Tree<World> + use<> {
    ColonistProgram::parse(text).unwrap_or_else(|error| panic!("{error}")).instantiate("main").unwrap()
}

fn play(tree: &mut dyn Tree<World>, mut watch: impl FnMut(Status, &dyn Inspect)) -> i32 {
    let mut world = World::default();
    for frame in 0..200 {
        world.frame = frame;
        watch(tree.tick(&mut world), tree);
    }
    world.sum
}

#[test]
fn compiled_hot_and_loaded_trees_do_the_same() {
    let story = |tree: &mut dyn Tree<World>| {
        let mut story = Vec::new();
        let sum = play(tree, |status, tree| {
            let mut variables = vec![status.to_string()];
            tree.variables(&mut |variable| variables.push(format!("{variable:?}")));
            variables.sort();
            story.push(variables);
        });
        (sum, story)
    };
    let compiled = story(&mut cold::Main::new());
    assert!(compiled.0 > 20_000, "no walk went to the middle of a map");
    assert_eq!(story(&mut Main::new()), compiled);
    assert_eq!(story(&mut loaded(include_str!("values/colonist.btc"))), compiled);
}

#[test]
fn a_tick_allocates_nothing_on_either_engine() {
    let trees: [&mut dyn Tree<World>; 2] =
        [&mut cold::Main::new(), &mut loaded(include_str!("values/colonist.btc"))];
    for tree in trees {
        assert_eq!(measure(|| assert!(play(tree, |_, _| ()) > 20_000)).count_total, 0);
    }
}

#[test]
fn the_fault_that_is_told_is_the_first_from_the_left() {
    struct Faults(Vec<String>);
    impl Observer for Faults {
        fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
            if let Event::Fault(_, cause) = event {
                self.0.push(format!("{cause:?}"));
            }
        }
    }
    for (node, fault) in [
        ("Walk (to <- a + Spot::new(n))", "Unset(\"a\")"),
        ("Walk (to <- Spot::new(n) + a)", "Unset(\"n\")"),
        ("Walk (to <- a + Spot::new(1 / zero))", "Unset(\"a\")"),
        ("Walk (to <- Spot::new(1 / zero) + a)", "DivisionByZero"),
        ("n < a.x", "Unset(\"n\")"),
        ("match self.nearest(n) { Some(foe) => Walk (to <- foe), None => Walk (to <- a) }", "Unset(\"n\")"),
    ] {
        let mut tree = loaded(&format!("tree main(in a: Spot, in n: i32, in zero: i32 = 0) = {node}"));
        let mut faults = Faults(Vec::new());
        assert_eq!(tree.tick_with(&mut World::default(), &mut faults), Status::Failure);
        assert_eq!(faults.0, [fault], "{node}");
    }
}

#[test]
fn calls_nested_to_the_limit_run_on_a_small_stack() {
    let text = |depth| format!("tree main = Walk (to <- Spot::HOME{})", " + Spot::new(1)".repeat(depth));
    let run = move || {
        let depth = (200..=256).rev().find(|&depth| ColonistProgram::parse(text(depth)).is_ok()).unwrap();
        let mut world = World::default();
        loaded(&text(depth)).tick(&mut world);
        assert_eq!(world.sum, depth as i32);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_tree_with_too_many_operations_to_make_each_an_op_computes_the_same() {
    let sum = (0..8).fold("at".to_owned(), |sum, _| format!("({sum} + {sum})"));
    let mut text = format!(
        "tree main = Sequence {{ at = (Spot::new(1))  t10 (at) }}\ntree t0(in at) = Walk (to <- {sum})"
    );
    text.extend((1..=10).map(|n| format!("\ntree t{n}(in at) = t{0} (at) && t{0} (at)", n - 1)));
    let mut world = World::default();
    assert_eq!(loaded(&text).tick(&mut world), Status::Success);
    assert_eq!(world.sum, 1 << 18);
}

#[test]
fn an_agent_has_room_for_a_large_type_only_where_its_tree_holds_one() {
    mod plain {
        bracetree::behavior_tree! { #[dynamic] pub trait Plain; }
    }
    const SUMS: &str = "tree main = Sequence { var a = 1  var b = 2  c = a + b }";
    macro_rules! bytes {
        ($program:ty, $text:expr) => {{
            let program = <$program>::parse($text).unwrap();
            program.instantiate("main").unwrap();
            measure(|| drop(program.instantiate("main"))).bytes_total
        }};
    }
    let without = bytes!(ColonistProgram, SUMS);
    assert_eq!(without, bytes!(plain::PlainProgram, SUMS));
    let with = bytes!(ColonistProgram, SUMS.replace("var a", "Chart (map)  var a"));
    assert!((4096..4096 + 128).contains(&(with - without)), "{without} bytes become {with}");
}

#[test]
fn a_loaded_file_is_refused_what_was_not_compiled_in_or_cannot_be_cloned() {
    for (text, expected) in [
        ("use struct Spot { y: i32 }  tree main(in at: Spot) = at.y > 0", "`Spot::y` is not compiled into"),
        ("fn hp() -> i32;  tree main = self.hp() > 0", "`hp` is not compiled into"),
        ("use struct Spot { x: u8 }  tree main = Chart", "differs from"),
        ("tree main = Chart (map) && copy = map", "`Map` is not `Clone`"),
        (
            "tree main = Chart (map) && if let Some(whole) = map { whole.middle.x > 0 }",
            "`Map` is not `Clone`",
        ),
    ] {
        let error = ColonistProgram::parse(text).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[cfg(feature = "testing")]
mod kit {
    use super::*;

    #[test]
    fn closures_answer_queries_and_give_errors() {
        let (mut tree, mut world) = (cold::Main::new(), ScriptedColonist::new());
        world.on.nearest(|range| (range > 3).then_some(Spot::new(1)));
        world.on.job(|| Job::Haul(9));
        world.on.lift(|p| Err(Job::Haul(p.weight + 1)));
        assert_eq!(tree.tick(&mut world), Status::Success);
        assert_eq!(world.take_log(), ["Lift F"]);
        assert!(matches!(tree.blackboard.next, Some(Job::Haul(10))));
    }

    #[test]
    #[should_panic(expected = "the query `nearest` has no answer; give it one with `on.nearest(")]
    fn a_query_with_no_answer_says_how_to_give_one() {
        cold::Main::new().tick(&mut ScriptedColonist::new());
    }
}
