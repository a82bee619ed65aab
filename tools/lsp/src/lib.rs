//! The language server behind `bt lsp`.
//!
//! `server` speaks the protocol. `workspace` holds the open buffers and checks programs, and `project`
//! knows which program a file is part of. Each other module answers one kind of request.

#![warn(clippy::wildcard_enum_match_arm)]

mod analysis;
mod completion;
mod diagnostics;
mod formatting;
mod hover;
mod navigation;
mod occurrences;
mod outline;
mod position;
mod project;
mod rename;
mod semantic_tokens;
mod server;
mod summary;
mod uri;
mod workspace;

/// Serves the editor on stdin and stdout until it says `exit` or goes away.
pub fn serve_stdio() -> Result<(), String> {
    let (connection, threads) = lsp_server::Connection::stdio();
    let served = server::serve(connection);
    threads.join().map_err(|error| format!("cannot talk to the editor: {error}"))?;
    served
}
