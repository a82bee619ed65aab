//! Reaches every leaf of `find_path.btc`.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node HasTarget { in target?: u32 } -> bool
    node FindEnemy -> ()
    node HasPath { in has_path?: bool } -> bool
    node FindPath -> bool
    node Move { in direction: String } -> ()
    node Timeout { in time: u32 }

    #[allow(never_written)]
    include "find_path.btc";
}

fn main() {
    let (mut agent, mut world) = (Main::new(), ScriptedNodes::new());
    world.script("HasPath", "FS").script("FindPath", "SFS").script("Timeout", "RS");
    world.on.has_target(|p| p.target.is_some());
    world.on.r#move(|p| assert_eq!(p.direction, "backward"));
    world.on.timeout(|p| assert_eq!(p.time, 20));

    let mut tick =
        |status, calls| assert_eq!((agent.tick(&mut world), &*world.take_log().join(", ")), (status, calls));
    tick(
        Status::Running,
        "HasTarget F, FindEnemy S, HasPath F, FindPath S, HasPath S, FindPath F, Move S, Timeout R",
    );
    tick(Status::Success, "Move S, Timeout S, FindPath S");
}
