//! What a program means, for the macro, the interpreter and the tools.
//!
//! A syntax tree is checked ([`check`]) to a typed model ([`model`]), and lowered ([`lower`]) to the
//! program that both engines run ([`ir`]).
//!
//! This crate is internal to Bracetree and its interface may change in any release. Programs depend
//! on the `bracetree` crate.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

pub mod builtin;
pub mod check;
mod describe;
pub mod find;
pub mod fingerprint;
mod hash;
pub mod ir;
pub mod lower;
pub mod model;
pub mod names;
pub mod outline;
pub mod pack;
pub mod shape;
pub mod shipped;
pub mod sleep;
pub mod unproved;
