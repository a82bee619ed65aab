//! `bt edit`.

use crate::Failure;

/// The arguments of `bt edit`.
#[derive(clap::Args, Debug)]
pub struct Args {}

/// Runs `bt edit`.
pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::Usage("`bt edit` is not built yet".to_owned()))
}
