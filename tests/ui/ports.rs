//! A wrong arrow, a missing or repeated input, a write to an `in` parameter, and a variable lent twice.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Walk { in speed: i32 }
    node See { out x: i32, out y: i32 } -> bool

    tree main(in top_speed: i32 = 3) = Sequence {
        Walk (speed -> fast)
        Walk
        Walk (speed <- 1, speed <- 2)
        See (x -> top_speed)
        See (x -> at, y -> at)
        look (first -> at, second -> at)
    }
    tree look(out first, out second) = See (x -> first, y -> second)
}

struct World;

impl Nodes for World {
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
    fn see(&mut self, _: SeePorts) -> bool { true }
}

fn main() {
    Main::new().tick(&mut World);
}
