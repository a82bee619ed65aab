//! A recursive subtree or include shows its whole cycle.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    include "./cycle_a.btc";
    node Patrol

    tree main = search
    tree search = Patrol && chase
    tree chase = Patrol && search
}

struct World;

impl Nodes for World {
    fn patrol(&mut self) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
