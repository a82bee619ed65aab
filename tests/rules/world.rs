//! An environment that can give every answer in turn.

use bracetree::{Children, Clock, Random, Status, behavior_tree};
use std::time::Duration;

behavior_tree! {
    #[dynamic(clock, random, serde)]
    pub trait Nodes;
    include "./nodes.btc";
}

/// The numbers that leaves and the host give. Trees compare only with those below the last.
pub const NUMBERS: u8 = 4;

/// Counts through all the scripts of one call, or with a seed follows one.
#[derive(Default)]
pub struct World {
    pub now: Duration,
    /// While set, leaves end at once with a result drawn from it.
    pub hurried: Option<fastrand::Rng>,
    taken: Vec<(usize, usize)>,
    next: usize,
}

impl World {
    pub fn pick(&mut self, ways: usize) -> usize {
        if let Some(random) = &mut self.hurried {
            return random.usize(..ways);
        }
        if self.next == self.taken.len() {
            self.taken.push((0, ways));
        }
        self.next += 1;
        self.taken[self.next - 1].0
    }

    /// Moves on to the next script. Returns whether there is one.
    pub fn advance(&mut self) -> bool {
        self.next = 0;
        while let Some((taken, ways)) = self.taken.pop() {
            if taken + 1 < ways {
                self.taken.push((taken + 1, ways));
                return true;
            }
        }
        false
    }

    fn status(&mut self) -> Status {
        [Status::Success, Status::Failure, Status::Running]
            [self.pick(if self.hurried.is_some() { 2 } else { 3 })]
    }

    fn number(&mut self) -> u8 {
        self.pick(NUMBERS.into()) as u8
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

impl Random for World {
    /// Enough to draw each of three children.
    fn next_u32(&mut self) -> u32 {
        [0, u32::MAX / 2, u32::MAX][self.pick(3)]
    }
}

impl Nodes for World {
    fn a(&mut self) -> Status {
        self.status()
    }

    fn b(&mut self) -> Status {
        self.status()
    }

    fn p(&mut self) -> bool {
        self.pick(2) == 0
    }

    fn u(&mut self) {}

    fn w(&mut self) -> Status {
        self.status()
    }

    fn wind_down_w(&mut self) -> Status {
        self.status()
    }

    fn v(&mut self, _: VPorts) -> Status {
        self.status()
    }

    fn wind_down_v(&mut self) -> Status {
        self.status()
    }

    fn get(&mut self, p: GetPorts) -> bool {
        if self.p() {
            p.v.set(self.number());
        }
        self.p()
    }

    fn r#use(&mut self, _: UsePorts) -> Status {
        self.status()
    }

    fn bump(&mut self, p: BumpPorts) {
        *p.v = self.number();
    }

    fn r#try(&mut self, p: TryPorts) -> Result<bool, u8> {
        if self.p() {
            p.v.set(self.number());
        }
        [Ok(true), Ok(false), Err(0)][self.pick(3)]
    }

    fn boss(&mut self, children: &mut impl Children<Self>) -> Status {
        for _ in 0..self.pick(3) {
            let child = self.pick(children.len());
            if self.p() { _ = children.tick(child, self) } else { children.halt(child, self) }
        }
        self.status()
    }
}
