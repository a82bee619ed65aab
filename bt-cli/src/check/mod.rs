//! `bt check`.

mod record;
mod survey;

use crate::failure::Failure;
use crate::{input, output};
use bracetree_convert::load::Reader;
use bracetree_syntax::files::Disk;
use std::collections::HashSet;
use std::path::PathBuf;
use survey::Survey;

/// Report every error and lint
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt check guard.btc                       Check a tree that declares its nodes
  bt check guard.btc --nodes src/main.rs   Take the declarations from a macro call
  bt check src/main.rs                     Check the behavior_tree! calls in Rust source
  bt check trees/ --infer --json           Check a folder, for another program to read")]
pub struct Args {
    /// .btc, XML, JSON or .rs files, folders of .btc files, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: input::Options,
    /// Print each diagnostic to stdout as a line of JSON
    #[arg(long)]
    json: bool,
    /// Ask for every port's type, as the macro does (always on for .rs files)
    #[arg(long)]
    typed: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

/// Runs `bt check`.
pub fn run(args: Args) -> Result<(), Failure> {
    args.input.check_stdin(args.files.iter().map(PathBuf::as_path))?;
    let reader = Reader::new(&args.input.nodes, args.input.infer, &mut Disk)?;
    let records = Survey { reader, typed: args.typed, colour: !args.json }.check(&args.files)?;
    // A mistake in a file that several others include is one mistake.
    let mut seen = HashSet::new();
    let mut printed = Ok(());
    for record in records.iter().filter(|&record| seen.insert(record)) {
        if args.json {
            printed = printed.and_then(|()| output::print(&output::json_line(record)));
        } else {
            output::message(&format!("{}\n", record.rendered));
        }
    }
    let errors = seen.iter().filter(|record| record.is_error()).count();
    let warnings = seen.len() - errors;
    if !args.json && !seen.is_empty() {
        output::message(&format!(
            "{}, {}",
            output::counted(errors, "error"),
            output::counted(warnings, "warning")
        ));
    }
    if errors > 0 || warnings > 0 && args.deny_warnings { Err(Failure::Reported) } else { printed }
}
