//! Tests that drive the `bt` binary as a user does.

mod check;
mod convert;
mod diff;
mod fmt;
mod graph;
mod manual;
mod oracle;
mod overwriting;
mod replay;
mod run;
mod sandbox;
mod sets;
mod traces;
mod usage;
mod values;
mod verify;
