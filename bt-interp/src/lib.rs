//! The interpreter: it runs the same text as `behavior_tree!`, against the same Rust code.
//!
//! Programs depend on the `bracetree` crate, whose feature `dynamic` re-exports what is public here.

mod admit;
mod code;
mod compile;
mod engine;
mod error;
#[doc(hidden)]
pub mod simulation;
mod value;

pub use error::{Diagnostic, Error, ErrorKind};

/// What generated code uses. It may change in any release.
#[doc(hidden)]
pub mod generated {
    pub use crate::engine::{Call, Cloned, Host, Inputs, Kept, Lazy, Outcome};
    pub use crate::value::*;
}
