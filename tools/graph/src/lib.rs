//! Pictures of trees: a [`Diagram`] says what to draw, and each format draws it.

#![warn(clippy::wildcard_enum_match_arm)]

mod diagram;
pub mod dot;
mod layout;
pub mod mermaid;
pub mod svg;

pub use diagram::{Diagram, View};
