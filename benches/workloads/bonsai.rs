//! The workloads under bonsai-bt, with an enum of actions, a typed blackboard and the subtree inlined.

use crate::contest::{Contender, crowd, solo};
use crate::world::{self, Pos, Status, World};
use bonsai_bt::Behavior::{self, Action, If, Select, Sequence};
use bonsai_bt::{ActionArgs, BT, Event, UpdateArgs};
use std::hint::black_box;

pub fn contenders() -> Vec<Contender> {
    let entry = |workload, start| Contender { workload, engine: "bonsai-bt", start };
    vec![
        entry("agent", |_| solo(tree(agent()), tick)),
        entry("deep", |_| {
            let nest = |inner, _| Sequence(vec![Action(Leaf::Step), inner, Action(Leaf::Step)]);
            solo(tree((0..16).fold(Action(Leaf::Work), nest)), tick)
        }),
        entry("wide", |_| solo(tree(Select((0..64).map(|k| Action(Leaf::Is(k))).collect())), tick)),
        entry("crowd", |agents| crowd(agents, || tree(agent()), tick)),
    ]
}

#[derive(Clone, Copy, Debug)]
enum Leaf {
    HasTarget,
    FindEnemy,
    IsTargetVisible,
    FaceToTarget,
    Shoot,
    HasPath,
    FindPath,
    FollowPath,
    Randomize,
    Drive,
    Timeout,
    PathNextNode,
    Arrived,
    Avoidance,
    Step,
    Work,
    Is(u32),
    Nothing,
}

#[derive(Default)]
struct Blackboard {
    target: Pos,
    path_next: Pos,
    time: u32,
    left: u32,
    key: u32,
}

fn tree(root: Behavior<Leaf>) -> BT<Leaf, Blackboard> {
    BT::new(root, Blackboard { key: black_box(63), ..Blackboard::default() })
}

fn agent() -> Behavior<Leaf> {
    use Leaf::*;
    let when = |condition, then| If(Box::new(Action(condition)), Box::new(then), Box::new(Action(Nothing)));
    let unless = |condition, then| Select(vec![Action(condition), then]);
    let recover = Sequence(vec![
        Action(Randomize),
        Sequence(vec![Action(Drive), Action(Timeout)]).memory(false),
        when(PathNextNode, Select(vec![Action(Arrived), Action(Avoidance)]).memory(false)),
    ]);
    let follow = Sequence(vec![
        unless(HasPath, Action(FindPath)),
        when(HasPath, Sequence(vec![unless(FollowPath, recover), Action(Shoot)])),
    ]);
    let attack = Sequence(vec![Action(IsTargetVisible), Action(FaceToTarget), Action(Shoot)]);
    Sequence(vec![unless(HasTarget, Action(FindEnemy)), Select(vec![attack, follow])])
}

fn tick(tree: &mut BT<Leaf, Blackboard>, w: &mut World) -> Status {
    let event: Event = UpdateArgs { dt: 1.0 }.into();
    let result =
        tree.tick(&event, &mut |args: ActionArgs<Event, Leaf>, board| match act(*args.action, board, w) {
            Status::Success => (bonsai_bt::Success, args.dt),
            Status::Failure => (bonsai_bt::Failure, args.dt),
            Status::Running => bonsai_bt::RUNNING,
        });
    let Some((status @ (bonsai_bt::Success | bonsai_bt::Failure), _)) = result else {
        return Status::Running;
    };
    tree.reset_bt();
    Status::from(status == bonsai_bt::Success)
}

fn act(leaf: Leaf, board: &mut Blackboard, w: &mut World) -> Status {
    match leaf {
        Leaf::HasTarget => world::has_target(w),
        Leaf::FindEnemy => world::find_enemy(w, &mut board.target),
        Leaf::IsTargetVisible => world::is_target_visible(w, &board.target),
        Leaf::FaceToTarget => world::face_to_target(w, &board.target),
        Leaf::Shoot => world::shoot(w),
        Leaf::HasPath => world::has_path(w),
        Leaf::FindPath => world::find_path(w, &board.target),
        Leaf::FollowPath => world::follow_path(w),
        Leaf::Randomize => world::randomize(w, &4, &mut board.time),
        Leaf::Drive => world::drive(w),
        Leaf::Timeout => world::timeout(w, &mut board.left, &board.time),
        Leaf::PathNextNode => world::path_next_node(w, &mut board.path_next),
        Leaf::Arrived => world::arrived(w, &board.path_next),
        Leaf::Avoidance => world::avoidance(w, &board.path_next),
        Leaf::Step => world::step(w),
        Leaf::Work => world::work(w, &mut board.left),
        Leaf::Is(k) => world::is(w, k, &board.key),
        Leaf::Nothing => Status::Success,
    }
}
