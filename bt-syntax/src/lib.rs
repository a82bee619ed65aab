//! The front end that the macro, the interpreter and the tools share.
//!
//! Text is parsed ([`parser`]) to a syntax tree ([`ast`]), checked ([`check`]) to a typed model
//! ([`model`]) and lowered ([`lower`]) to the program that both engines run ([`ir`]).
//!
//! This crate is internal to Bracetree and its interface may change in any release. Programs depend
//! on the `bracetree` crate.

pub mod ast;
pub mod builtin;
pub mod check;
mod describe;
pub mod diagnostic;
pub mod files;
pub mod ir;
pub mod lexer;
pub mod limits;
pub mod literal;
pub mod lower;
pub mod model;
pub mod names;
pub mod outline;
pub mod parser;
pub mod print;
pub mod source;
pub mod types;
