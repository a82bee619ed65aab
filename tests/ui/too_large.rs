//! Input past a limit is refused by name.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Patrol

    tree main = t0
    tree t0 = t1 && t1 && t1 && t1 && t1
    tree t1 = t2 && t2 && t2 && t2 && t2
    tree t2 = t3 && t3 && t3 && t3 && t3
    tree t3 = t4 && t4 && t4 && t4 && t4
    tree t4 = t5 && t5 && t5 && t5 && t5
    tree t5 = t6 && t6 && t6 && t6 && t6
    tree t6 = t7 && t7 && t7 && t7 && t7
    tree t7 = t8 && t8 && t8 && t8 && t8
    tree t8 = t9 && t9 && t9 && t9 && t9
    tree t9 = Patrol
}

struct World;

impl Nodes for World {
    fn patrol(&mut self) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
