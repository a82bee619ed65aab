//! Observers, snapshots, the test kit and slow work, as a user meets them.

mod edits;
mod halts;
mod kit;
mod last_tick;
mod profile;
mod reload;
mod sleeping;
mod snapshot;
mod stopping;
mod task;
mod traces;
mod why;

use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);
