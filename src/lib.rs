//! Behavior trees that compile to state machines as fast as hand-written code.
#![no_std]

pub use bracetree_runtime::{
    Cause, Children, Clock, Description, Event, Inspect, Node, NodeId, NodeKind, Observer, Output, Position,
    Random, Running, Status, Tree, Value, Variable,
};
