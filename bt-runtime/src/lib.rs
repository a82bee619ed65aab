//! The traits and node rules that compiled and interpreted trees share. It needs neither `std` nor `alloc`.
//!
//! Programs depend on the `bracetree` crate, which re-exports what is public here.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod alarm;
mod children;
mod description;
mod due;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub mod edit;
#[doc(hidden)]
pub mod engine;
mod environment;
mod future;
#[cfg(feature = "alloc")]
pub mod observe;
mod observer;
#[cfg(all(feature = "serde", target_has_atomic = "ptr"))]
mod outline;
mod output;
#[cfg(all(feature = "alloc", target_has_atomic = "32", target_has_atomic = "ptr"))]
pub mod schedule;
#[cfg(feature = "serde")]
pub mod snapshot;
#[cfg(feature = "serde")]
mod snapshot_error;
mod status;
mod table;
#[cfg(feature = "alloc")]
pub mod task;
mod tree;
mod variable;
mod wake;

pub use children::Children;
pub use description::{Description, Node, NodeId, NodeKind, Position};
pub use due::Due;
pub use environment::{Clock, Random};
pub use future::{run, shut_down};
pub use observer::{Cause, Event, Observer, Value};
pub use output::Output;
pub use status::Status;
pub use tree::{Inspect, Running, Tree};
pub use variable::Variable;
pub use wake::Wake;
