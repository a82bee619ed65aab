//! What is recorded is what happened.

use crate::trees::*;
use bracetree::live::{Ending, Live, RecordedValue, Recorder, Recording};
use bracetree::observe::Why;
use bracetree::{Status, Tree};
use std::time::{Duration, Instant, SystemTime};

fn recorded(run: impl FnOnce(&Recorder)) -> Recording {
    Recording::read(&*record(Recorder::options(), run)).unwrap()
}

#[test]
fn gives_back_every_event_and_variable() {
    let (mut guard, mut world, mut random) = (Main::new(), World::default(), fastrand::Rng::with_seed(1));
    let (mut expected, mut why) = (Vec::new(), Why::new());
    let recording = recorded(|recorder| {
        let mut track = recorder.agent("guard");
        for _ in 0..500 {
            let mut events = Transcript::default();
            let (mut tree, mut both) = (track.on(&mut guard), (&mut events, &mut why));
            let status = if random.u8(..10) == 0 {
                tree.halt_with(&mut world, &mut both);
                None
            } else {
                Some(tree.tick_with(&mut world, &mut both))
            };
            expected.push((status, events, variables(&tree)));
            drop(tree);
            world.stir(&mut guard, &mut random);
        }
    });
    let everything = format!("{expected:?}");
    for kind in ["Resume", "Halt", "Write", "Unset", "Timeout", "Cooldown", "DivisionByZero", "no Debug"] {
        assert!(everything.contains(kind), "the run has no {kind}");
    }

    assert_eq!((recording.ticks().len(), recording.ending()), (500, Ending::Finished));
    let (mut ticks, mut replayed_why) = (0, Why::new());
    for (tick, expected) in recording.ticks().zip(expected) {
        let mut events = Transcript::default();
        tick.replay(&mut (&mut events, &mut replayed_why));
        let variables = tick.variables().map(|v| format!("{:?} {} {}", v.call, v.name, v.value)).collect();
        assert_eq!((tick.status(), events, variables), expected);
        assert_eq!((tick.number(), described(tick.description())), (ticks, described(guard.description())));
        ticks += u64::from(tick.status().is_some());
    }
    assert_eq!(replayed_why.failure().unwrap().to_string(), why.failure().unwrap().to_string());
}

#[test]
fn an_agent_may_change_its_tree() {
    let mut trees: [Box<dyn Tree<World>>; 2] = [Box::new(Main::new()), Box::new(Sleeper::new())];
    let recording = recorded(|recorder| {
        let mut track = recorder.agent("actor");
        for turn in [0, 1, 1, 0] {
            track.tick(&mut *trees[turn], &mut World::default());
        }
    });
    for (tick, turn) in recording.agent("actor").unwrap().ticks().zip([0, 1, 1, 0]) {
        assert_eq!(described(tick.description()), described(trees[turn].description()));
        assert_eq!(tick.variable("hp"), (turn == 0).then_some(RecordedValue::Text("100")));
    }
    assert_eq!(recording.ticks().len(), 4);
}

#[test]
fn agents_on_many_threads_share_a_file() {
    let before = SystemTime::now() - Duration::from_millis(1);
    let recording = recorded(|recorder| {
        std::thread::scope(|threads| {
            for hp in 0..4 {
                let mut track = recorder.agent(hp.to_string());
                threads.spawn(move || {
                    let mut guard = Main::new();
                    guard.blackboard.hp = 100 + hp;
                    (0..1000).for_each(|_| _ = track.tick(&mut guard, &mut World::default()));
                });
            }
        });
    });
    assert!((before..SystemTime::now()).contains(&recording.started().unwrap()));
    assert_eq!(recording.agents().len(), 4);
    for agent in recording.agents() {
        let hp = format!("10{}", agent.name());
        assert!(agent.ticks().map(|tick| tick.number()).eq(0..1000));
        assert!(agent.ticks().all(|tick| tick.variable("hp") == Some(RecordedValue::Text(&hp))));
        assert!(agent.ticks().map(|tick| tick.time()).is_sorted());
    }
}

#[test]
fn a_tree_may_be_watched_recorded_and_reset() {
    let (mut sleeper, mut world) = (Sleeper::new(), World::default());
    let recording = recorded(|recorder| {
        let (mut watch, mut track) = (Live::serve(0).unwrap().agent("a"), recorder.agent("a"));
        assert_eq!(watch.tick(&mut track.on(&mut sleeper), &mut world), Status::Running);
        watch.on(&mut track.on(&mut sleeper)).reset(&mut world);
    });
    assert_eq!(sleeper.running().count(), 0);
    assert_eq!(contents(&recording)[1], "a Sleeper 1 None | Halt(NodeId(1)) Halt(NodeId(0)) | ");
}

#[test]
fn values_may_be_left_out() {
    let mut world = World { enemy: Some([0, 0]), note: "private".to_owned(), ..World::default() };
    let bytes = record(Recorder::options().values(false), |recorder| {
        recorder.agent("guard").tick(&mut Main::new(), &mut world);
    });
    assert!(!String::from_utf8_lossy(&bytes).contains("private"));
    let line = &contents(&Recording::read(&*bytes).unwrap())[0];
    assert!(line.contains(r#""note", (no Debug))"#) && line.ends_with("| "), "{line}");
}

#[test]
fn a_long_value_is_cut() {
    let mut world = World { enemy: Some([0, 0]), note: "木".repeat(100_000), ..World::default() };
    let recording = recorded(|recorder| _ = recorder.agent("guard").tick(&mut Main::new(), &mut world));
    let note = recording.ticks().next().unwrap().variable("note").unwrap().to_string();
    assert_eq!(note, format!("\"{}…", "木".repeat(340)));
}

#[test]
fn ticks_reach_the_file_while_the_program_hangs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.btrec");
    let recorder = Recorder::create(&path).unwrap();
    play(&recorder, 3);
    let patience = Instant::now() + Duration::from_secs(60);
    while Recording::open(&path).unwrap().ticks().len() < 7 {
        assert!(Instant::now() < patience);
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(Recording::open(&path).unwrap().ending(), Ending::CutOff);
}

#[test]
fn an_error_is_recorded_as_a_value_is() {
    bracetree::behavior_tree! {
        pub trait Planner;
        node Plan -> Result<(), u8>
        pub tree Planning = Plan
    }
    struct Lost;
    impl Planner for Lost {
        fn plan(&mut self) -> Result<(), u8> {
            Err(7)
        }
    }
    for (values, fault) in [(true, r#"Error("7")"#), (false, r#"Error("_")"#)] {
        let bytes = record(Recorder::options().values(values), |recorder| {
            recorder.agent("planner").tick(&mut Planning::new(), &mut Lost);
        });
        let lines = contents(&Recording::read(&*bytes).unwrap());
        assert!(lines[0].contains(fault), "{lines:?}");
    }
}
