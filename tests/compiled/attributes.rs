//! Attributes that are not ours reach the tree's struct or the enum, and `cfg_attr` decides derives.

use bracetree::{Status, behavior_tree};
use std::mem::{align_of, size_of};

behavior_tree! {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
    #[cfg_attr(test, repr(u32))]
    #[cfg_attr(not(test), repr(u64))]
    enum Gear { SlowAhead }

    node Work { in gear: Gear }

    #[repr(align(64))]
    #[cfg_attr(test, derive(Clone, PartialEq), cfg_attr(true, derive(Debug),))]
    #[cfg_attr(test, derive(Clone))]
    #[cfg_attr(not(test), derive(Copy, no_such::Trait), no_such_attribute(1 + [2]))]
    tree main(in gear: Gear = Gear::SlowAhead) = Parallel { Work (gear) }

    #[cfg_attr(false, derive(Debug))]
    pub tree plain = Parallel { Work (gear <- Gear::SlowAhead) }
}

struct Busy;

impl Nodes for Busy {
    fn work(&mut self, _: WorkPorts) -> Status {
        Status::Running
    }
}

#[test]
fn attributes_reach_the_struct_and_the_enum() {
    assert_eq!((align_of::<Main>(), size_of::<Gear>()), (64, 4));
    assert_eq!(serde_json::to_string(&Gear::SlowAhead).unwrap(), "\"SLOW_AHEAD\"");
}

#[test]
fn a_derive_under_a_condition_reaches_the_state_or_is_left_out() {
    let mut tree = Main::new();
    let fresh = tree.clone();
    tree.tick(&mut Busy);
    assert_ne!(tree, fresh);
    assert!(format!("{tree:?}").contains("SlowAhead"));

    let mut plain = Plain::new();
    plain.tick(&mut Busy);
    assert!(format!("{:?}", plain.state()).contains("Work"));
}

#[cfg(feature = "serde")]
mod saved {
    bracetree::behavior_tree! {
        enum Mood { Calm }

        #[cfg_attr(test, derive(Serialize, Deserialize))]
        tree main(in mood: Mood = Mood::Calm) = WaitTicks (n <- 2)

        #[cfg_attr(not(test), derive(Serialize, Deserialize))]
        pub tree unsaved(in clock: std::time::Instant) = AlwaysSuccess
    }

    impl Nodes for () {}

    #[test]
    fn a_snapshot_may_depend_on_a_condition() {
        let mut tree = Main::new();
        tree.tick(&mut ());
        let text = serde_json::to_string(&tree).unwrap();
        let restored: Main = serde_json::from_str(&text).unwrap();
        assert!(text.contains("Calm") && text != serde_json::to_string(&Main::new()).unwrap());
        assert_eq!(serde_json::to_string(&restored).unwrap(), text);
        assert!(Unsaved::new().tick(&mut ()).is_success());
    }
}
