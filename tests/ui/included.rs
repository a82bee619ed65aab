//! A mistake in an included file has its path, line, column and excerpt.
//! trybuild removes the numbers from the expected text; the front end's rendering tests hold them.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    include "./guard.btc";
    include "./gaurd.btc";
}

struct World;

impl Nodes for World {
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
    fn see(&mut self, _: SeePorts) -> bool { true }
}

fn main() {
    Main::new().tick(&mut World);
}
