//! `bt convert`.

use crate::failure::Failure;
use crate::{input, output};
use bracetree_convert::{Format, export, split};
use bracetree_files::{overwrites, resolved, rewrite};
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::Source;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Convert between .btc, BehaviorTree.CPP XML and node-graph JSON
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt convert patrol.xml -o patrol.btc                   Bring a BehaviorTree.CPP tree over
  bt convert navigate.xml --nodes nav2_tree_nodes.xml   Take the ports from a node model
  bt convert a.xml --declarations nodes.btc -o a.btc    Convert again whenever the XML changes
  bt convert guard.btc --to xml                         Write XML that BehaviorTree.CPP loads
  bt convert old.btc --infer                            Add declarations for the nodes that it uses")]
pub struct Args {
    /// A .btc, XML, JSON or .rs file, or - for stdin
    file: PathBuf,
    /// The format to write [default: by the extension of OUT, or else btc]
    #[arg(long, value_name = "FORMAT")]
    to: Option<To>,
    /// Write to this file, and not to stdout
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// For XML and JSON output: write only this tree and those that it calls
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// Keep the declarations in this .btc file, which OUT includes. New ones are added, and yours stay as they are
    #[arg(long, value_name = "FILE", requires = "output")]
    declarations: Option<PathBuf>,
    #[command(flatten)]
    input: input::Options,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum To {
    /// Bracetree's own language
    Btc,
    /// BehaviorTree.CPP XML
    Xml,
    /// Node-graph JSON
    Json,
}

impl From<To> for Format {
    fn from(to: To) -> Format {
        match to {
            To::Btc => Format::Btc,
            To::Xml => Format::Xml,
            To::Json => Format::Json,
        }
    }
}

/// Runs `bt convert`.
pub fn run(mut args: Args) -> Result<(), Failure> {
    let to =
        args.to.map(Format::from).or(args.output.as_deref().and_then(Format::of_path)).unwrap_or(Format::Btc);
    if to == Format::Btc && args.tree.is_some() {
        return Err(Failure::Usage("`--tree` is for XML and JSON output; .btc keeps every tree".to_owned()));
    }
    if let Some(path) = &args.declarations {
        if to != Format::Btc || Format::of_path(path) != Some(Format::Btc) {
            return Err(Failure::Usage(
                "`--declarations` takes a .btc file, and goes with .btc output".to_owned(),
            ));
        }
        if [&args.file]
            .into_iter()
            .chain(&args.output)
            .any(|other| resolved(other) == resolved(path) || overwrites(path, other))
        {
            return Err(Failure::Usage("`--declarations` needs a file of its own".to_owned()));
        }
        if path.exists() && !args.input.nodes.contains(path) {
            args.input.nodes.push(path.clone());
        }
    }
    let opened = args.input.open(&args.file)?;
    let (program, tree) = opened.program(args.tree.as_deref())?;
    let converted = export(program, to, tree);
    output::conversion(&converted);
    let text = converted.text.ok_or(Failure::Reported)?;
    if opened.format == Format::Json && !program.model.trees.is_empty() {
        output::message(
            "note: the ids and positions of the nodes are not kept; JSON output is numbered and laid out anew",
        );
    }
    if opened.loaded.programs.len() > 1 {
        output::message("note: only one of the file's `behavior_tree!` calls is converted");
    }
    match (&args.declarations, &args.output) {
        (Some(declarations), Some(trees)) => write_apart(&text, declarations, trees, &opened.inputs),
        _ => output::write(args.output.as_deref(), &text, &opened.inputs),
    }
}

fn write_apart(text: &str, declarations: &Path, trees: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    let old = if declarations.exists() { input::read(declarations)? } else { Source::file(declarations, "") };
    let folder =
        |path: &Path| resolved(std::path::absolute(path).unwrap_or_default().parent().unwrap_or(path));
    let between =
        pathdiff::diff_paths(folder(declarations), folder(trees)).unwrap_or_else(|| folder(declarations));
    let include = between
        .join(declarations.file_name().unwrap_or_default())
        .to_string_lossy()
        .replace(MAIN_SEPARATOR, "/");
    let parts = split(text, &old, &include, &mut Disk).map_err(|failed| {
        output::conversion(&failed);
        Failure::Fault(format!(
            "the trees no longer fit `{}`, so nothing was written",
            declarations.display()
        ))
    })?;
    output::write(Some(trees), &parts.trees, inputs)?;
    if parts.declarations == old.text() && declarations.exists() {
        return Ok(());
    }
    rewrite(declarations, &parts.declarations).map_err(|error| output::unwritable(declarations, &error))
}
