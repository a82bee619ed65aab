use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Walk { in path: Vec<u8>, out said: str }

    pub tree vec(in path) = Walk (path)

    #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
    tree main(in path) = Walk (path)

    #[derive(Hash)]
    pub tree runner(in speed: f32) = AlwaysSuccess
}

struct World;

impl Nodes for World {
    fn walk(&mut self, p: WalkPorts) -> Status {
        p.said.set(String::new());
        Status::from(p.path.is_empty())
    }
}

fn main() {
    Main::new().clone().tick(&mut World);
    Runner::new().tick(&mut World);
}
