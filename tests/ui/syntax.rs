//! Syntax errors hide neither each other nor the mistakes around them.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Patrol
    node Walk { in speed: i32 }

    tree main(in hp: i32 = 100) = Sequence {
        Walk (speed = 2)
        Walk (speed <- )
        Repeat (3) { Patrol }
        if (hp > 0 and hp < 20) { Patrol }
        if (20 < abs(hp)) { Patrol }
        Patrl
    }
}

struct World;

impl Nodes for World {
    fn patrol(&mut self) -> Status { Status::Running }
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
