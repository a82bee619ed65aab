//! `unused_tree` and `unreachable` are warnings, which a macro can give only as deprecation notices.
#![deny(deprecated)]

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Shoot -> ()
    node Patrol

    tree main = Fallback { Shoot Patrol }
    tree spare = Patrol

    #[allow(unused_tree)]
    tree kept = Patrol
}

struct World;

impl Nodes for World {
    fn shoot(&mut self) {}
    fn patrol(&mut self) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
