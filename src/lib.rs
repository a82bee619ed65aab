//! Behavior trees that compile to state machines as fast as hand-written code.
//!
//! [`behavior_tree!`] turns a tree into a type with `tick` and `halt`, and its nodes into a trait that
//! you implement. With no feature on, this crate needs neither `std` nor `alloc`. The manual is in the
//! `docs` folder, beginning with `tutorial.md`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | `observe`: views of the last tick and of why it failed; `task`: futures in leaves; `schedule`: which agents are due |
//! | `std` | Real time in a profile, and work on threads |
//! | `dynamic` | `dynamic`: the interpreter, hot reload and the builder |
//! | `serde` | `snapshot`: saving a tree in mid-run, and opening that after an edit |
//! | `live` | `live`: the live view and recordings |
//! | `tracing` | An observer for the `tracing` crate |
//! | `verify` | Proves each `rule` when its tree is compiled or loaded |
//! | `testing` | `testing`: scripted leaves and a manual clock |
#![no_std]

mod checks;
mod gates;
#[cfg(all(doctest, feature = "live", feature = "serde", feature = "testing", feature = "tracing"))]
mod manual;
#[cfg(feature = "testing")]
pub mod testing;

pub use bracetree_runtime::{
    Cause, Children, Clock, Description, Due, Event, Inspect, Node, NodeId, NodeKind, Observer, Output,
    Position, Random, Running, Status, Tree, Value, Variable, Wake, run, shut_down,
};

#[cfg(feature = "dynamic")]
pub mod dynamic;
#[cfg(feature = "live")]
pub mod live;

/// ```
/// use bracetree::{Status, behavior_tree};
///
/// behavior_tree! {
///     pub trait Door;
///     node IsOpen -> bool
///     node Push { in force: u32 = 1 } -> ()
///
///     tree main = Fallback { IsOpen  Push (force <- 3) }
/// }
///
/// struct Angle(u32);
///
/// impl Door for Angle {
///     fn is_open(&mut self) -> bool {
///         self.0 >= 90
///     }
///     fn push(&mut self, p: PushPorts) {
///         self.0 += p.force;
///     }
/// }
///
/// let mut angle = Angle(0);
/// assert_eq!(Main::new().tick(&mut angle), Status::Success);
/// assert_eq!(angle.0, 3);
/// ```
///
/// `docs/language.md` gives the syntax, and `docs/rust-api.md` all that is generated.
pub use bracetree_macros::behavior_tree;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use bracetree_runtime::edit;
#[cfg(all(feature = "alloc", target_has_atomic = "32", target_has_atomic = "ptr"))]
pub use bracetree_runtime::schedule;
#[cfg(feature = "serde")]
pub use bracetree_runtime::snapshot;
#[cfg(all(feature = "serde", target_has_atomic = "ptr"))]
pub use bracetree_runtime::snapshot::Outline;
#[cfg(feature = "alloc")]
pub use bracetree_runtime::{observe, task};

/// What generated code uses. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::checks::{is_duration, same_type};
    #[cfg(feature = "dynamic")]
    pub use bracetree_interp::generated as dynamic;
    pub use bracetree_runtime::engine::*;
    pub use bracetree_runtime::{
        Cause, Clock, Description, Inspect, Observer, Output, Running, Status, Tree, Value, Variable,
    };
    pub use core::ops::FnMut;
    pub use core::option::Option::{self, None, Some};
    pub use core::result::Result::{Err, Ok};
}
