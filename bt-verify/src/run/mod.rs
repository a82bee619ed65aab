//! A run that breaks a rule, as people and tools see it.

mod build;
mod clock;
mod player;
mod text;
mod values;

use crate::world::describe;
use bracetree_compiler::outline::Outline;
use bracetree_runtime::{Cause, Description, Event, Status};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use build::build;
pub use player::Player;
pub(crate) use text::narrate;

/// The shortest run that breaks a rule.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The host's calls, from a new tree on.
    pub ticks: Vec<Tick>,
    /// For `ends`, the first of the ticks that then repeat for ever.
    pub repeats_from: Option<usize>,
    /// What the run leans on that cannot be known, each with its place. With none, the tree can really do this.
    pub unknowns: Vec<String>,
    outline: Arc<Outline>,
    variables: Vec<Named>,
}

/// One call of the host.
#[derive(Clone, Debug)]
pub struct Tick {
    /// Whether it is a call of `stop` or `halt`.
    pub stops: bool,
    /// What the clock reads.
    pub time: Duration,
    /// The parameters that the host sets before it, or with no value unsets.
    pub sets: Vec<(String, Option<String>)>,
    /// What it gives.
    pub status: Status,
    happenings: Vec<Happening>,
    points: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Named {
    call: Option<u32>,
    name: String,
    initial: Option<String>,
    is_shown: bool,
}

#[derive(Clone, Debug)]
enum Happening {
    /// Any event that borrows nothing.
    Event(Event<'static>),
    /// A node faults on a variable of this name.
    Unset(u32, String),
    /// A variable changes, and an observer is told if there is a node and a name.
    Write(usize, Option<String>, Option<(u32, String)>),
    WoundDown(u32, Status),
    Erred(u32),
    Broke(u32),
}

impl Counterexample {
    /// The nodes of the rule's root.
    pub fn description(&self) -> Description<'_> {
        describe(&self.outline)
    }

    /// A tree that does what the run does, one call at a time.
    pub fn player(&self) -> Player {
        Player::new(self.clone())
    }
}

fn unset(node: u32, name: &str) -> Event<'_> {
    Event::Fault(bracetree_runtime::NodeId::new(node), Cause::Unset(name))
}
