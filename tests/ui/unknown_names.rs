//! An unknown node, port, tree or variant comes with the nearest name.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    enum Gear { Forward, Backward }
    node Walk { in speed: i32 }
    node Shift { in gear: Gear } -> ()

    tree main = Sequence {
        Wlak (speed <- 1)
        Walk (sped <- 1)
        retraet
        Shift (gear <- Gear::Forwad)
        Shift (gear <- "bakward")
        Juggle
    }
    tree retreat = Walk (speed <- -1)
}

struct World;

impl Nodes for World {
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
    fn shift(&mut self, _: ShiftPorts) {}
}

fn main() {
    Main::new().tick(&mut World);
}
