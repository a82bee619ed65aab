//! `bt lsp`.

use crate::Failure;

/// The arguments of `bt lsp`.
#[derive(clap::Args, Debug)]
pub struct Args {}

/// Runs `bt lsp`.
pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::Usage("`bt lsp` is not built yet".to_owned()))
}
