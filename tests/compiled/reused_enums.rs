//! Enums beside `use trait`: one that the trait's call has made is shared, and any other is new.

use bracetree::{Status, behavior_tree};

mod first {
    bracetree::behavior_tree! {
        pub trait Driver;
        enum Gear { Forward, Backward }
        enum Light { Red, Green }
        node Drive { in gear: Gear } -> ()
    }

    bracetree::behavior_tree! {
        use trait Driver;
        enum Gear { Forward, Backward }
        enum Light { Red, Green }
        enum Lane { Left, Right }
        node Drive { in gear: Gear } -> ()
        pub tree beside(in light: Light = Light::Green, in lane: Lane = Lane::Right) = Drive (gear <- Gear::Forward)
    }
}

behavior_tree! {
    use trait first::Driver;
    enum Gear { Forward, Backward }
    enum Light { Red, Green }
    enum Mood { Calm, Late }
    node Drive { in gear: Gear } -> ()

    tree main(in light: Light, in mood: Mood = Mood::Calm) = match mood {
        Mood::Calm => light == Light::Green && Drive (gear <- Gear::Forward),
        Mood::Late => Drive (gear <- Gear::Backward),
    }
}

impl first::Driver for Vec<first::Gear> {
    fn drive(&mut self, p: first::DrivePorts) {
        self.push(p.gear);
    }
}

#[test]
fn in_another_module() {
    let (mut tree, mut gears) = (Main::new(), Vec::new());
    tree.blackboard.light = Some(first::Light::Green);
    assert_eq!(tree.tick(&mut gears), Status::Success);
    tree.blackboard.mood = Mood::Late;
    assert_eq!(tree.tick(&mut gears), Status::Success);
    assert_eq!(gears, [first::Gear::Forward, first::Gear::Backward]);
}

#[test]
fn in_the_same_module() {
    let board = first::Beside::new().blackboard;
    assert_eq!((board.light, board.lane), (first::Light::Green, first::Lane::Right));
}
