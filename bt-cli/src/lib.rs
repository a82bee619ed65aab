//! The commands of `bt`. This library exists for its tests and fuzzers, and has no stable interface.

pub mod convert;
pub mod edit;
pub mod lsp;
pub mod replay;

use clap::Parser;
use std::process::ExitCode;

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// A fault in the input whose diagnostics have been printed: exit status 1.
    Reported,
    /// A fault in the input or the surroundings: exit status 1.
    Fault(String),
    /// Wrong usage: exit status 2.
    Usage(String),
}

#[derive(Parser)]
#[command(name = "bt", version)]
enum Command {
    Convert(convert::Args),
    Edit(edit::Args),
    Replay(replay::Args),
    Lsp(lsp::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Convert(args) => convert::run(args),
        Command::Edit(args) => edit::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Lsp(args) => lsp::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Fault(message)) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            eprintln!("error: {message}");
            ExitCode::from(2)
        }
    }
}
