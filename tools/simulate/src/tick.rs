//! What a tick did.

use bracetree_runtime::observe::{self, LastTick};
use bracetree_runtime::{Description, Status};
use serde::Serialize;
use std::collections::HashMap;

/// What one tick did, as `bt run --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The root's result: `S`, `F` or `R`.
    pub status: char,
    /// What the user's leaves were asked since the tick before: `A start R`, `A resume S`, `A halt`,
    /// `A wind_down R`.
    pub events: Vec<String>,
    /// Whether `stop` was called in place of `tick`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stop: bool,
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
    /// What caused its halt, such as `by the host`, unless its parent was halted with it.
    pub halt: Option<String>,
}

/// How a tick left a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Outcome {
    /// It gave success.
    Succeeded,
    /// Its parent went on as if it were not there.
    Skipped,
    /// It gave failure.
    Failed,
    /// It goes on at the next tick.
    Running,
    /// It was halted, and is quiet.
    Halted,
    /// It was halted, and is still winding down or cleaning up.
    Stopping,
}

/// What the last tick did to each node.
pub fn visits(last: &LastTick, tree: &Description) -> Vec<Visit> {
    let seen = last.visits();
    let halts: HashMap<_, _> =
        seen.iter().filter_map(|visit| Some((visit.node().id(), visit.halt_cause()?))).collect();
    let describe = |visit: &observe::Visit| {
        let parents = visit.node().parent().and_then(|parent| halts.get(&parent.id()).copied());
        Visit {
            node: visit.node().id().get(),
            outcome: outcome(visit),
            ticked: visit.status().is_some(),
            cause: visit.cause().map(|cause| cause.to_string()),
            halt: visit
                .halt_cause()
                .filter(|&cause| parents != Some(cause))
                .map(|cause| cause.describe(tree).to_string()),
        }
    };
    seen.iter().map(describe).collect()
}

fn outcome(visit: &observe::Visit) -> Outcome {
    match visit.status().filter(|_| !visit.was_halted()) {
        Some(Status::Success) if visit.was_skipped() => Outcome::Skipped,
        Some(Status::Success) => Outcome::Succeeded,
        Some(Status::Failure) => Outcome::Failed,
        Some(Status::Running) => Outcome::Running,
        None if visit.is_stopping() => Outcome::Stopping,
        None => Outcome::Halted,
    }
}
