//! Mismatched types, and literals that do not fit.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Walk { in speed: u8 }
    node See { out name: String } -> bool
    node Rest { in time: std::time::Duration } -> ()

    tree main(in hp: i32 = 100) = Sequence {
        See (name -> enemy)
        Walk (speed <- enemy)
        hp < "x"
        Walk (speed <- 300)
        Walk (speed <- "fast")
        Rest (time <- 500)
    }
}

struct World;

impl Nodes for World {
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
    fn see(&mut self, _: SeePorts) -> bool { true }
    fn rest(&mut self, _: RestPorts) {}
}

fn main() {
    Main::new().tick(&mut World);
}
