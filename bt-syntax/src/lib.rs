//! The language as text: it is split into tokens ([`lexer`]), parsed ([`parser`]) to a syntax tree
//! ([`ast`]), and printed again ([`print`](mod@print)).
//!
//! This crate is internal to Bracetree and its interface may change in any release. Programs depend
//! on the `bracetree` crate.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

pub mod ast;
pub mod diagnostic;
pub mod files;
pub mod keyword;
pub mod lexer;
pub mod limits;
pub mod literal;
pub mod parser;
pub mod print;
pub mod source;
pub mod types;
