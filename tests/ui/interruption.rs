//! A guard that can run on, a `Finally` without two children, and a wind-down of a node that cannot run.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Threat
    node Charged { winds_down } -> bool
    node Drive

    tree low = !Charged || Drive

    tree main = select {
        while Threat => Drive,
        if low => Finally { Drive },
        _ => Throttle { Drive },
    }
}

struct World;

impl Nodes for World {
    fn threat(&mut self) -> Status { Status::Failure }
    fn charged(&mut self) -> bool { true }
    fn drive(&mut self) -> Status { Status::Running }
}

fn main() {
    Main::new().tick(&mut World);
}
