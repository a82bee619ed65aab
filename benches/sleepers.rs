//! A crowd that mostly sleeps, against hand-written machines that are all ticked. docs/performance.md has the method.
//!
//! The argument, if there is one, is the number of agents.

mod resident;

use bracetree::schedule::Schedule;
use bracetree::{Clock, Status, Tree, behavior_tree};
use rayon::prelude::*;
use std::hint::black_box;
use std::time::{Duration, Instant};

const SIZES: [usize; 2] = [1_000_000, 10_000_000];
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// By then the rests that began together have spread out.
const WARM_UP: u32 = 200;
const FRAMES: u32 = 150;

behavior_tree! {
    pub trait Villager;
    node Alarmed { sleeps } -> bool
    node Flee
    node Chore { out rest: Duration } -> ()

    tree main(inout rest: Duration = 0s) = select {
        while Alarmed => Flee,
        _ => Repeat (n <- -1) { Sequence { Wait (time <- rest)  Chore (rest -> rest) } },
    }
}

struct Body {
    chance: u64,
    done: u32,
    fear: u32,
}

impl Body {
    fn new(agent: usize) -> Body {
        Body { chance: (agent as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15), done: 0, fear: 0 }
    }

    fn flee(&mut self) -> Status {
        self.fear -= 1;
        Status::Running
    }

    /// Gives a rest of 1 to 199 frames, so that 1% of a crowd is due in each.
    fn chore(&mut self) -> Duration {
        self.chance = self.chance.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        self.done += 1;
        Duration::from_nanos(FRAME.as_nanos() as u64 * (1 + (((self.chance >> 32) * 199) >> 32)))
    }

    /// Frightens one agent in 100,000 on each frame.
    fn alarms(size: usize, frame: u32) -> impl Iterator<Item = usize> {
        (frame as usize * 7919 % 100_000..size).step_by(100_000)
    }
}

struct Scene<'a>(&'a mut Body, Duration);

impl Clock for Scene<'_> {
    fn now(&self) -> Duration {
        self.1
    }
}

impl Villager for Scene<'_> {
    fn alarmed(&mut self, _: AlarmedPorts) -> bool {
        self.0.fear > 0
    }
    fn flee(&mut self) -> Status {
        self.0.flee()
    }
    fn chore(&mut self, p: ChorePorts) {
        p.rest.set(self.0.chore());
    }
}

#[derive(Default)]
struct Machine {
    rest: Duration,
    /// When the rest ends. There is none while it flees.
    until: Option<Duration>,
}

impl Machine {
    #[inline]
    fn tick(&mut self, body: &mut Body, now: Duration) {
        if body.fear > 0 {
            self.until = None;
            body.flee();
        } else if now >= *self.until.get_or_insert_with(|| now + self.rest) {
            // As the tree, it rests from this frame on only if it has rested before.
            let has_rested = !self.rest.is_zero();
            self.rest = body.chore();
            self.until = has_rested.then(|| now + self.rest);
        }
    }
}

fn tick_all(agents: &mut [(Machine, Body)], frame: u32) {
    Body::alarms(agents.len(), frame).for_each(|agent| agents[agent].1.fear = 3);
    let (now, part_size) = (FRAME * frame, agents.len() / rayon::current_num_threads());
    let tick_part = |part: &mut [(Machine, Body)]| {
        for (machine, body) in part {
            machine.tick(body, now);
        }
    };
    agents.par_chunks_mut(part_size).for_each(tick_part);
}

/// The agents of one thread.
type Part = (Schedule, Vec<(Main, Body)>);

/// Gives how many were polled.
fn poll_due(parts: &mut [Part], frame: u32) -> usize {
    let (now, part_size) = (FRAME * frame, parts[0].1.len());
    for agent in Body::alarms(part_size * parts.len(), frame) {
        let (schedule, agents) = &mut parts[agent / part_size];
        agents[agent % part_size].1.fear = 3;
        schedule.wake(agent % part_size);
    }
    let poll_part = |(schedule, agents): &mut Part| {
        let mut polls = 0;
        schedule.poll_slice(now, agents, |(tree, body), waker| {
            polls += 1;
            tree.poll(&mut Scene(body, now), waker).1
        });
        polls
    };
    parts.par_iter_mut().map(poll_part).sum()
}

/// Times what no schedule can spare: reading one number from each of a random 1% of the agents.
fn only_read(parts: &[Part], rng: &mut fastrand::Rng, times: &mut Vec<Duration>) {
    let mut draw = |size: usize| {
        let mut chosen: Vec<_> = (0..size / 100).map(|_| rng.usize(..size)).collect();
        chosen.sort_unstable();
        chosen
    };
    let chosen: Vec<_> = parts.iter().map(|(_, agents)| draw(agents.len())).collect();
    let read = |((_, agents), chosen): (&Part, &Vec<usize>)| chosen.iter().map(|&at| agents[at].1.fear).max();
    black_box(timed(times, || parts.par_iter().zip(&chosen).map(read).max()));
}

fn timed<T>(times: &mut Vec<Duration>, run: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), run());
    times.push(start.elapsed());
    result
}

fn median_ms(times: &mut [Duration]) -> f64 {
    let (_, times) = times.split_at_mut(times.len() - FRAMES as usize);
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn race(size: usize, threads: usize) {
    let start = resident::bytes_of("RssAnon");
    let mut machines: Vec<_> = (0..size).map(|agent| (Machine::default(), Body::new(agent))).collect();
    let (between, part_size) = (resident::bytes_of("RssAnon"), size / threads);
    let part = |part| {
        let agents = (0..part_size).map(|agent| (Main::new(), Body::new(part * part_size + agent)));
        ((0..part_size).collect(), agents.collect())
    };
    let mut parts: Vec<_> = (0..threads).map(part).collect();
    let (mut by_hand, mut by_macro, mut polls) = (Vec::new(), Vec::new(), 0);
    // The engines take turns, so that a busy moment does not favour one.
    for frame in 0..WARM_UP + FRAMES {
        timed(&mut by_hand, || tick_all(&mut machines, frame));
        let polled = timed(&mut by_macro, || poll_due(&mut parts, frame));
        polls += if frame < WARM_UP { 0 } else { polled };
    }
    let bodies = parts.iter().flat_map(|(_, agents)| agents).map(|(_, body)| body.done);
    assert!(bodies.eq(machines.iter().map(|(_, body)| body.done)), "the engines disagree");
    let bytes = |from: Option<u64>, to: Option<u64>| {
        from.zip(to)
            .map(|(from, to)| format!("{:.0}", to.saturating_sub(from) as f64 / size as f64))
            .unwrap_or_default()
    };
    let (end, mut reads, mut rng) = (resident::bytes_of("RssAnon"), Vec::new(), fastrand::Rng::with_seed(0));
    // In frames of their own, so that they bring nothing into the caches for a poll.
    for frame in WARM_UP + FRAMES..WARM_UP + 2 * FRAMES {
        tick_all(&mut machines, frame);
        only_read(&parts, &mut rng, &mut reads);
    }
    let [by_hand, by_macro, read] = [by_hand, by_macro, reads].map(|mut times| median_ms(&mut times));
    println!(
        "| {size} | {threads} | {:.2}% | {by_macro:.2} | {by_hand:.2} | {:.1} | {read:.2} | {:.1} | {} | {} |",
        100.0 * polls as f64 / f64::from(FRAMES) / size as f64,
        by_hand / by_macro,
        by_hand / read,
        bytes(between, end),
        bytes(start, between),
    );
    // So that no later crowd is given memory that is already resident.
    std::mem::forget((machines, parts));
}

fn main() {
    println!(
        "| Agents | Threads | Due | Median frame, ms | By hand | Times as fast | Only reading, ms | Times as fast | Bytes an agent | By hand |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let size = std::env::args().skip(1).find(|argument| argument != "--bench");
    let sizes =
        size.map_or(SIZES.into(), |text| vec![text.parse().expect("the argument is a number of agents")]);
    for (size, threads) in sizes.into_iter().flat_map(|size| [(size, 1), (size, 2)]) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("the threads start");
        pool.install(|| race(size, threads));
    }
}
