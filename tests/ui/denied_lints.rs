//! `never_written` and `missing_argument` are errors unless allowed, and a warning can be denied.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Walk { in to: i32 }
    node See { out at: i32 } -> bool

    tree main = Sequence {
        See (at -> enemy)
        Walk (to <- enemey)
        chase
        lenient
        strict
    }
    tree chase(in target) = Walk (to <- target)

    #[allow(never_written, missing_argument)]
    tree lenient = Walk (to <- nowhere) || chase

    #[deny(unreachable)]
    tree strict = AlwaysSuccess || See
}

struct World;

impl Nodes for World {
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
    fn see(&mut self, _: SeePorts) -> bool { true }
}

fn main() {
    Main::new().tick(&mut World);
}
