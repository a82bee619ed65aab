//! Tests that drive the `bt` binary as a user does.

mod check;
mod fmt;
mod graph;
mod sandbox;
mod usage;
