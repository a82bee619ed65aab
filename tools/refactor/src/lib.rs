//! The refactorings of the graph editor and the language server.
//!
//! Each gives the edits to make, or the reason why it is refused. It tries them on a copy first, so that
//! what it gives adds no error.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod edit;
mod extract;
mod inline;
pub mod layout;
mod rename;
mod shorthand;
mod subject;
#[cfg(test)]
mod tests;

pub use edit::{Edit, applied};
pub use extract::make_subtree;
pub use inline::{inline_subtree, is_called_once};
pub use rename::{Renamed, old_name, rename};
pub use shorthand::{field, short_fields};
pub use subject::{Subject, new_item_name, unused_name};
