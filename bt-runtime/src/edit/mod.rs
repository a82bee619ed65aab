//! What became of a running tree when it went over to an edited text. Needs the feature `alloc`.
//!
//! `Agent::update`, `keep_running` and `snapshot::migrate` follow one rule, which the manual's page on edits gives.

// The rule has three stages. `pairing` matches old nodes to new ones, `matching` judges each pair, and both are done
// once for two trees. `route` then finds what becomes of one running state.
mod matching;
mod pairing;
mod parse;
mod progress;
mod report;
mod route;
mod shape;

pub use report::{Halted, Loss, Lost, Reason, Report};

/// What the engines and `bt` use. It may change in any release.
#[doc(hidden)]
pub mod engine {
    pub use super::matching::Matching;
    pub use super::parse::Malformed;
    pub use super::route::Route;
    pub use super::shape::{Held, Shape};
    pub use crate::engine::progress::Position;
}
