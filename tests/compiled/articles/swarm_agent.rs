//! Reaches every leaf of `swarm_agent.btc`.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    enum Direction { Forward, Backward }

    node HasTarget { in target?: u32 } -> bool
    node FindEnemy -> ()
    node IsTargetVisible { in target: u32 } -> bool
    node FaceToTarget { in target: u32 }
    node Shoot -> ()
    node HasPath -> bool
    node TargetPos { out pos: [f64; 2] } -> ()
    node FindPath { in target: [f64; 2] } -> bool
    node FollowPath
    node Drive { in direction: Direction } -> ()
    node Randomize { in min: u32 = 0, in max: u32, out value: u32 } -> ()
    node Timeout { in time: u32 }
    node PathNextNode { out output: [f64; 2] } -> bool
    node Avoidance { in goal: [f64; 2] }
    node ClearAvoidance -> ()

    #[allow(never_written)]
    include "swarm_agent.btc";
}

fn main() {
    let (mut agent, mut world) = (Main::new(), ScriptedNodes::new());
    world.script("HasTarget", "FS").script("IsTargetVisible", "SF").script("HasPath", "FS");
    world.script("FollowPath", "F").script("Timeout", "RS").script("Avoidance", "F");
    world.on.target_pos(|p| p.pos.set([1.0, 2.0]));
    world.on.find_path(|p| assert_eq!(*p.target, [1.0, 2.0]));
    world.on.drive(|p| assert_eq!(p.direction, Direction::Backward));
    world.on.randomize(|p| p.value.set(p.min + p.max));
    let mut times = [20, 20, 120, 120].into_iter();
    world.on.timeout(move |p| assert_eq!(Some(p.time), times.next()));
    world.on.path_next_node(|p| p.output.set([3.0, 4.0]));
    world.on.avoidance(|p| assert_eq!(*p.goal, [3.0, 4.0]));
    agent.blackboard.target = Some(9);

    let mut tick =
        |status, calls| assert_eq!((agent.tick(&mut world), &*world.take_log().join(", ")), (status, calls));
    tick(Status::Success, "HasTarget F, FindEnemy S, IsTargetVisible S, FaceToTarget S, Shoot S");
    tick(
        Status::Running,
        "HasTarget S, IsTargetVisible F, HasPath F, TargetPos S, FindPath S, HasPath S, FollowPath F, \
        Drive S, Randomize S, Timeout R",
    );
    tick(
        Status::Running,
        "Drive S, Randomize S, Timeout S, PathNextNode S, Randomize S, Avoidance F, Timeout R",
    );
    tick(Status::Success, "Avoidance F, Timeout S, ClearAvoidance S, Shoot S");
}
