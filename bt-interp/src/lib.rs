//! The interpreter: it runs the same text as `behavior_tree!`, against the same Rust code.
//!
//! Programs depend on the `bracetree` crate, whose feature `dynamic` re-exports what is public here.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod admit;
mod agent;
pub mod build;
mod code;
mod compile;
mod declarations;
mod engine;
mod error;
mod forward;
mod hot;
mod moment;
mod program;
mod reload;
#[doc(hidden)]
pub mod simulation;
#[cfg(feature = "serde")]
mod snapshot;
mod unfinished;
mod update;
mod value;
mod variables;
mod watch;

pub use agent::Agent;
pub use declarations::AnyProgram;
pub use error::{Diagnostic, Error, ErrorKind};
pub use hot::on_hot_reload;
pub use program::Program;
#[cfg(feature = "serde")]
pub use program::outline_of;
pub use value::Stored;
pub use variables::{Handle, Key};
pub use watch::Watch;

/// What generated code uses. It may change in any release.
#[doc(hidden)]
pub mod generated {
    pub use crate::declarations::Declarations;
    pub use crate::engine::{Audience, Call, Cloned, Host, Inputs, Kept, Lazy, Outcome, Slots, Taken};
    pub use crate::hot::{Blackboard, Exchange, Field, Hot, HotTree, Origin, Reloads, Source};
    #[cfg(feature = "serde")]
    pub use crate::snapshot::{Saves, Unsaved};
    pub use crate::value::*;
}
