//! Stepping a tree on the interpreter with scripted leaves, for `bt run`, `bt graph` and the editor.

#![warn(clippy::wildcard_enum_match_arm)]

mod leaves;
mod scripts;
mod tick;

use bracetree_compiler::check::Checked;
use bracetree_compiler::model::TreeId;
use bracetree_interp::simulation as engine;
use bracetree_runtime::observe::LastTick;
use bracetree_runtime::{Description, Inspect, NodeKind, Observer, Status, Value};
use scripts::Scripts;
use serde::Serialize;
use std::collections::BTreeSet;
use std::time::Duration;

pub use leaves::Leaves;
pub use scripts::{letter, parse_letters, results};
pub use tick::{Outcome, Summary, Tick, Visit, visits};

/// One agent of a tree. On tick `t`, from 0, the clock reads `t × dt` and each leaf gives entry
/// `t mod length` of its script. A leaf with no script succeeds.
#[derive(Clone)]
pub struct Simulation {
    agent: engine::Simulation,
    scripts: Scripts,
    dt: Duration,
    now: Duration,
    is_stopping: bool,
}

/// A variable of the root tree, or of one call of a subtree.
#[derive(Clone, Debug, Serialize)]
pub struct Variable {
    /// The id of that call.
    pub call: Option<u32>,
    /// Its name.
    pub name: String,
    /// Its value, unless it is unset.
    pub value: Option<String>,
}

/// The variables of a root tree and of each call.
pub fn variables(tree: &impl Inspect) -> Vec<Variable> {
    let mut variables = Vec::new();
    tree.variables(&mut |variable| {
        let value = Some(variable.value()).filter(|value| !matches!(value, Value::Unset));
        variables.push(Variable {
            call: variable.call().map(|call| call.get()),
            name: variable.name().to_owned(),
            value: value.map(|value| value.to_string()),
        });
    });
    variables
}

/// What a clock reads, such as `300ms`.
pub fn clock_text(now: Duration) -> String {
    if now.is_zero() { "0s".to_owned() } else { format!("{now:?}") }
}

impl Simulation {
    /// The time between ticks, until it is set.
    pub const DEFAULT_DT: Duration = Duration::from_millis(100);

    /// A tree that has not been ticked. The error says why the program cannot run.
    pub fn new(checked: &Checked, tree: TreeId) -> Result<Self, String> {
        let agent = engine::Simulation::new(checked, tree).map_err(|error| error.message)?;
        Ok(Simulation {
            agent,
            scripts: Scripts::new(&checked.model),
            dt: Self::DEFAULT_DT,
            now: Duration::ZERO,
            is_stopping: false,
        })
    }

    /// Scripts some leaves. A label's script wins over a name's.
    pub fn script<'a>(&mut self, leaves: impl Into<Leaves<'a>>, script: Vec<Status>) -> Result<(), String> {
        self.scripts.set_named(self.agent.description(), leaves.into(), script)
    }

    /// Scripts what those leaves give after a halt, a letter a call, with the last for all further calls.
    pub fn script_wind_down<'a>(
        &mut self,
        leaves: impl Into<Leaves<'a>>,
        script: Vec<Status>,
    ) -> Result<(), String> {
        self.scripts.set_wind_down(self.agent.description(), leaves.into(), script)
    }

    /// Makes each step call `stop` in place of `tick`, until that ends.
    pub fn stop(&mut self) {
        self.is_stopping = true;
    }

    /// Whether the next step calls `stop`.
    pub fn is_stopping(&self) -> bool {
        self.is_stopping
    }

    /// What a tick that `last` has seen did to each node.
    pub fn visits(&self, last: &LastTick) -> Vec<Visit> {
        tick::visits(last, &self.agent.description())
    }

    /// The tree's nodes.
    pub fn description(&self) -> Description<'_> {
        self.agent.description()
    }

    /// The title of a node.
    pub fn title(&self, node: u32) -> String {
        self.agent.description().nodes().nth(node as usize).map(|node| node.to_string()).unwrap_or_default()
    }

    /// Sets one of the root tree's variables to a literal. A string needs no quotes.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.agent.set(name, text)
    }

    /// Unsets one of the root tree's variables, if it has no initial value.
    pub fn unset(&mut self, name: &str) -> Result<(), String> {
        self.agent.unset(name)
    }

    /// The queries, functions and errors that [`Simulation::set`] takes, with their types.
    pub fn answers(&self) -> impl Iterator<Item = (String, String)> {
        self.agent.answers().map(|(name, ty)| (name, ty.to_string()))
    }

    /// Sets the time that passes after each tick.
    pub fn set_dt(&mut self, dt: Duration) {
        self.dt = dt;
    }

    /// Seeds the random nodes.
    pub fn set_seed(&mut self, seed: u64) {
        self.agent.set_seed(seed);
    }

    /// Halts what is running. Its events come first in the next tick's.
    pub fn halt(&mut self) {
        self.agent.halt(&mut self.scripts, &mut None::<LastTick>);
    }

    /// The number of the next tick, and what the clock will read.
    pub fn position(&self) -> (u64, String) {
        (self.scripts.tick, clock_text(self.now))
    }

    /// Ticks once, and tells `observer` what happens.
    pub fn step_with(&mut self, observer: &mut dyn Observer) -> Summary {
        self.agent.set_time(self.now);
        let stop = self.is_stopping;
        let call = if stop { engine::Simulation::stop } else { engine::Simulation::tick };
        let status = call(&mut self.agent, &mut self.scripts, observer);
        self.is_stopping &= status == Status::Running;
        self.now = self.now.saturating_add(self.dt);
        self.scripts.tick += 1;
        Summary { status: scripts::letter(status), stop, events: std::mem::take(&mut self.scripts.events) }
    }

    /// Ticks once.
    pub fn step(&mut self) -> Tick {
        let ((number, time), mut last) = (self.position(), LastTick::new());
        let summary = self.step_with(&mut last);
        let visits = self.visits(&last);
        Tick { number, time, summary, visits }
    }

    /// The variables of the root tree and of each call.
    pub fn variables(&self) -> Vec<Variable> {
        variables(&self.agent)
    }

    /// The user's control nodes in this tree. Their logic is Rust, so they run as Sequences.
    pub fn unknown_controls(&self) -> BTreeSet<&str> {
        let controls = self.agent.description().nodes().filter(|node| node.kind() == NodeKind::Control);
        controls.map(|node| node.title()).collect()
    }
}
