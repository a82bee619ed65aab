//! The checked, typed model of a program: names resolved, types known, sugar reduced to a few kinds.
//!
//! A model is built even for a program with mistakes. It then holds `Error` nodes and `Unknown`
//! types, and must not be lowered.

mod attributes;
mod expr;
mod ids;
mod items;
mod node;
mod program;
mod remap;
mod rules;
mod rust;
mod sets;
mod skipping;
mod walk;

pub use attributes::*;
pub use expr::*;
pub use ids::*;
pub use items::*;
pub use node::*;
pub use program::*;
pub use rules::*;
pub use rust::*;
pub use sets::*;
pub use skipping::Skipping;
