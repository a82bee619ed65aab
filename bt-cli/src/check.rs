//! `bt check`.

use crate::failure::Failure;
use crate::{input, output};
use bracetree_compiler::check::Purpose;
use bracetree_convert::load::Reader;
use bracetree_files::{expand_folders, is_rust};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::{Sources, Span};
use serde::Serialize;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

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

/// A diagnostic as `--json` prints it.
#[derive(Serialize, Clone, Default, PartialEq, Eq, Hash)]
struct Record {
    severity: &'static str,
    message: String,
    #[serde(flatten)]
    place: Place,
    help: Option<String>,
    replacement: Option<String>,
    lint: Option<&'static str>,
    related: Vec<Related>,
    rendered: String,
}

#[derive(Serialize, Clone, PartialEq, Eq, Hash)]
struct Related {
    message: String,
    #[serde(flatten)]
    place: Place,
}

/// Has no line if the file could not be read.
#[derive(Serialize, Clone, Default, PartialEq, Eq, Hash)]
struct Place {
    file: String,
    line: Option<u32>,
    column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
}

impl Place {
    fn new(sources: &Sources, span: Span) -> Self {
        let source = &sources[span.file];
        let (start, end) = (source.position(span.start), source.position(span.end));
        Place {
            file: source.name().to_owned(),
            line: Some(start.line),
            column: Some(start.column),
            end_line: Some(end.line),
            end_column: Some(end.column),
        }
    }
}

impl Record {
    fn new(sources: &Sources, diagnostic: &Diagnostic, colour: bool) -> Self {
        let related = |(span, message): &(Span, String)| Related {
            message: message.clone(),
            place: Place::new(sources, *span),
        };
        Record {
            severity: if diagnostic.is_error() { "error" } else { "warning" },
            message: diagnostic.message.clone(),
            place: Place::new(sources, diagnostic.span),
            help: diagnostic.help.clone(),
            replacement: diagnostic.replacement.clone(),
            lint: diagnostic.lint,
            related: diagnostic.related.iter().map(related).collect(),
            rendered: diagnostic.render(sources, colour),
        }
    }

    fn unreadable(path: &Path, message: String) -> Self {
        let place = Place { file: path.display().to_string(), ..Place::default() };
        let rendered = format!("error: {message}");
        Record { severity: "error", message, place, rendered, ..Record::default() }
    }
}

/// Runs `bt check`.
pub fn run(args: Args) -> Result<(), Failure> {
    args.input.check_stdin(args.files.iter().map(PathBuf::as_path))?;
    let reader = args.input.reader()?;
    let paths = expand_folders(&args.files).map_err(Failure::Fault)?;
    // A mistake in a file that several others include is one mistake.
    let mut seen = HashSet::new();
    let mut printed = Ok(());
    for path in &paths {
        let records = match check_file(path, &reader, &args) {
            Err(Failure::Fault(message)) => vec![Record::unreadable(path, message)],
            other => other?,
        };
        for record in records.iter().filter(|&record| seen.insert(record.clone())) {
            if args.json {
                printed = printed.and_then(|()| output::print(&output::json_line(record)));
            } else {
                output::message(&format!("{}\n", record.rendered));
            }
        }
    }
    let errors = seen.iter().filter(|record| record.severity == "error").count();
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

fn check_file(path: &Path, reader: &Reader, args: &Args) -> Result<Vec<Record>, Failure> {
    let source = input::read(path)?;
    let purpose = if args.typed || is_rust(path) { Purpose::Macro } else { Purpose::Tool };
    let loaded = reader.load(source, purpose, &mut Disk)?;
    Ok(loaded.diagnostics().map(|(sources, found)| Record::new(sources, found, !args.json)).collect())
}
