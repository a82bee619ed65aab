//! What `behavior_tree!` generates, as a program meets it.

mod allocation;
mod articles;
pub mod attributes;
mod clean;
mod comments;
mod environments;
mod fragments;
mod hostile;
mod includes;
mod inline_rust;
mod names;
mod reused_enums;
mod rust_types;
mod tree_type;
mod visibility;
