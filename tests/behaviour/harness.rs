//! Runs a case on both engines.
//!
//! A case lists the calls that it expects of each tick, such as `"A resume S, B start R, C halt"`. The list
//! is also the script: a leaf answers with the letter that ends its own entry.

use crate::world::World;
use bracetree::{Description, Event, Inspect, Observer, Status, Tree};
use std::time::Duration;

pub const S: Status = Status::Success;
pub const F: Status = Status::Failure;
pub const R: Status = Status::Running;

/// Makes a module with two tests of each `name { trees } |run| { steps }`.
///
/// The steps may write a variable as a host does, with `set!(run, name = value)` and `unset!(run, name: Type)`.
macro_rules! cases {
    ($($name:ident { $($text:tt)* } |$run:ident| $steps:block)*) => {$(
        case! {
            $name crate::world::NodesProgram,
            { use crate::world::{Counted, Gear, HOME, LIMIT, NodesProgram, ROUTE, Spot, TITLE}; }
            { use trait crate::world::Nodes; include "tests/behaviour/nodes.btc"; }
            { $($text)* } |$run| $steps
        }
    )*};
}

/// One case, given the program that loads it, its imports and the start of its macro call.
macro_rules! case {
    ($name:ident $program:ty, { $($import:tt)* } { $($header:tt)* } { $($text:tt)* } |$run:ident| $steps:block) => {
        #[allow(unused_imports)]
        mod $name {
            use super::*;
            use crate::harness::{F, R, Run, S};
            use std::time::Duration;
            $($import)*

            bracetree::behavior_tree! { $($header)* $($text)* }

            #[test]
            fn compiled() {
                use crate::harness::{set_field as set, unset_field as unset};
                let mut $run = Run::new(Main::new());
                $steps
            }

            #[test]
            fn interpreted() {
                use crate::harness::{set_slot as set, unset_slot as unset};
                let program = <$program>::parse(stringify!($($text)*)).unwrap_or_else(|error| panic!("{error}"));
                let mut $run = Run::new(program.instantiate("main").unwrap());
                $steps
            }
        }
    };
}

macro_rules! set_field {
    ($run:ident, $($name:ident = $value:expr),+) => { $($run.tree.blackboard.$name = $value.into();)+ };
}

macro_rules! set_slot {
    ($run:ident, $($name:ident = $value:expr),+) => { $($run.tree.set(stringify!($name), $value).unwrap();)+ };
}

macro_rules! unset_field {
    ($run:ident, $name:ident: $ty:ty) => {
        $run.tree.blackboard.$name = None::<$ty>
    };
}

macro_rules! unset_slot {
    ($run:ident, $name:ident: $ty:ty) => {
        $run.tree.take::<$ty>(stringify!($name)).unwrap()
    };
}

pub(crate) use {set_field, set_slot, unset_field, unset_slot};

pub struct Run<T> {
    pub tree: T,
    pub world: World,
}

impl<T: Tree<World>> Run<T> {
    pub fn new(tree: T) -> Self {
        Run { tree, world: World::new() }
    }

    /// Sets the clock, in milliseconds.
    pub fn at(&mut self, time: u64) -> &mut Self {
        self.world.now = Duration::from_millis(time);
        self
    }

    /// Ticks, and gives the result and the calls.
    pub fn play(&mut self, script: &str) -> (Status, String) {
        self.world.follow(script);
        (self.tree.tick(&mut self.world), self.world.calls())
    }

    #[track_caller]
    pub fn tick(&mut self, status: Status, calls: &str) {
        assert_eq!(self.play(calls), (status, calls.to_owned()));
    }

    /// Like `tick`, and also expects an observer to be told of one fault.
    #[track_caller]
    pub fn tick_with_fault(&mut self, status: Status, calls: &str, fault: &str) {
        let mut faults = Faults(Vec::new());
        self.world.follow(calls);
        let result = self.tree.tick_with(&mut self.world, &mut faults);
        assert_eq!(
            (result, self.world.calls(), faults.0),
            (status, calls.to_owned(), vec![fault.to_owned()])
        );
    }

    /// Like `tick`, and also expects an observer to be told of these results and halts, each after its node's id.
    #[track_caller]
    pub fn tick_with_endings(&mut self, calls: &str, endings: &str) {
        let mut told = Endings(Vec::new());
        self.world.follow(calls);
        self.tree.tick_with(&mut self.world, &mut told);
        assert_eq!((self.world.calls(), told.0.join(", ")), (calls.to_owned(), endings.to_owned()));
    }

    #[track_caller]
    pub fn halt(&mut self, calls: &str) {
        self.world.follow(calls);
        self.tree.halt(&mut self.world);
        assert_eq!(self.world.calls(), calls);
    }

    #[track_caller]
    pub fn stop(&mut self, status: Status, calls: &str) {
        self.world.follow(calls);
        assert_eq!((self.tree.stop(&mut self.world), self.world.calls()), (status, calls.to_owned()));
    }

    /// Ticks, and expects a leaf to panic.
    #[track_caller]
    pub fn tick_and_panic(&mut self, calls: &str) {
        self.world.follow(calls);
        let tick = std::panic::AssertUnwindSafe(|| self.tree.tick(&mut self.world));
        assert!(std::panic::catch_unwind(tick).is_err(), "nothing panicked");
        assert_eq!(self.world.calls(), calls);
    }

    #[track_caller]
    pub fn reset(&mut self, calls: &str) {
        self.world.follow(calls);
        self.tree.reset(&mut self.world);
        assert_eq!(self.world.calls(), calls);
    }

    /// Expects values of the root's variables, written as `"hp = 5; foe = (unset)"`.
    #[track_caller]
    pub fn holds(&self, expected: &str) {
        assert_eq!(values(&self.tree, expected), expected);
    }
}

fn values(tree: &dyn Inspect, expected: &str) -> String {
    let mut found = Vec::new();
    for entry in expected.split("; ") {
        tree.variables(&mut |variable| {
            if variable.call().is_none() && entry.split(' ').next() == Some(variable.name()) {
                found.push(format!("{} = {}", variable.name(), variable.value()));
            }
        });
    }
    found.join("; ")
}

struct Faults(Vec<String>);

impl Observer for Faults {
    fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
        if let Event::Fault(_, cause) = event {
            self.0.push(cause.to_string());
        }
    }
}

struct Endings(Vec<String>);

impl Observer for Endings {
    fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
        match event {
            Event::Result(node, status) => self.0.push(format!("{node} {status}")),
            Event::Halt(node) => self.0.push(format!("{node} halt")),
            Event::Stopping(node) => self.0.push(format!("{node} stopping")),
            Event::Stopped(node, status) => self.0.push(format!("{node} stopped {status}")),
            _ => {}
        }
    }
}
