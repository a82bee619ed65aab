//! The workloads under bhv 0.4. The blackboard is part of its context, and `when_all!` and `when_any!` are the
//! reactive nodes. Each leaf is a closure of its own type, so that it is inlined in its one virtual call.

use crate::contest::{Contender, crowd_in, solo_in};
use crate::world::{self, Pos, Status, World};
use bhv::{Bhv, Sel, Seq, async_action, sel, seq, when_all, when_any};
use std::hint::black_box;

pub fn contenders() -> Vec<Contender> {
    let entry = |workload, start| Contender { workload, engine: "bhv", start };
    vec![
        entry("agent", |_| solo_in(Context::new(0), agent(), tick)),
        entry("deep", |_| solo_in(Context::new(0), deep(), tick)),
        entry("wide", |_| solo_in(Context::new(black_box(63)), wide(), tick)),
        entry("crowd", |agents| crowd_in(agents, |world| Context { world, ..Context::new(0) }, agent, tick)),
    ]
}

#[inline(always)]
fn tick(tree: &mut impl Bhv<Context = Context>, context: &mut Context) -> Status {
    match tree.update(context) {
        bhv::Status::Success => Status::Success,
        bhv::Status::Failure => Status::Failure,
        bhv::Status::Running => Status::Running,
    }
}

struct Context {
    world: World,
    target: Pos,
    path_next: Pos,
    time: u32,
    left: u32,
    key: u32,
}

impl Context {
    fn new(key: u32) -> Self {
        Self { world: World::new(0), target: [0.0; 2], path_next: [0.0; 2], time: 0, left: 0, key }
    }
}

impl AsRef<World> for Context {
    fn as_ref(&self) -> &World {
        &self.world
    }
}

impl AsMut<World> for Context {
    fn as_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

fn leaf(call: impl Fn(&mut Context) -> Status) -> impl Bhv<Context = Context> {
    async_action(move |c: &mut Context| match call(c) {
        Status::Success => bhv::Status::Success,
        Status::Failure => bhv::Status::Failure,
        Status::Running => bhv::Status::Running,
    })
}

fn not(call: impl Fn(&mut Context) -> Status) -> impl Bhv<Context = Context> {
    leaf(move |c| if call(c) == Status::Success { Status::Failure } else { Status::Success })
}

fn agent() -> Seq<Context> {
    let shoot = || leaf(|c| world::shoot(&mut c.world));
    let recover = seq! {
        leaf(|c| world::randomize(&mut c.world, &4, &mut c.time)),
        when_all! { leaf(|c| world::drive(&mut c.world)), leaf(|c| world::timeout(&mut c.world, &mut c.left, &c.time)) },
        sel! {
            not(|c| world::path_next_node(&mut c.world, &mut c.path_next)),
            when_any! { leaf(|c| world::arrived(&mut c.world, &c.path_next)), leaf(|c| world::avoidance(&mut c.world, &c.path_next)) },
        },
    };
    let follow = seq! {
        sel! { leaf(|c| world::has_path(&mut c.world)), leaf(|c| world::find_path(&mut c.world, &c.target)) },
        sel! {
            not(|c| world::has_path(&mut c.world)),
            seq! { sel! { leaf(|c| world::follow_path(&mut c.world)), recover }, shoot() },
        },
    };
    let attack = seq! {
        leaf(|c| world::is_target_visible(&mut c.world, &c.target)),
        leaf(|c| world::face_to_target(&mut c.world, &c.target)),
        shoot(),
    };
    seq! {
        sel! { leaf(|c| world::has_target(&mut c.world)), leaf(|c| world::find_enemy(&mut c.world, &mut c.target)) },
        sel! { attack, follow },
    }
}

fn deep() -> Seq<Context> {
    let step = || leaf(|c| world::step(&mut c.world));
    let innermost = seq! { step(), leaf(|c| world::work(&mut c.world, &mut c.left)), step() };
    (1..16).fold(innermost, |inner, _| seq! { step(), inner, step() })
}

fn wide() -> Sel<Context> {
    Sel::with_nodes(
        (0..64).map(|k| Box::new(leaf(move |c| world::is(&mut c.world, k, &c.key))) as _).collect(),
    )
}
