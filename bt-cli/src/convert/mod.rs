//! `bt convert`.

use crate::Failure;

/// The arguments of `bt convert`.
#[derive(clap::Args, Debug)]
pub struct Args {}

/// Runs `bt convert`.
pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::Usage("`bt convert` is not built yet".to_owned()))
}
