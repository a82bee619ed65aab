mod ai {
    pub trait Legs {}
}

bracetree::behavior_tree! {
    pub trait Guard;
    use trait ai::Legs;
    node Look

    tree main = Look && Walk
}

struct World;

impl Guard for World {
    fn look(&mut self) -> bracetree::Status {
        bracetree::Status::Success
    }
}

fn main() {
    Main::new().tick(&mut World);
}
