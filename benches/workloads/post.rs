//! A world with a clock, whose leaves answer by chance.

use crate::world::{Failure, Running, Status, Success, World};
use bracetree::Clock;
use std::time::Duration;

pub struct Post {
    pub world: World,
    pub now: Duration,
}

impl Post {
    pub fn new() -> Post {
        Post { world: World::new(0), now: Duration::ZERO }
    }

    pub fn next_frame(&mut self) -> &mut Post {
        self.now += Duration::from_millis(16);
        self
    }

    /// Of 16 draws, so many succeed and so many fail.
    pub fn act(&mut self, leaf: u64, successes: u64, failures: u64) -> Status {
        let draw = self.world.draw() & 15;
        self.world.mix(leaf);
        if draw < successes {
            Success
        } else if draw < successes + failures {
            Failure
        } else {
            Running
        }
    }
}

impl AsRef<World> for Post {
    fn as_ref(&self) -> &World {
        &self.world
    }
}

impl AsMut<World> for Post {
    fn as_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

impl Clock for Post {
    fn now(&self) -> Duration {
        self.now
    }
}
