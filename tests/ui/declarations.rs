//! A faulty declaration costs one message, and none in the code that uses its ports.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Say { in text: &str } -> ()
    node See { at: i32 } -> bool
    node Walk { in to, in speed: i32 }

    tree main = Sequence { See (at -> enemy)  Say (text <- "halt")  Walk (to <- enemy, speed <- 1) }
}

struct World;

impl Nodes for World {
    fn say(&mut self, p: SayPorts) { println!("{}", p.text) }
    fn see(&mut self, p: SeePorts) -> bool { p.at.set(1); true }
    fn walk(&mut self, p: WalkPorts) -> Status { if p.to.abs() > p.speed { Status::Running } else { Status::Success } }
}

fn main() {
    let mut tree = Main::new();
    tree.tick(&mut World);
    println!("{:?}", tree.blackboard.enemy);
}
