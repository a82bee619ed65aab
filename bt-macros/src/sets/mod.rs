//! Node sets: how one macro call gets the items of another, in any module or crate.
//!
//! A macro cannot read another's input, but it can call another macro. So each call also makes a *carrier*, a
//! `macro_rules` beside its trait that holds its texts. A call that lacks a set expands to nothing but a call of
//! that set's carrier, which adds the texts and calls `behavior_tree!` again:
//!
//! ```text
//! behavior_tree! { use trait ai::Walker; ... }
//! ai::a_behavior_tree_call_with_trait_Walker! { [::bracetree::behavior_tree] @ { use trait ... } "ai::Walker" }
//! ::bracetree::behavior_tree! { @ { use trait ... } "ai::Walker" "<its texts>" }
//! ```
//!
//! The names in a set's text mean nothing in another module, so a call also *exports* its types, constants and
//! `do` leaves under hidden names, and passes on those of the sets that it composes.

pub mod agreement;
pub mod export;
pub mod request;
