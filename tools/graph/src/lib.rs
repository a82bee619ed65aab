//! Pictures of trees: a [`Diagram`] says what to draw, and each format draws it.

mod diagram;
pub mod dot;
mod layout;
pub mod mermaid;
pub mod svg;

pub use diagram::{Diagram, View};
