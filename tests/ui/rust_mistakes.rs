//! What only rustc can check is reported where it was written, once.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    const TOP_SPEED: i32;
    node Walk { in speed: i32, in to?: Spto }

    tree main = Sequence {
        Walk (speed <- TOP_SPEED)
        do { 7 }
    }
}

struct World;

impl Nodes for World {
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
