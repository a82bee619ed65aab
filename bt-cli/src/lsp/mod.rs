//! `bt lsp`: the language server.
//!
//! `server` speaks the protocol. `workspace` holds the open buffers and checks programs, and `project`
//! knows which program a file is part of. Each other module answers one kind of request.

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

use crate::Failure;

/// Run the language server, on stdin and stdout
#[derive(clap::Args, Debug)]
#[command(after_help = "An editor starts this command. The set-up for each is in docs/editor-support.md.")]
pub struct Args {
    /// Changes nothing; accepted because some editors pass it
    #[arg(long)]
    stdio: bool,
}

/// The answer to a request, or why it is refused.
type Answer<T> = Result<Option<T>, String>;

/// Runs `bt lsp`.
pub fn run(_: Args) -> Result<(), Failure> {
    let (connection, threads) = lsp_server::Connection::stdio();
    let served = server::serve(connection);
    threads.join().map_err(|error| Failure::Fault(format!("cannot talk to the editor: {error}")))?;
    served.map_err(Failure::Fault)
}
