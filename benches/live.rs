//! What recording costs for each event, and what the live view costs an agent that nobody watches.
//!
//! It runs the compiled workloads of benches/workloads, and prints the tables of docs/recordings.md and
//! docs/live-view.md. Each time is the fastest of several runs, and the runs of one row take turns.
#![allow(dead_code, reason = "it uses a part of the workloads' modules")]

#[path = "workloads/compiled.rs"]
mod compiled;
#[path = "workloads/contest.rs"]
mod contest;
#[path = "workloads/world.rs"]
mod world;

use bracetree::live::{Live, Recorder, Recording};
use bracetree::{Description, Event, Observer, Tree};
use compiled::{agent, deep, wide};
use contest::{CROWD, Run, crowd, solo};
use std::fs;
use std::path::Path;
use std::time::Instant;
use world::World;

const ROUNDS: usize = 200;
const RECORDED_TICKS: u64 = 2_000;
const UNWATCHED_TICKS: u64 = CROWD;

fn main() {
    let folder = tempfile::tempdir().expect("a folder for the recordings");
    let path = folder.path().join("run.btrec");
    println!(
        "| Workload | Events a tick | ns an event | Without values | Bytes a tick |\n|---|---|---|---|---|"
    );
    recording("agent", agent::Main::new, &path);
    recording("deep", deep::Depth16::new, &path);
    let keyed = || {
        let mut tree = wide::Main::new();
        tree.blackboard.key = std::hint::black_box(63);
        tree
    };
    recording("wide", keyed, &path);

    let live = Live::serve(0).expect("a free port");
    let (new, watched) = (agent::Main::new, || (agent::Main::new(), live.agent("agent")));
    println!("\n| Agents | ns a tick | Through a `LiveAgent` | Ratio |\n|---|---|---|---|");
    unwatched(
        1,
        [solo(new(), agent::Main::tick), solo(watched(), |(tree, watch), world| watch.tick(tree, world))],
    );
    let through_watch = crowd(CROWD, watched, |(tree, watch), world| watch.tick(tree, world));
    unwatched(CROWD, [crowd(CROWD, new, agent::Main::tick), through_watch]);
}

fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}

struct Count(u64);

impl Observer for Count {
    fn event(&mut self, _: &Description<'_>, _: Event<'_>) {
        self.0 += 1;
    }
}

/// The time is all that a recorded run takes more than a plain one, writing the file included.
fn recording<T: Tree<World> + 'static>(workload: &str, new: impl Fn() -> T, path: &Path) {
    let mut fastest = [f64::MAX; 3];
    for _ in 0..ROUNDS {
        let mut plain = solo(new(), T::tick);
        fastest[0] = fastest[0].min(nanoseconds(|| plain.ticks(RECORDED_TICKS)));
        for (column, values) in [(1, false), (2, true)] {
            let recorder = Recorder::options().values(values).create(path).expect("a writable folder");
            let mut run =
                solo((new(), recorder.agent("agent")), |(tree, track), world| track.tick(tree, world));
            fastest[column] = fastest[column].min(nanoseconds(|| {
                run.ticks(RECORDED_TICKS);
                recorder.finish().expect("room on the disk");
            }));
            assert_eq!(run.checksum(), plain.checksum());
        }
    }
    let (recording, mut count) = (Recording::open(path).expect("a sound recording"), Count(0));
    assert_eq!(recording.ticks().len() as u64, RECORDED_TICKS);
    recording.ticks().for_each(|tick| tick.replay(&mut count));
    let [_, bare, whole] = fastest.map(|time| (time - fastest[0]) / count.0 as f64);
    let bytes = fs::metadata(path).expect("the recording").len() / RECORDED_TICKS;
    println!("| {workload} | {} | {whole:.1} | {bare:.1} | {bytes} |", count.0 / RECORDED_TICKS);
}

fn unwatched(agents: u64, mut runs: [Box<dyn Run>; 2]) {
    let mut fastest = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        for (run, fastest) in runs.iter_mut().zip(&mut fastest) {
            *fastest = fastest.min(nanoseconds(|| run.ticks(UNWATCHED_TICKS)) / UNWATCHED_TICKS as f64);
        }
    }
    assert_eq!(runs[0].checksum(), runs[1].checksum());
    let [plain, through_watch] = fastest;
    println!("| {agents} | {plain:.1} | {through_watch:.1} | {:.2} |", through_watch / plain);
}
