//! `bt convert`.

use super::{Converted, Format};
use crate::{Failure, input, output};
use bracetree_compiler::check::Purpose;
use bracetree_syntax::files::Disk;
use std::path::PathBuf;

/// Convert between .btc, BehaviorTree.CPP XML and node-graph JSON
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt convert patrol.xml -o patrol.btc                   Bring a BehaviorTree.CPP tree over
  bt convert navigate.xml --nodes nav2_tree_nodes.xml   Take the ports from a node model
  bt convert guard.btc --to xml                         Write XML that BehaviorTree.CPP loads
  bt convert old.btc --infer                            Add declarations for the nodes that it uses")]
pub struct Args {
    /// A .btc, XML, JSON or .rs file, or - for stdin
    file: PathBuf,
    /// The format to write [default: by the extension of OUT, or else btc]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Write to this file, and not to stdout
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// For XML and JSON output: write only this tree and those that it calls
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    #[command(flatten)]
    input: input::Options,
}

/// Runs `bt convert`.
pub fn run(args: Args) -> Result<(), Failure> {
    let to = args.to.or(args.output.as_deref().and_then(Format::of_path)).unwrap_or(Format::Btc);
    if to == Format::Btc && args.tree.is_some() {
        return Err(Failure::Usage("`--tree` is for XML and JSON output; .btc keeps every tree".to_owned()));
    }
    args.input.check_stdin([args.file.as_path()])?;
    let source = input::read(&args.file)?;
    let from = Format::detect(&source);
    let loaded = args.input.reader(&mut Disk)?.load(source, Purpose::Tool, &mut Disk)?;
    loaded.report()?;
    let tree = super::converted_name(args.tree.as_deref(), &loaded.conversions);
    let program = &loaded.programs[loaded.choose_program(tree).ok_or(Failure::Reported)?];
    let Converted { text, sources, diagnostics, .. } = super::export(program, to, tree);
    diagnostics.iter().for_each(|diagnostic| output::diagnostic(&sources, diagnostic));
    let text = text.ok_or(Failure::Reported)?;
    if from == Format::Json && !program.model.trees.is_empty() {
        output::message(
            "note: the ids and positions of the nodes are not kept; JSON output is numbered and laid out anew",
        );
    }
    if loaded.programs.len() > 1 {
        output::message("note: only one of the file's `behavior_tree!` calls is converted");
    }
    output::write(args.output.as_deref(), &text)
}
