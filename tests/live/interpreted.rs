//! Interpreted trees, which change while they are recorded and watched.

use crate::client::Page;
use crate::trees::{contents, record};
use bracetree::live::{Live, Recorder, Recording};
use bracetree::{Status, behavior_tree};

behavior_tree! {
    #[dynamic]
    pub trait Runner;
    node Run
    tree main(in a: i32 = 1, in b: i32 = 2) = Sequence { a < b  c = a + b  Run }
}

impl Runner for () {
    fn run(&mut self) -> Status {
        Status::Running
    }
}

fn program(parameters: &str, rest: &str) -> RunnerProgram {
    RunnerProgram::parse(format!("tree main({parameters}) =\nSequence {{ a < b  c = a + b  {rest} }}"))
        .unwrap()
}

const A_B: &str = "in a: i32 = 1, in b: i32 = 2";

#[test]
fn both_engines_record_the_same() {
    let bytes = record(Recorder::options(), |recorder| {
        let (mut compiled, mut interpreted) = (Main::new(), program(A_B, "Run").instantiate("main").unwrap());
        let mut tracks = [recorder.agent("runner"), recorder.agent("runner")];
        (0..2).for_each(|_| _ = tracks[0].tick(&mut compiled, &mut ()));
        (0..2).for_each(|_| _ = tracks[1].tick(&mut interpreted, &mut ()));
    });
    let lines = contents(&Recording::read(&*bytes).unwrap());
    assert_eq!(lines[..2], lines[2..]);
    assert!(lines[1].ends_with("a = 1, b = 2, c = 3"), "{lines:?}");
}

#[test]
fn each_tick_keeps_the_tree_and_the_variables_that_it_ran_with() {
    let live = Live::serve(0).unwrap();
    let (mut watch, mut page) = (live.agent("runner"), Page::open(&live, 0));
    // The second differs from the first only in the order of its variables.
    let programs =
        [program(A_B, "Run"), program("in b: i32 = 2, in a: i32 = 1", "Run"), program(A_B, "!Run")];
    let bytes = record(Recorder::options(), |recorder| {
        let (mut track, mut tree) = (recorder.agent("runner"), programs[0].instantiate("main").unwrap());
        for program in &programs {
            tree.reload(program, &mut ()).unwrap();
            watch.tick(&mut track.on(&mut tree), &mut ());
        }
    });
    let recording = Recording::read(&*bytes).unwrap();
    let facts = recording
        .ticks()
        .map(|tick| format!("{} {}", tick.description().node_count(), tick.variable("a").unwrap()));
    assert_eq!(facts.collect::<Vec<_>>(), ["4 1", "4 1", "5 1"]);
    let newest = page.newest(2);
    assert_eq!(page.titles(&newest, "running"), ["Sequence", "Inverter", "Run"]);
}

#[test]
fn the_halts_of_an_update_are_recorded_on_the_tree_before_it() {
    let programs =
        ["Run", "Run", "!AlwaysRunning"].map(|last| program(A_B, &format!("Parallel {{ Run {last} }}")));
    let bytes = record(Recorder::options(), |recorder| {
        let (mut track, mut tree) = (recorder.agent("runner"), programs[0].instantiate("main").unwrap());
        for program in &programs {
            track.change(&mut tree, |tree, observer| tree.update_with(program, &mut (), observer)).unwrap();
            track.tick(&mut tree, &mut ());
        }
    });
    let recording = Recording::read(&*bytes).unwrap();
    let ticks: Vec<_> =
        recording.ticks().map(|tick| (tick.status(), tick.description().node_count())).collect();
    let running = Some(Status::Running);
    assert_eq!(ticks, [(running, 6), (running, 6), (None, 6), (running, 7)]);
    assert!(contents(&recording)[2].contains("Halt(NodeId(5))"));
}
