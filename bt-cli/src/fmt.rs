//! `bt fmt`.

use crate::failure::Failure;
use crate::{input, output};
use bracetree_files::{Format, expand_folders, is_rust, is_stdin, rewrite};
use bracetree_syntax::print;
use bracetree_syntax::source::{Source, Sources};
use std::path::{Path, PathBuf};

/// Format files in place, keeping their comments
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt fmt guard.btc        Format one file
  bt fmt src/main.rs      Format the behavior_tree! calls in Rust source
  bt fmt --check trees/   Name the .btc files that would change, and fail if there are any
  bt fmt - < guard.btc    Format stdin to stdout")]
pub struct Args {
    /// .btc or .rs files, folders of .btc files, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing; name each file that is not formatted, and fail if there is one
    #[arg(long)]
    check: bool,
    // Formatting needs no declarations, but a script may pass the same flags to every command.
    #[arg(long, hide = true)]
    nodes: Vec<PathBuf>,
    #[arg(long, hide = true)]
    infer: bool,
}

/// Runs `bt fmt`.
pub fn run(args: Args) -> Result<(), Failure> {
    input::Options::default().check_stdin(args.files.iter().map(PathBuf::as_path))?;
    let mut result = Ok(());
    for path in expand_folders(&args.files).map_err(Failure::Fault)? {
        match format_file(&path, args.check) {
            Ok(()) | Err(Failure::Closed) => {}
            Err(failure) => {
                output::failure(&failure);
                result = Err(Failure::Reported);
            }
        }
    }
    result
}

fn format_file(path: &Path, check: bool) -> Result<(), Failure> {
    let source = input::read(path)?;
    let formatted = formatted(&source)?;
    let changed = formatted != source.text();
    if check && changed {
        let lines = source.text().split('\n').zip(formatted.split('\n'));
        let line = 1 + lines.take_while(|(old, new)| old == new).count();
        let line = line.min(source.text().split('\n').count());
        // The exit status tells even when nobody reads the names.
        _ = output::print(&format!("{}:{line}: not formatted\n", source.name()));
        Err(Failure::Reported)
    } else if !check && is_stdin(path) {
        output::print(&formatted)
    } else if changed {
        rewrite(path, &formatted).map_err(|error| output::unwritable(path, &error))
    } else {
        Ok(())
    }
}

fn formatted(source: &Source) -> Result<String, Failure> {
    let result = match Format::detect(source) {
        _ if source.path().is_some_and(is_rust) => print::format_macro_calls(source.text()),
        Format::Btc => print::format(source.text()),
        Format::Xml | Format::Json => {
            let name = source.name();
            return Err(Failure::Fault(format!("`{name}` is not .btc; `bt convert` translates it to that")));
        }
    };
    result.map_err(|errors| {
        let mut sources = Sources::default();
        sources.add(source.clone());
        errors.iter().for_each(|error| output::diagnostic(&sources, error));
        Failure::Reported
    })
}
