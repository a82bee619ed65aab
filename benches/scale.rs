//! A crowd of the agent workload, ticked with rayon against a 60 Hz frame. docs/performance.md has the method.
//!
//! The argument, if there is one, is the number of threads.

// The other workloads in these files are not used here.
#[allow(dead_code)]
#[path = "workloads/compiled.rs"]
mod compiled;
#[allow(dead_code)]
#[path = "workloads/contest.rs"]
mod contest;
#[allow(dead_code)]
#[path = "workloads/hand.rs"]
mod hand;
mod resident;
#[path = "workloads/world.rs"]
mod world;

use compiled::agent::Main;
use rayon::prelude::*;
use std::hint::black_box;
use std::time::{Duration, Instant};
use world::{Status, World};

const SIZES: [u64; 4] = [10_000, 100_000, 1_000_000, 4_000_000];
const FRAMES: usize = 200;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

struct Crowd<T> {
    agents: Vec<(T, World)>,
    frames: Vec<Duration>,
    /// How much the process grew in making it and ticking it once, where the system says.
    resident: Option<u64>,
}

impl<T: Default + Send> Crowd<T> {
    fn new(size: u64, tick: impl Fn(&mut T, &mut World) -> Status + Sync) -> Self {
        let before = resident::bytes_of("RssAnon");
        let agents = (0..size).map(|i| (T::default(), World::new(i))).collect();
        let mut crowd = Crowd { agents, frames: Vec::new(), resident: None };
        crowd.frame(tick);
        crowd.resident =
            resident::bytes_of("RssAnon").zip(before).map(|(after, before)| after.saturating_sub(before));
        crowd
    }

    fn frame(&mut self, tick: impl Fn(&mut T, &mut World) -> Status + Sync) {
        let start = Instant::now();
        black_box(&mut self.agents).par_iter_mut().for_each(|(tree, world)| {
            let status = tick(tree, world);
            world.mix(status as u64);
        });
        self.frames.push(start.elapsed());
    }

    fn checksum(&self) -> u64 {
        world::fold(self.agents.iter().map(|(_, world)| world.checksum()))
    }

    fn print(&mut self, engine: &str) {
        self.frames.sort();
        let (frames, size) = (&self.frames, self.agents.len());
        let ms = |rank: usize| frames[rank].as_secs_f64() * 1e3;
        let memory = self.resident.map_or(" | ".to_owned(), |bytes| {
            format!("{:.1} | {:.0}", bytes as f64 / 1e6, bytes as f64 / size as f64)
        });
        println!(
            "| {size} | {engine} | {:.2} | {:.2} | {}% | {memory} |",
            ms(0),
            ms(frames.len() / 2),
            100 * frames.partition_point(|&time| time <= FRAME) / frames.len(),
        );
    }
}

fn main() {
    let threads = std::env::args().skip(1).find(|argument| argument != "--bench");
    let threads = threads.map_or(2, |text| text.parse().expect("the argument is a number of threads"));
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().expect("the threads start");
    // The threads' own memory is no agent's.
    rayon::broadcast(|_| resident::bytes_of("RssAnon"));

    // All crowds are made before any is dropped, so that none is given memory that was already resident.
    let crowds = SIZES.map(|size| (Crowd::new(size, hand::Agent::tick), Crowd::new(size, Main::tick)));
    println!(
        "| Agents | Engine | Fastest frame, ms | Median, ms | Frames within 60 Hz | MB | Bytes an agent |"
    );
    println!("|--:|---|--:|--:|--:|--:|--:|");
    for (mut by_hand, mut by_macro) in crowds {
        // The engines take turns, so that a busy moment does not favour one.
        for _ in 1..FRAMES {
            by_hand.frame(hand::Agent::tick);
            by_macro.frame(Main::tick);
        }
        assert_eq!(by_macro.checksum(), by_hand.checksum(), "the engines disagree");
        by_hand.print("hand");
        by_macro.print("macro");
    }
    println!(
        "\n{FRAMES} frames, {threads} threads. Of an agent's bytes, {} are its world.",
        size_of::<World>()
    );
    if let Ok(load) = std::fs::read_to_string("/proc/loadavg") {
        println!("Load average: {}", load.split(' ').next().unwrap_or_default());
    }
}
