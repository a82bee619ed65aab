//! The driver that every implementation runs under, and the checksums that it must reach.

use crate::world::{Status, World, fold};
use bracetree::{Due, Tree};
use std::hint::black_box;
use std::task::Waker;

/// The ticks after which a checksum is taken.
pub const TICKS: u64 = 1_000_000;
pub const CROWD: u64 = 100_000;

/// Each workload, and its checksum if that does not come from comparing the engines.
pub const WORKLOADS: &[(&str, Option<u64>)] = &[
    ("agent", Some(0xba42_cbfd_0bd9_07ad)),
    ("deep", Some(0xfb39_cb0d_5777_6528)),
    ("wide", Some(0x9a9c_db60_c98b_9895)),
    ("crowd", Some(0x6f0a_f3c2_7485_0145)),
    ("sentry", None),
    ("lookout", None),
    ("courier", None),
    ("colony", None),
    ("depth4", None),
    ("depth64", None),
];

/// One implementation of one workload.
pub struct Contender {
    pub workload: &'static str,
    pub engine: &'static str,
    /// Makes a fresh run. Only a crowd heeds the number of agents.
    pub start: fn(u64) -> Box<dyn Run>,
}

pub trait Run {
    /// Ticks this many times; in a crowd, one agent after another.
    fn ticks(&mut self, count: u64);
    fn checksum(&self) -> u64;
}

struct Solo<T, W, F>(T, W, F);
struct Crowd<T, W, F> {
    agents: Vec<(T, W)>,
    next: usize,
    tick: F,
}

impl AsRef<World> for World {
    fn as_ref(&self) -> &World {
        self
    }
}

impl AsMut<World> for World {
    fn as_mut(&mut self) -> &mut World {
        self
    }
}

/// The call keeps the optimiser from merging one tick with the next.
#[inline(never)]
fn one_tick<T, W>(tick: &impl Fn(&mut T, &mut W) -> Status, tree: &mut T, world: &mut W) -> Status {
    tick(tree, world)
}

/// A poll in place of a tick, for a tree that is always due. One that is not would miss the checksum.
#[inline(always)]
pub fn poll<W>(tree: &mut impl Tree<W>, world: &mut W) -> Status {
    let (status, due) = tree.poll(world, Waker::noop());
    if due == Due::Now { status } else { Status::Failure }
}

pub fn solo<T: 'static>(tree: T, tick: impl Fn(&mut T, &mut World) -> Status + 'static) -> Box<dyn Run> {
    solo_in(World::new(0), tree, tick)
}

pub fn solo_in<T: 'static, W: AsRef<World> + AsMut<World> + 'static>(
    world: W,
    tree: T,
    tick: impl Fn(&mut T, &mut W) -> Status + 'static,
) -> Box<dyn Run> {
    black_box(Box::new(Solo(tree, world, tick)))
}

pub fn crowd<T: 'static>(
    agents: u64,
    new: impl FnMut() -> T,
    tick: impl Fn(&mut T, &mut World) -> Status + 'static,
) -> Box<dyn Run> {
    crowd_in(agents, |world| world, new, tick)
}

pub fn crowd_in<T: 'static, W: AsRef<World> + AsMut<World> + 'static>(
    agents: u64,
    around: impl Fn(World) -> W,
    mut new: impl FnMut() -> T,
    tick: impl Fn(&mut T, &mut W) -> Status + 'static,
) -> Box<dyn Run> {
    let agents = (0..agents).map(|i| (new(), around(World::new(i)))).collect();
    black_box(Box::new(Crowd { agents, next: 0, tick }))
}

impl<T, W: AsRef<World> + AsMut<World>, F: Fn(&mut T, &mut W) -> Status> Run for Solo<T, W, F> {
    fn ticks(&mut self, count: u64) {
        let Solo(tree, world, tick) = self;
        for _ in 0..count {
            let status = one_tick(tick, tree, world);
            world.as_mut().mix(status as u64);
        }
    }

    fn checksum(&self) -> u64 {
        self.1.as_ref().checksum()
    }
}

impl<T, W: AsRef<World> + AsMut<World>, F: Fn(&mut T, &mut W) -> Status> Run for Crowd<T, W, F> {
    fn ticks(&mut self, count: u64) {
        let mut left = count as usize;
        while left > 0 {
            let end = self.agents.len().min(self.next + left);
            for (tree, world) in &mut self.agents[self.next..end] {
                let status = one_tick(&self.tick, tree, world);
                world.as_mut().mix(status as u64);
            }
            (left, self.next) = (left - (end - self.next), end % self.agents.len());
        }
    }

    fn checksum(&self) -> u64 {
        fold(self.agents.iter().map(|(_, world)| world.as_ref().checksum()))
    }
}

/// Starts every contender in a workload, and panics unless each reaches the checksum.
pub fn verified<'a>(all: &'a [Contender], workload: &str) -> Vec<(&'a Contender, Box<dyn Run>)> {
    let mut expected =
        WORKLOADS.iter().find(|(name, _)| *name == workload).and_then(|(_, checksum)| *checksum);
    let verify = |contender: &'a Contender| {
        let mut run = (contender.start)(CROWD);
        run.ticks(TICKS);
        let checksum = run.checksum();
        assert_eq!(
            checksum,
            *expected.get_or_insert(checksum),
            "{} is wrong on {workload}",
            contender.engine
        );
        (contender, run)
    };
    all.iter().filter(|contender| contender.workload == workload).map(verify).collect()
}
