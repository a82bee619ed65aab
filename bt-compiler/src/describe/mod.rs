//! The model as short texts, for tools and observers. What is printed as source reads back as the same.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod declaration;
mod expr;
mod node;
mod rust;
