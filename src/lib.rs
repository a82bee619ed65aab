//! Behavior trees that compile to state machines as fast as hand-written code.
#![no_std]

mod gates;
#[cfg(feature = "testing")]
pub mod testing;

pub use bracetree_runtime::{
    Cause, Children, Clock, Description, Event, Inspect, Node, NodeId, NodeKind, Observer, Output, Position,
    Random, Running, Status, Tree, Value, Variable,
};

#[cfg(feature = "dynamic")]
pub mod dynamic;
#[cfg(feature = "live")]
pub mod live;

pub use bracetree_macros::behavior_tree;
#[cfg(feature = "serde")]
pub use bracetree_runtime::snapshot;
#[cfg(feature = "alloc")]
pub use bracetree_runtime::{observe, task};

/// What generated code uses. It may change in any release.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "dynamic")]
    pub use bracetree_interp::generated as dynamic;
    pub use bracetree_runtime::engine::*;
    pub use bracetree_runtime::{Cause, Clock, Description, Output, Status, Value, Variable};
    pub use core::ops::FnMut;
    pub use core::option::Option::{self, None, Some};
    pub use core::result::Result::{Err, Ok};
}
