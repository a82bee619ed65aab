//! `bt replay`.

use crate::Failure;

/// The arguments of `bt replay`.
#[derive(clap::Args, Debug)]
pub struct Args {}

/// Runs `bt replay`.
pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::Usage("`bt replay` is not built yet".to_owned()))
}
