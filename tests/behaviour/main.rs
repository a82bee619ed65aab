//! What trees do. Each case is written once, and runs both compiled and interpreted.

#[macro_use]
mod harness;

mod chance;
mod choices;
mod cleanup;
mod control_nodes;
mod expressions;
mod known_faults;
mod literals;
mod loops;
mod nav2;
mod pacing;
mod panics;
mod ports;
mod select;
mod skipping;
mod stopping;
mod stopping_controls;
mod subtrees;
mod survival;
mod timers;
mod unset;
mod values;
mod world;
