//! `#[dynamic(hot_reload)]`. A tree that is not edited is tested here, where it is interpreted in a debug
//! build and compiled in a release build. Edits are made by hot/game.rs, to a copy of its files.

use bracetree::{Clock, Inspect, Status, behavior_tree};
use std::time::Duration;

macro_rules! miners {
    ($module:ident, $($switch:tt)*) => {
        mod $module {
            use super::*;

            behavior_tree! {
                $($switch)*
                pub trait Miner;
                #[derive(Clone, Debug, PartialEq)]
                include "tests/dynamic/hot/miner.btc";
                pub tree inline = do { true }
            }

            impl Miner for World {
                fn dig(&mut self, p: DigPorts) -> Status {
                    assert!(!self.collapses, "the mine collapses");
                    *p.state += 1;
                    p.bag.push(p.depth);
                    if *p.state < 2 { Status::Running } else { Status::Success }
                }
            }

            /// All that a game can see of some ticks.
            pub fn story() -> Vec<String> {
                let (mut miner, mut world, mut story) = (Main::new(), World::default(), Vec::new());
                miner.blackboard.bag = Some(Vec::new());
                for _ in 0..5 {
                    miner.blackboard.depth += 1;
                    story.push(format!("{} {} {:?}", miner.tick(&mut world), miner.running(), miner.blackboard));
                    miner.variables(&mut |variable| story.push(format!("{variable:?}")));
                    world.now += Duration::from_secs(1);
                }
                let copy = miner.clone();
                story.push(format!("{} {}", copy == miner, { miner.halt(&mut world); copy == miner }));
                miner.reset(&mut world);
                story.push(format!("{} {}", miner == Main::default(), miner.description().fingerprint()));
                story
            }
        }
    };
}

#[derive(Default)]
struct World {
    now: Duration,
    collapses: bool,
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

miners!(switched, #[dynamic(hot_reload)]);
miners!(compiled,);

#[test]
fn the_switch_changes_nothing_that_a_game_sees() {
    assert_eq!(switched::story(), compiled::story());
}

#[test]
fn a_tree_with_no_file_stays_compiled() {
    assert_eq!(format!("{:?}", switched::Inline::new().state()), "Idle");
    assert_eq!(
        switched::Inline::new().tick(&mut World::default()),
        compiled::Inline::new().tick(&mut World::default())
    );
}

#[test]
fn the_blackboard_survives_a_panic() {
    let mut miner = switched::Main::new();
    (miner.blackboard.depth, miner.blackboard.bag) = (40, Some(Vec::new()));
    let tick =
        std::panic::AssertUnwindSafe(|| miner.tick(&mut World { collapses: true, ..World::default() }));
    assert!(std::panic::catch_unwind(tick).is_err());
    assert_eq!(miner.blackboard.depth, 40);
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;

    behavior_tree! {
        #[dynamic(hot_reload)]
        use trait switched::Miner;
        #[derive(Serialize, Deserialize, Debug, PartialEq)]
        include "tests/dynamic/hot/miner.btc" as hot;
    }

    behavior_tree! {
        use trait switched::Miner;
        #[derive(Serialize, Deserialize)]
        include "tests/dynamic/hot/miner.btc" as cold;
    }

    #[test]
    fn a_save_is_the_same_with_the_switch_and_without() {
        let (mut hot, mut cold, mut world) = (HotMain::new(), ColdMain::new(), World::default());
        (hot.blackboard.bag, cold.blackboard.bag) = (Some(vec![9]), Some(vec![9]));
        for _ in 0..5 {
            assert_eq!(hot.tick(&mut world), cold.tick(&mut world));
            let text = serde_json::to_string(&cold).unwrap();
            assert_eq!(serde_json::to_string(&hot).unwrap(), text);
            assert_eq!(serde_json::from_str::<HotMain>(&text).unwrap(), hot);
            world.now += Duration::from_secs(1);
        }
    }
}

#[test]
fn edits_reach_a_running_game() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("hot");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("miner.btc"), include_str!("hot/miner.btc")).unwrap();
    std::fs::write(folder.join("smith.btc"), include_str!("hot/smith.btc")).unwrap();
    std::fs::write(folder.join("smithy.rs"), include_str!("hot/smithy.rs")).unwrap();
    std::fs::write(folder.join("game.rs"), include_str!("hot/game.rs")).unwrap();
    trybuild::TestCases::new().pass(folder.join("game.rs"));
}
