//! What an edit costs: matching two trees, updating a crowd, and migrating its saves. Each figure is a ratio of the
//! best times of one run.

use bracetree::dynamic::Agent;
use bracetree::snapshot::{migrate, restore};
use bracetree::{Clock, Inspect, Outline, Status, behavior_tree};
use std::hint::black_box;
use std::time::{Duration, Instant};

behavior_tree! {
    #[dynamic(clock, serde)]
    pub trait Guard;
    node Threat { in range: f32 } -> bool
    node See { out at: u32 } -> bool
    node Claim -> ()
    node Walk { in to: u32, state: u32 }
    node Rest { state: u32, memory: u32 }

    #[derive(Serialize, Deserialize)]
    include "benches/edits.btc";
}

const TEXT: &str = include_str!("edits.btc");
const CROWD: usize = 100_000;
const SAVES: usize = 10_000;
const RUNS: usize = 9;

#[derive(Default)]
struct World(u32);

impl World {
    fn one_in(&mut self, odds: u32) -> bool {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 16).is_multiple_of(odds)
    }

    fn work(&mut self, steps: &mut u32) -> Status {
        *steps += 1;
        if self.one_in(6) { Status::Success } else { Status::Running }
    }
}

impl Guard for World {
    fn threat(&mut self, p: ThreatPorts) -> bool {
        self.one_in(40) && p.range > 0.0
    }

    fn see(&mut self, p: SeePorts) -> bool {
        p.at.set(self.0);
        self.one_in(10)
    }

    fn claim(&mut self) {}

    fn walk(&mut self, p: WalkPorts) -> Status {
        self.work(p.state)
    }

    fn rest(&mut self, p: RestPorts) -> Status {
        *p.memory += 1;
        self.work(p.state)
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The least of each of some times, which are taken in turn so that they meet the same load.
fn best<const N: usize>(mut run: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..RUNS)
        .map(|_| run())
        .fold([f64::MAX; N], |best, next| std::array::from_fn(|at| best[at].min(next[at])))
}

/// Agents at all sorts of places.
fn crowd(text: &str, size: usize, world: &mut World) -> Vec<Agent<GuardProgram>> {
    let program = GuardProgram::parse(text).unwrap();
    let mut agents: Vec<_> = (0..size).map(|_| program.instantiate("main").unwrap()).collect();
    (0..12).for_each(|_| agents.iter_mut().for_each(|agent| _ = agent.tick(world)));
    agents
}

/// Eleven nodes a branch. The edit tunes every branch and changes every third.
fn large(nodes: usize, is_edited: bool) -> GuardProgram {
    let branch = |at: usize| {
        let (time, step) =
            (1 + u32::from(is_edited), if is_edited && at.is_multiple_of(3) { "Claim" } else { "" });
        format!(
            "Sequence {{ Threat (range <- 1.0) {step} Timeout (time <- {time}s) {{ Walk (to <- {at}) }}
                Repeat (n <- 2) {{ Fallback {{ Rest Claim && Rest }} }} }}\n"
        )
    };
    GuardProgram::parse(format!(
        "tree main = Fallback {{ {} }}",
        (0..nodes / 11).map(branch).collect::<String>()
    ))
    .unwrap()
}

/// The first update of a pair of trees, which outlines and matches them.
fn matching(nodes: usize) -> f64 {
    let (mut agent, new) = (large(nodes, false).instantiate("main").unwrap(), large(nodes, true));
    new.instantiate("main").unwrap();
    time(|| _ = black_box(agent.update(&new, &mut World::default())))
}

fn updating(name: &str, edited: &str) {
    let [tick, update] = best(|| {
        let (mut world, new) = (World::default(), GuardProgram::parse(edited).unwrap());
        let mut agents = crowd(TEXT, CROWD, &mut world);
        let tick = time(|| agents.iter_mut().for_each(|agent| _ = black_box(agent.tick(&mut world))));
        [tick, time(|| agents.iter_mut().for_each(|agent| _ = black_box(agent.update(&new, &mut world))))]
    });
    println!(
        "update {CROWD} agents, {name}: {:.1} ms, {:.1} ticks of {:.1} ms",
        update * 1e3,
        update / tick,
        tick * 1e3
    );
}

macro_rules! migrating {
    ($name:expr, $new:expr, $save:expr, $reader:path, $old:expr) => {{
        let mut world = World::default();
        let (now, before) = (crowd(TEXT, SAVES, &mut world), crowd($old, SAVES, &mut world));
        let [saves, old_saves] =
            [&now, &before].map(|agents| agents.iter().map($save).map(Result::unwrap).collect::<Vec<_>>());
        let outline = before[0].outline().to_string();
        let [restoring, migrating] = best(|| {
            let restoring = time(|| {
                saves.iter().for_each(|save| _ = black_box(restore($new, &mut $reader(save)).unwrap()))
            });
            let migrating = time(|| {
                let outline: Outline = outline.parse().unwrap();
                for save in &old_saves {
                    black_box(migrate($new, &outline, &mut $reader(save), &mut world).unwrap());
                }
            });
            [restoring, migrating]
        });
        println!(
            "migrate {}: {:.2} us, {:.2} restores",
            $name,
            migrating * 1e6 / SAVES as f64,
            migrating / restoring
        );
    }};
}

fn main() {
    let [small, large] = best(|| [matching(1_000), matching(10_000)]);
    println!(
        "match 1,000 nodes: {:.1} ms; 10,000: {:.1} ms, {:.1} times that",
        small * 1e3,
        large * 1e3,
        large / small
    );

    let reshaped = TEXT.replace("Repeat", "Claim  Repeat").replace("to <- enemy", "to <- enemy + 1");
    updating("tuned", &TEXT.replace("0.8", "0.9"));
    updating("reshaped", &reshaped);

    let (program, old) = (GuardProgram::parse(TEXT).unwrap(), &reshaped);
    let agent = || program.instantiate("main").unwrap();
    migrating!(
        "compiled, postcard",
        Main::new(),
        postcard::to_allocvec,
        postcard::Deserializer::from_bytes,
        old
    );
    migrating!("compiled, JSON", Main::new(), serde_json::to_vec, serde_json::Deserializer::from_slice, old);
    migrating!(
        "interpreted, postcard",
        agent(),
        postcard::to_allocvec,
        postcard::Deserializer::from_bytes,
        old
    );
    migrating!("interpreted, JSON", agent(), serde_json::to_vec, serde_json::Deserializer::from_slice, old);
}
