//! A random node says what the environment must implement.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Patrol

    tree main = RandomFallback { Patrol Patrol }
}

struct World;

impl Nodes for World {
    fn patrol(&mut self) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
