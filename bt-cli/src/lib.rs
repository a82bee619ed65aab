//! The commands of `bt`. This library exists for its tests and fuzzers, and has no stable interface.

pub mod check;
pub mod convert;
pub mod edit;
pub mod fmt;
pub mod graph;
pub mod input;
pub mod lsp;
pub mod output;
pub mod replay;
pub mod run;
pub mod simulate;

use clap::{CommandFactory, Parser};
use std::process::ExitCode;

/// Enough for input nested to the limit in a debug build, whatever the platform gives a main thread.
const STACK_BYTES: usize = 64 << 20;

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// A fault in the input whose diagnostics have been printed: exit status 1.
    Reported,
    /// A fault in the input or the surroundings: exit status 1.
    Fault(String),
    /// Wrong usage: exit status 2.
    Usage(String),
    /// The reader of stdout has gone, as `head` does: exit status 0.
    Closed,
}

impl Failure {
    /// Prints what has not been printed yet, and gives the exit status.
    pub fn report(&self) -> ExitCode {
        if let Failure::Fault(message) | Failure::Usage(message) = self {
            output::message(&format!("error: {message}"));
        }
        match self {
            Failure::Closed => ExitCode::SUCCESS,
            Failure::Reported | Failure::Fault(_) => ExitCode::FAILURE,
            Failure::Usage(_) => ExitCode::from(2),
        }
    }
}

/// Check, format, run, draw, convert and edit behavior trees
#[derive(Parser)]
#[command(
    name = "bt",
    version,
    after_help = "\
Examples:
  bt check guard.btc --infer
  bt run guard.btc --infer --script Walk=RRS --ticks 3
  bt graph guard.btc --infer -o guard.svg
  bt convert navigate.xml -o navigate.btc

Exit status: 0 on success, 1 for a fault in the input, 2 for wrong usage."
)]
enum Command {
    Check(check::Args),
    Fmt(fmt::Args),
    Run(run::Args),
    Graph(graph::Args),
    Convert(convert::Args),
    Edit(edit::Args),
    Replay(replay::Args),
    Lsp(lsp::Args),
    /// Print a script that completes bt's commands and flags in a shell
    #[command(after_help = "\
Examples:
  bt completions bash > ~/.local/share/bash-completion/completions/bt
  bt completions fish > ~/.config/fish/completions/bt.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Command::Check(args) => check::run(args),
            Command::Fmt(args) => fmt::run(args),
            Command::Run(args) => run::run(args),
            Command::Graph(args) => graph::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Edit(args) => edit::run(args),
            Command::Replay(args) => replay::run(args),
            Command::Lsp(args) => lsp::run(args),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Command::command(), "bt", &mut script);
                output::print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let command = Command::parse();
    let result = match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| command.run()) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(Failure::Fault(format!("cannot start a thread: {error}"))),
    };
    result.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
