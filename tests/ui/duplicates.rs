//! Duplicate names, and names that would generate the same Rust name.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    enum Gear { Forward, Forward }
    node Patrol
    node Patrol
    node Walk { in speed: i32, out speed: i32 }
    node HaltWalk -> ()

    tree main = Patrol
    tree main = Walk (speed <- 1)
}

struct World;

impl Nodes for World {
    fn patrol(&mut self) -> Status { Status::Running }
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
