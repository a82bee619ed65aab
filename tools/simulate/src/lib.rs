//! Stepping a tree on the interpreter with scripted leaves, for `bt run`, `bt graph` and the editor.

#![warn(clippy::wildcard_enum_match_arm)]

mod scripts;

use bracetree_compiler::check::Checked;
use bracetree_compiler::model::TreeId;
use bracetree_interp::simulation as engine;
use bracetree_runtime::observe::{self, LastTick};
use bracetree_runtime::{Inspect, NodeKind, Observer, Status, Value};
use scripts::Scripts;
use serde::Serialize;
use std::collections::BTreeSet;
use std::time::Duration;

pub use scripts::parse_letters;

/// One agent of a tree. On tick `t`, from 0, the clock reads `t × dt` and each leaf gives entry
/// `t mod length` of its script. A leaf with no script succeeds.
#[derive(Clone)]
pub struct Simulation {
    agent: engine::Simulation,
    scripts: Scripts,
    dt: Duration,
    now: Duration,
}

/// What one tick did, as `bt run --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The root's result: `S`, `F` or `R`.
    pub status: char,
    /// What the user's leaves were asked since the tick before: `A start R`, `A resume S`, `A halt`.
    pub events: Vec<String>,
}

/// What one tick did to each node.
#[derive(Clone, Debug, Serialize)]
pub struct Tick {
    /// Its number, from 0.
    pub number: u64,
    /// What the clock read, such as `300ms`.
    pub time: String,
    /// The root's result and the leaves' events.
    #[serde(flatten)]
    pub summary: Summary,
    /// The nodes that were ticked or halted, in the order in which they were first reached.
    pub visits: Vec<Visit>,
}

/// What one tick did to one node.
#[derive(Clone, Debug, Serialize)]
pub struct Visit {
    /// The node's id.
    pub node: u32,
    /// How it was left.
    pub outcome: Outcome,
    /// Whether it was ticked, and not only halted.
    pub ticked: bool,
    /// Why the engine failed it, if it did.
    pub cause: Option<String>,
}

/// How a tick left a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Outcome {
    /// It gave success.
    Succeeded,
    /// It gave failure.
    Failed,
    /// It goes on at the next tick.
    Running,
    /// It was halted.
    Halted,
}

impl From<observe::Visit<'_>> for Visit {
    fn from(visit: observe::Visit<'_>) -> Self {
        let outcome = match visit.status().filter(|_| !visit.was_halted()) {
            Some(Status::Success) => Outcome::Succeeded,
            Some(Status::Failure) => Outcome::Failed,
            Some(Status::Running) => Outcome::Running,
            None => Outcome::Halted,
        };
        let cause = visit.cause().map(|cause| cause.to_string());
        Visit { node: visit.node().id().get(), outcome, ticked: visit.status().is_some(), cause }
    }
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
        })
    }

    /// Scripts the leaves that have this name or label. A label's script wins over a name's.
    pub fn script(&mut self, name: &str, script: Vec<Status>) -> Result<(), String> {
        self.scripts.set_named(self.agent.description(), name, script)
    }

    /// Sets one of the root tree's variables to a literal. A string needs no quotes.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        self.agent.set(name, text)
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
        (self.scripts.tick, if self.now.is_zero() { "0s".to_owned() } else { format!("{:?}", self.now) })
    }

    /// Ticks once, and tells `observer` what happens.
    pub fn step_with(&mut self, observer: &mut dyn Observer) -> Summary {
        self.agent.set_time(self.now);
        let status = scripts::letter(self.agent.tick(&mut self.scripts, observer));
        self.now = self.now.saturating_add(self.dt);
        self.scripts.tick += 1;
        Summary { status, events: std::mem::take(&mut self.scripts.events) }
    }

    /// Ticks once.
    pub fn step(&mut self) -> Tick {
        let ((number, time), mut last) = (self.position(), LastTick::new());
        let summary = self.step_with(&mut last);
        let visits = last.visits().into_iter().map(Visit::from).collect();
        Tick { number, time, summary, visits }
    }

    /// Each variable and its value, unless it is unset. A subtree's are named like `Chase.path`.
    pub fn variables(&self) -> Vec<(String, Option<String>)> {
        let (tree, mut variables) = (self.agent.description(), Vec::new());
        self.agent.variables(&mut |variable| {
            let call = variable.call().and_then(|call| tree.node(call));
            let name = call.map(|call| format!("{call}.")).unwrap_or_default() + variable.name();
            let value = Some(variable.value()).filter(|value| !matches!(value, Value::Unset));
            variables.push((name, value.map(|value| value.to_string())));
        });
        variables
    }

    /// The user's control nodes in this tree. Their logic is Rust, so they run as Sequences.
    pub fn unknown_controls(&self) -> BTreeSet<&str> {
        let controls = self.agent.description().nodes().filter(|node| node.kind() == NodeKind::Control);
        controls.map(|node| node.title()).collect()
    }
}
