//! The traits and node rules that compiled and interpreted trees share. It needs neither `std` nor `alloc`.
//!
//! Programs depend on the `bracetree` crate, which re-exports what is public here.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod children;
mod description;
#[doc(hidden)]
pub mod engine;
mod environment;
#[cfg(feature = "alloc")]
pub mod observe;
mod observer;
mod output;
#[cfg(feature = "serde")]
pub mod snapshot;
mod status;
mod table;
#[cfg(feature = "alloc")]
pub mod task;
mod tree;

pub use children::Children;
pub use description::{Description, Node, NodeId, NodeKind, Position};
pub use environment::{Clock, Random};
pub use observer::{Cause, Event, Observer, Value};
pub use output::Output;
pub use status::Status;
pub use tree::{Inspect, Running, Tree, Variable};
