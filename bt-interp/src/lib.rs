//! The interpreter: it runs the same text as `behavior_tree!`, against the same Rust code.
//!
//! Programs depend on the `bracetree` crate, whose feature `dynamic` re-exports what is public here.

mod admit;
mod agent;
mod code;
mod compile;
mod engine;
mod error;
mod program;
mod reload;
#[doc(hidden)]
pub mod simulation;
mod value;
mod variables;
mod watch;

pub use agent::Agent;
pub use error::{Diagnostic, Error, ErrorKind};
pub use program::{AnyProgram, Program};
pub use value::Stored;
pub use variables::{Handle, Key};
pub use watch::Watch;

/// What generated code uses. It may change in any release.
#[doc(hidden)]
pub mod generated {
    pub use crate::engine::{Call, Cloned, Host, Inputs, Kept, Lazy, Outcome};
    pub use crate::program::Declarations;
    pub use crate::value::*;
}
