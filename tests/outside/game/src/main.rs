//! A game that uses the set in `skills`, and edits its own tree. `tests/outside/run.sh` runs a copy of it.

use bracetree::{Status, behavior_tree};
use skills::{Spot, Stuck};
use std::time::{Duration, Instant};

behavior_tree! {
    #[dynamic(hot_reload)]
    pub trait Guard;
    use trait skills::Movement;
    node Report { in x: i32 } -> ()
    include "./guard.btc";
}

#[derive(Default)]
struct World {
    goal: i32,
    report: i32,
}

impl skills::Movement for World {
    fn position(&self) -> Spot {
        Spot { x: 100 }
    }

    fn walk(&mut self, p: skills::WalkPorts) -> Result<Status, Stuck> {
        self.goal = p.to.x;
        Err(Stuck::At(*p.to))
    }
}

impl Guard for World {
    fn report(&mut self, p: ReportPorts) {
        self.report = p.x;
    }
}

fn main() {
    let (mut guard, mut world) = (Main::new(), World::default());
    assert_eq!((guard.tick(&mut world), world.goal, world.report), (Status::Success, 105, 100));

    let edited = include_str!("guard.btc").replace("at(5)", "at(5) + Spot::at(2)").replace(".x", ".x * 2");
    std::fs::write("src/guard.btc", edited).unwrap();
    let start = Instant::now();
    while world.goal == 105 {
        assert!(start.elapsed().as_secs() < 60, "the edit was not noticed");
        std::thread::sleep(Duration::from_millis(10));
        guard.tick(&mut world);
    }
    assert_eq!((world.goal, world.report), (107, 200));
}
