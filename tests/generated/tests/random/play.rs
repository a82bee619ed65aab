//! One step of a random script, and all that can be seen of it.

use crate::Subject;
use bracetree::{Description, Event, NodeId, Observer, Running, Status};
use bracetree_generated_tests::World;

pub const STEPS: u32 = 40;

/// The order in which a node's tick opens and closes, and its halt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Start,
    Resume,
    Result(Status),
    Halt,
    Stopping,
    Stopped,
}

#[derive(Debug, Default, PartialEq)]
pub struct Seen {
    /// `None` for a halt.
    pub status: Option<Status>,
    pub is_tick: bool,
    pub calls: Vec<String>,
    pub events: Vec<String>,
    pub marks: Vec<(NodeId, Mark)>,
    pub running: Vec<NodeId>,
    pub variables: Vec<String>,
}

impl Observer for Seen {
    fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
        self.events.push(format!("{event:?}"));
        let mark = match event {
            Event::Start(_) => Mark::Start,
            Event::Resume(_) => Mark::Resume,
            Event::Result(_, status) => Mark::Result(status),
            Event::Halt(_) => Mark::Halt,
            Event::Stopping(_) => Mark::Stopping,
            Event::Stopped(..) => Mark::Stopped,
            _ => return,
        };
        self.marks.push((event.node(), mark));
    }
}

/// Ticks the tree or, now and then, halts or stops it.
pub fn step(tree: &mut dyn Subject, world: &mut World, observed: bool) -> Seen {
    let mut seen = Seen::default();
    world.pass_time();
    let call = world.draw(16);
    match (call, observed) {
        (0, true) => tree.halt_with(world, &mut seen),
        (0, false) => tree.halt(world),
        (1, true) => seen.status = Some(tree.stop_with(world, &mut seen)),
        (1, false) => seen.status = Some(tree.stop(world)),
        (_, true) => seen.status = Some(tree.tick_with(world, &mut seen)),
        (_, false) => seen.status = Some(tree.tick(world)),
    }
    seen.is_tick = call > 1;
    world.end_call();
    seen.calls = std::mem::take(&mut world.log);
    seen.running = Running::of(tree).map(|node| node.id()).collect();
    tree.variables(&mut |variable| seen.variables.push(format!("{variable:?}")));
    seen.variables.sort();
    seen
}
