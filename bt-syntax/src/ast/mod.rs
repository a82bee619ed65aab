//! The syntax tree: what was written, with comments, and with `Error` in the places that did not parse.

mod expr;
mod item;
mod name;
mod node;
mod operator;
mod rule;
mod rust;
mod ty;
mod walk;

pub use expr::*;
pub use item::*;
pub use name::*;
pub use node::*;
pub use operator::*;
pub use rule::*;
pub use rust::*;
pub use ty::*;
