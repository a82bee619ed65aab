//! Writing results to stdout or to files, and messages to stderr.

use crate::failure::Failure;
use anstream::{AutoStream, ColorChoice};
use bracetree_convert::Converted;
use bracetree_files::{is_rust, overwrites, replace, resolved};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Sources;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Whether stdout is a terminal that shows colour. `NO_COLOR` and `CLICOLOR_FORCE` override that.
pub fn colour_on_stdout() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Prints a result. If its reader has gone, the error ends the command quietly.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::Closed,
        _ => Failure::Fault(format!("cannot write to stdout: {error}")),
    })
}

/// Prints a line to stderr, with its colours only on a terminal.
pub fn message(text: &str) {
    // There is nowhere left to say that stderr is closed.
    _ = writeln!(anstream::stderr(), "{text}");
}

/// Prints a diagnostic to stderr.
pub fn diagnostic(sources: &Sources, diagnostic: &Diagnostic) {
    message(&(diagnostic.render(sources, true) + "\n"));
}

/// Prints a conversion's errors or warnings to stderr.
pub fn conversion(converted: &Converted) {
    converted.diagnostics.iter().for_each(|found| diagnostic(&converted.sources, found));
}

/// Prints what has not been printed of a failure yet.
pub fn failure(failure: &Failure) {
    if let Failure::Fault(cause) | Failure::Usage(cause) = failure {
        message(&format!("error: {cause}"));
    }
}

/// Writes a result to the file of `-o`, or to stdout if that is missing or `-`.
///
/// It may overwrite neither Rust source nor one of the `inputs` that it was made from.
pub fn write(path: Option<&Path>, text: &str, inputs: &[PathBuf]) -> Result<(), Failure> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else { return print(text) };
    check_target(path, inputs)?;
    replace(path, text.as_bytes()).map_err(|error| unwritable(path, &error))
}

/// Refuses a file for `-o` that is Rust source or one of the `inputs`.
pub fn check_target(path: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    let refuse =
        |what: String| Failure::Usage(format!("`-o {}` names {what}; choose another file", path.display()));
    if let Some(input) = inputs.iter().find(|input| overwrites(path, input)) {
        return Err(refuse(format!("the input `{}`, which would be lost", input.display())));
    }
    if is_rust(path) || is_rust(&resolved(path)) {
        return Err(refuse("Rust source, which `bt` does not write".to_owned()));
    }
    Ok(())
}

/// The failure to write a file.
pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Fault(format!("cannot write `{}`: {error}", path.display()))
}

/// A value as one line of JSON.
pub fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the commands' records have only strings as keys") + "\n"
}

/// A count and its noun, such as `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
