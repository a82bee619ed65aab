//! The host that the tools use.

mod traces;

use bracetree_compiler::check::{Input, Options, Purpose, check};
use bracetree_interp::simulation::{Leaf, Script, Simulation};
use bracetree_runtime::{Description, Event, Inspect, Observer, Status};
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::Source;
use std::collections::HashMap;
use std::time::Duration;

fn simulate(text: &str) -> Simulation {
    let input = Input::file(Source::new("test", text));
    let checked = check(vec![input], &mut Disk, Options { purpose: Purpose::Tool, infer: true });
    assert!(!checked.has_errors(), "{}", checked.render(false));
    Simulation::new(&checked, checked.model.tree_named("main").unwrap()).unwrap()
}

/// On tick `t` a leaf gives letter `t` of its script, repeated. A leaf with none succeeds.
#[derive(Default)]
struct Letters {
    scripts: HashMap<String, String>,
    tick: usize,
    log: Vec<String>,
}

impl Letters {
    fn of(scripts: &[(&str, &str)]) -> Self {
        let scripts = scripts.iter().map(|&(name, script)| (name.into(), script.into())).collect();
        Letters { scripts, ..Letters::default() }
    }

    /// The status and the calls of one tick.
    fn step(&mut self, simulation: &mut Simulation) -> (char, Vec<String>) {
        let status = simulation.tick(self, &mut None::<Log>);
        self.tick += 1;
        (status.to_string().remove(0), std::mem::take(&mut self.log))
    }

    fn run(mut self, simulation: &mut Simulation, ticks: usize) -> Vec<String> {
        let line = |(status, calls): (char, Vec<String>)| format!("{status}: {}", calls.join(", "));
        (0..ticks).map(|_| line(self.step(simulation))).collect()
    }
}

impl Script for Letters {
    fn tick(&mut self, leaf: Leaf<'_>) -> Status {
        let script = self.scripts.get(leaf.name).map_or("S", String::as_str);
        let letter = char::from(script.as_bytes()[self.tick % script.len()]);
        self.log.push(format!("{} {} {letter}", leaf.name, if leaf.resumes { "resume" } else { "start" }));
        match letter {
            'S' => Status::Success,
            'F' => Status::Failure,
            _ => Status::Running,
        }
    }

    fn halt(&mut self, leaf: Leaf<'_>) {
        self.log.push(format!("{} halt", leaf.name));
    }
}

#[derive(Default)]
struct Log(Vec<String>);

impl Observer for Log {
    fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
        self.0.push(
            format!("{event:?}")
                .replace("NodeId", "")
                .replace(['(', ')', ','], " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
}

fn variables(simulation: &Simulation) -> Vec<String> {
    let mut all = Vec::new();
    simulation.variables(&mut |variable| all.push(format!("{}={}", variable.name(), variable.value())));
    all
}

#[test]
fn outputs_and_constants_get_stand_ins() {
    let mut simulation = simulate(
        "enum Gear { Up, Down }  const HOME: Spot;
         node Find { out a: Spot, out b: u8, out c: Gear, out d: Vec<Spot>, out e: String, out f: [f32; 2], out g }
         node Go { in to: Spot, in any }
         tree main = Sequence { Find (a, b, c, d, e, f, g)  Go (to <- a, any <- g)  Go (to <- HOME, any <- g + 1) }",
    );
    assert_eq!(Letters::default().run(&mut simulation, 1), ["S: Find start S, Go start S, Go start S"]);
    assert_eq!(
        variables(&simulation)[..6],
        ["a=(stand-in)", "b=0", "c=Up", "d=[]", "e=\"\"", "f=[0.0, 0.0]"]
    );
}

#[test]
fn an_unset_input_fails_its_node_without_a_call() {
    let mut simulation = simulate("node Go { in to: Spot }  tree main(in at: Spot) = Go (to <- at)");
    let (mut letters, mut log) = (Letters::default(), Log::default());
    assert_eq!(simulation.tick(&mut letters, &mut log), Status::Failure);
    assert_eq!(log.0, ["Start 0", "Fault 0 Unset \"at\"", "Result 0 Failure"]);
    assert!(letters.log.is_empty());
}

#[test]
fn variables_are_set_from_text() {
    let mut simulation = simulate(
        "enum Gear { Up, Down }
         tree main(in hp: u8, in gear: Gear, in name: String, in at: Spot, in path: Vec<i32>, in time: Duration) =
             for step in path { hp > 3 && gear == Gear::Down && name == \"a b\" && step > 0 }",
    );
    for (name, text) in
        [("hp", "5"), ("gear", "down"), ("name", "a b"), ("at", "1;2"), ("path", "[1]"), ("time", "2s")]
    {
        simulation.set(name, text).unwrap();
    }
    assert_eq!(Letters::default().run(&mut simulation, 1), ["S: "]);
    assert_eq!(
        variables(&simulation),
        ["hp=5", "gear=Down", "name=\"a b\"", "at=\"1;2\"", "path=[1]", "time=2s", "step=1"]
    );
    assert!(simulation.set("hp", "300").unwrap_err().contains("`300` does not fit in `u8`"));
    assert_eq!(
        simulation.set("gaer", "Up").unwrap_err(),
        "the tree `main` has no variable `gaer`; did you mean `gear`?"
    );
}

#[test]
fn a_users_control_node_is_a_sequence() {
    let mut simulation = simulate("tree main = Pipeline { A B C }");
    assert_eq!(
        Letters::of(&[("B", "RSF")]).run(&mut simulation, 3),
        ["R: A start S, B start R", "S: B resume S, C start S", "F: A start S, B start F"]
    );
}

#[test]
fn the_clock_is_set_by_hand() {
    let (mut simulation, mut letters) =
        (simulate("tree main = Timeout (time <- 1s) { A }"), Letters::of(&[("A", "R")]));
    for (millis, status, call) in [(0, 'R', "A start R"), (999, 'R', "A resume R"), (1000, 'F', "A halt")] {
        simulation.set_time(Duration::from_millis(millis));
        assert_eq!(letters.step(&mut simulation), (status, vec![call.to_owned()]));
    }
}

#[test]
fn a_seed_decides_the_order() {
    let run = |seed| {
        let mut simulation = simulate("tree main = RandomSequence { A B C D E F }");
        simulation.set_seed(seed);
        Letters::default().run(&mut simulation, 2)
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}
