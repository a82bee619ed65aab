//! All that the real interpreter can do with a tree, up to a depth.

use crate::world::{NUMBERS, NodesProgram, World};
use bracetree::dynamic::Agent;
use bracetree::{Cause, Description, Event, Inspect, Observer, Status, Tree};
use std::collections::HashMap;
use std::time::Duration;

pub type Real = Agent<NodesProgram>;

/// An event that owns its parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub what: &'static str,
    pub node: u32,
    pub variable: String,
    pub value: String,
}

#[derive(Clone, Debug, Default)]
pub struct Call {
    pub events: Vec<Seen>,
    /// The root's variables afterwards.
    pub values: HashMap<String, String>,
}

impl Observer for Call {
    fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
        let (mut variable, mut value) = Default::default();
        let what = match event {
            Event::Start(_) => "start",
            Event::Resume(_) => "resume",
            Event::Result(_, Status::Success) => "success",
            Event::Result(_, Status::Failure) => "failure",
            Event::Result(_, Status::Running) => "running",
            Event::Skipped(_) => "skipped",
            Event::Halt(_) => "halt",
            Event::Stopping(_) => "stopping",
            Event::Stopped(_, Status::Success) => "stopped",
            Event::Stopped(..) => "stopped badly",
            Event::Fault(_, Cause::StopFailed) => "stop failed",
            Event::Fault(_, Cause::Error(_)) => "error",
            Event::Fault(_, cause) => {
                variable = cause.to_string();
                "fault"
            }
            Event::Write(_, name, written) => {
                (variable, value) = (name.to_owned(), written.to_string());
                "write"
            }
            _ => return,
        };
        self.events.push(Seen { what, node: event.node().get(), variable, value });
    }
}

/// One call, with the world's present script.
pub fn call(agent: &mut Real, world: &mut World, stops: bool) -> Call {
    let mut call = Call::default();
    _ = if stops { agent.stop_with(world, &mut call) } else { agent.tick_with(world, &mut call) };
    agent.variables(&mut |variable| {
        if variable.call().is_none() {
            call.values.insert(variable.name().to_owned(), variable.value().to_string());
        }
    });
    call
}

pub fn set(agent: &mut Real, name: &str, value: Option<&str>) {
    match (name, value) {
        ("flag", Some(value)) => agent.set(name, value == "true").unwrap(),
        ("flag", None) => drop(agent.take::<bool>(name).unwrap()),
        (_, value) => agent.set(name, value.unwrap().parse::<u8>().unwrap()).unwrap(),
    }
}

/// What the host may do in a tree.
#[derive(Clone, Copy)]
pub struct Host {
    pub sets_flag: bool,
    pub sets_level: bool,
    pub has_clock: bool,
}

impl Host {
    pub fn prepare(self, agent: &mut Real, world: &mut World) {
        if self.sets_flag {
            set(agent, "flag", [None, Some("true"), Some("false")][world.pick(3)]);
        }
        if self.sets_level {
            set(agent, "level", Some(&world.pick(NUMBERS.into()).to_string()));
        }
    }
}

pub struct Moment {
    pub agent: Real,
    pub now: Duration,
    /// Each call that can follow, and the moment that it leads to.
    pub next: Vec<(Call, usize)>,
}

/// The moments of all runs, and the number of ticks up to which none is missing.
pub fn all(agent: Real, host: Host, depth: usize, most_calls: usize) -> (Vec<Moment>, usize) {
    let mut moments = vec![Moment { agent, now: Duration::ZERO, next: Vec::new() }];
    let (mut known, mut done, mut calls) = (HashMap::new(), 0, 0);
    for ticks in 0..depth {
        for from in std::mem::replace(&mut done, moments.len())..moments.len() {
            let mut world = World::default();
            loop {
                let mut agent = moments[from].agent.clone();
                let stops = agent.running().next().is_some() && world.pick(2) == 1;
                let passed = if host.has_clock && ticks > 0 { world.pick(3) } else { 0 };
                world.now = moments[from].now + Duration::from_secs(passed as u64);
                host.prepare(&mut agent, &mut world);
                let call = call(&mut agent, &mut world, stops);
                set(&mut agent, "flag", None);
                set(&mut agent, "level", Some("1"));
                let to =
                    *known.entry((postcard::to_allocvec(&agent).unwrap(), world.now)).or_insert_with(|| {
                        moments.push(Moment { agent, now: world.now, next: Vec::new() });
                        moments.len() - 1
                    });
                moments[from].next.push((call, to));
                calls += 1;
                if calls > most_calls {
                    return (moments, ticks);
                }
                if !world.advance() {
                    break;
                }
            }
        }
    }
    (moments, depth)
}
