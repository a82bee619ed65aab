//! The language server behind `bt lsp`.
//!
//! `server` speaks the protocol over `transport`, `client` knows what the editor can do, and `workspace`
//! holds its buffers. Each other module answers one kind of request.

#![warn(clippy::wildcard_enum_match_arm)]

mod actions;
mod client;
mod completion;
mod diagnostics;
mod formatting;
mod hover;
mod keywords;
mod navigation;
mod outline;
mod position;
mod proofs;
mod refactoring;
mod semantic_tokens;
mod server;
mod transport;
mod uri;
mod workspace;

pub use server::serve_stdio;
