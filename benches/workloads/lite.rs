//! The workloads under behavior-tree-lite, with cached symbols and no boxed replies.
//!
//! Its leaves own no environment, so they reach the world through a thread-local, at two copies a tick.

use crate::contest::{Contender, crowd, solo};
use crate::world::{self, Pos, Status, World};
use behavior_tree_lite::{
    BehaviorCallback, BehaviorNode, BehaviorNodeContainer, BehaviorResult, Context, Registry, Symbol, load,
    parse_file,
};
use std::cell::RefCell;

thread_local! {
    static WORLD: RefCell<World> = const { RefCell::new(World::new(0)) };
}

pub fn contenders() -> Vec<Contender> {
    const AGENT: &str = include_str!("agent.btc");
    let entry = |workload, start| Contender { workload, engine: "behavior-tree-lite", start };
    vec![
        entry("agent", |_| solo(loader(AGENT)(), tick)),
        entry("deep", |_| solo(loader(&crate::deep_tree(16))(), tick)),
        entry("wide", |_| {
            let leaves: String = (0..64).map(|k| format!("Is{k} (value <- key)\n")).collect();
            let mut tree = loader(&format!("tree main = Fallback {{\n{leaves}}}"))();
            tree.1.set("key", 63u32);
            solo(tree, tick)
        }),
        entry("crowd", |agents| crowd(agents, loader(AGENT), tick)),
    ]
}

type Tree = (BehaviorNodeContainer, Context);

fn tick((tree, context): &mut Tree, world: &mut World) -> Status {
    WORLD.with_borrow_mut(|lent| std::mem::swap(lent, world));
    let result = tree.tick(&mut |_| None, context);
    WORLD.with_borrow_mut(|lent| std::mem::swap(lent, world));
    match result {
        BehaviorResult::Success => Status::Success,
        BehaviorResult::Fail => Status::Failure,
        BehaviorResult::Running => Status::Running,
    }
}

fn loader(text: &str) -> impl FnMut() -> Tree {
    let (registry, (_, source)) = (registry(), parse_file(text).expect("the workload parses"));
    move || (load(&source, &registry, false).expect("the workload loads"), Context::default())
}

/// A leaf, and its own state.
struct Leaf<F>(F, u32);

impl<F: Fn(&mut World, &mut Context, &mut u32) -> Status> BehaviorNode for Leaf<F> {
    fn tick(&mut self, _: BehaviorCallback, context: &mut Context) -> BehaviorResult {
        match WORLD.with_borrow_mut(|world| (self.0)(world, context, &mut self.1)) {
            Status::Success => BehaviorResult::Success,
            Status::Failure => BehaviorResult::Fail,
            Status::Running => BehaviorResult::Running,
        }
    }
}

struct Leaves(Registry);

impl Leaves {
    fn add(
        &mut self,
        name: &str,
        leaf: impl Fn(&mut World, &mut Context, &mut u32) -> Status + Copy + 'static,
    ) {
        self.0.register(name, Box::new(move || Box::new(Leaf(leaf, 0))));
    }

    fn plain(&mut self, name: &str, leaf: impl Fn(&mut World) -> Status + Copy + 'static) {
        self.add(name, move |world, _, _| leaf(world));
    }

    fn reader<T: 'static>(
        &mut self,
        name: &str,
        port: &str,
        leaf: impl Fn(&mut World, &T) -> Status + Copy + 'static,
    ) {
        let port = Symbol::from(port);
        self.add(name, move |world, context, _| {
            context.get(port).map_or(Status::Failure, |value| leaf(world, value))
        });
    }

    fn writer(
        &mut self,
        name: &str,
        port: &str,
        leaf: impl Fn(&mut World, &mut Pos) -> Status + Copy + 'static,
    ) {
        let port = Symbol::from(port);
        self.add(name, move |world, context, _| {
            let mut value = [0.0; 2];
            let status = leaf(world, &mut value);
            if status.is_success() {
                context.set(port, value);
            }
            status
        });
    }
}

fn registry() -> Registry {
    let mut leaves = Leaves(Registry::default());
    leaves.plain("HasTarget", world::has_target);
    leaves.plain("Shoot", world::shoot);
    leaves.plain("HasPath", world::has_path);
    leaves.plain("FollowPath", world::follow_path);
    leaves.plain("Drive", world::drive);
    leaves.plain("Step", world::step);
    leaves.reader("IsTargetVisible", "target", world::is_target_visible);
    leaves.reader("FaceToTarget", "target", world::face_to_target);
    leaves.reader("FindPath", "target", world::find_path);
    leaves.reader("Arrived", "goal", world::arrived);
    leaves.reader("Avoidance", "goal", world::avoidance);
    leaves.writer("FindEnemy", "pos", world::find_enemy);
    leaves.writer("PathNextNode", "output", world::path_next_node);
    let [max, value, time] = ["max", "value", "time"].map(Symbol::from);
    leaves.add("Randomize", move |world, context, _| {
        let mut drawn = 0;
        let status =
            context.get_parse(max).map_or(Status::Failure, |max| world::randomize(world, &max, &mut drawn));
        context.set(value, drawn);
        status
    });
    leaves.add("Timeout", move |world, context, left| {
        context.get(time).map_or(Status::Failure, |time| world::timeout(world, left, time))
    });
    leaves.add("Work", |world, _, left| world::work(world, left));
    for k in 0..64 {
        leaves.reader(&format!("Is{k}"), "value", move |world, value| world::is(world, k, value));
    }
    leaves.0
}
