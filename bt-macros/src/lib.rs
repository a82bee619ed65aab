//! Behavior trees that compile to state machines.
