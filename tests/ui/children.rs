//! A wrong number of children, a threshold out of range, and a `match` that misses a variant.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    enum Gear { Forward, Backward, Neutral }
    node Patrol

    tree main(in gear: Gear) = Sequence {
        Inverter { Patrol Patrol }
        Patrol { Patrol }
        Parallel (success_count <- 3) { Patrol Patrol }
        Repeat (n <- -2) { Patrol }
        match gear {
            Gear::Forward => Patrol,
            Gear::Backward => Patrol,
        }
    }
}

struct World;

impl Nodes for World {
    fn patrol(&mut self) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
