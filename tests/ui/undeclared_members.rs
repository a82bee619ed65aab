//! A field, a method, a variant and an operator that the text does not declare, and a variant that a `match` misses.

use bracetree::{Status, behavior_tree};

#[derive(Clone, Copy)]
pub struct Spot { x: f32, y: f32 }

#[derive(Clone)]
pub enum Job { Idle, Haul(u32), Rest }

behavior_tree! {
    use struct Spot { x: f32 }
    use enum Job { Idle, Haul(u32), Rest }
    node Walk { in to: Spot }

    tree main(in at: Spot, inout job: Job) = Sequence {
        at.y > at.x
        at.length() > 1.0
        Walk (to <- at + at)
        job = Job::Sleep
        match job { Job::Idle | Job::Rest => Walk (to <- at) }
    }
}

struct World;

impl Nodes for World {
    fn walk(&mut self, _: WalkPorts) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
