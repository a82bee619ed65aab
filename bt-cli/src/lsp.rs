//! `bt lsp`.

use crate::failure::Failure;

/// Run the language server, on stdin and stdout
#[derive(clap::Args, Debug)]
#[command(after_help = "An editor starts this command. The set-up for each is in docs/editor-support.md.")]
pub struct Args {
    /// Changes nothing; accepted because some editors pass it
    #[arg(long)]
    stdio: bool,
}

/// Runs `bt lsp`.
pub fn run(_: Args) -> Result<(), Failure> {
    bracetree_lsp::serve_stdio().map_err(Failure::Fault)
}
