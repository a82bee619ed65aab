//! Proves a program's rules, or finds the shortest run that breaks one.
//!
//! `world` lowers a root to the IR that the engines run. `machine` takes that from a `state` to each next one and
//! holds the events to the `claims`. `search` looks through all runs at some `precision`, which `prove` raises until
//! the answer is real. `run` tells a counterexample, and `verdict` words the rest.
//!
//! This crate is internal to Bracetree and its interface may change in any release. Programs depend on the
//! `bracetree` crate, with its feature `verify`.

mod budget;
mod claims;
mod liveness;
mod machine;
mod precision;
mod prove;
mod run;
mod search;
mod state;
mod value;
mod verdict;
mod verifier;
mod world;

pub use run::{Counterexample, Player, Tick};
pub use verdict::{Outcome, Report, Verdict};
pub use verifier::Verifier;
