//! Generated items take the visibility of the trait line.

use bracetree::Status;

/// Holds a namesake of each generated item. Two visible namesakes from glob imports would be ambiguous.
mod namesakes {
    pub type Main = u8;
    pub type MainState = u8;
    pub type Walker = u8;
    pub type WalkPorts = u8;
    pub type Gear = u8;
}

mod private {
    bracetree::behavior_tree! {
        trait Walker;
        enum Gear { Forward }
        node Walk { in gear: Gear } -> bool
        tree main = Walk (gear <- Gear::Forward)
    }

    impl Walker for () {
        fn walk(&mut self, p: WalkPorts) -> bool {
            p.gear == Gear::Forward
        }
    }

    pub fn tick() -> bracetree::Status {
        Main::new().tick(&mut ())
    }
}

mod restricted {
    /// No more visible than the trait, so a `pub` item that held it would be refused.
    pub(super) struct Secret(pub u8);

    bracetree::behavior_tree! {
        pub(super) trait Spy;
        node Learn { out secret: Secret } -> ()
        tree main = Learn (secret)
    }
}

#[test]
fn a_private_trait_line_makes_everything_private() {
    use {namesakes::*, private::*};
    let _: (Main, MainState, Walker, WalkPorts, Gear) = (0, 0, 0, 0, 0);
    assert_eq!(tick(), Status::Success);
}

#[test]
fn restricted_items_may_hold_restricted_types() {
    struct Agent;
    impl restricted::Spy for Agent {
        fn learn(&mut self, p: restricted::LearnPorts) {
            p.secret.set(restricted::Secret(7));
        }
    }
    let mut tree = restricted::Main::new();
    tree.tick(&mut Agent);
    assert_eq!(tree.blackboard.secret.map(|secret| secret.0), Some(7));
}

#[test]
fn the_macro_may_be_called_in_a_function_with_its_local_types() {
    use std::time::Duration;
    struct Local(Duration);
    bracetree::behavior_tree! {
        node Make { in text: String, in time: Duration, out local: Local } -> ()
        tree main = Sequence { var text = "kept"  Make (text, time <- 1s, local) }
    }
    impl Nodes for usize {
        fn make(&mut self, p: MakePorts) {
            *self = p.text.len();
            p.local.set(Local(p.time));
        }
    }
    let (mut tree, mut length) = (Main::new(), 0_usize);
    tree.tick(&mut length);
    assert_eq!((length, tree.blackboard.local.map(|local| local.0.as_secs())), (4, Some(1)));
}
