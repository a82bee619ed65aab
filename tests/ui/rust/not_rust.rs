use bracetree::{Status, behavior_tree};

behavior_tree! {
    pub(nowhere) trait Robot: Clone Send;
    node Walk { in to: Option<Vec<1 + +>>, in key: [u8; SIZE SIZE] }

    #[allow(never_written)]
    tree main = Sequence {
        Walk (to, key)
        do { let x = ; }
    }
}

struct World;

impl Robot for World {
    fn walk(&mut self, _: WalkPorts) -> Status {
        Status::Success
    }
}

fn main() {
    Main::new().tick(&mut World);
}
