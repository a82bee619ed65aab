//! `bt convert`.

use crate::failure::Failure;
use crate::{input, output};
use bracetree_convert::{Format, export};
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
    to: Option<To>,
    /// Write to this file, and not to stdout
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// For XML and JSON output: write only this tree and those that it calls
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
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
pub fn run(args: Args) -> Result<(), Failure> {
    let to =
        args.to.map(Format::from).or(args.output.as_deref().and_then(Format::of_path)).unwrap_or(Format::Btc);
    if to == Format::Btc && args.tree.is_some() {
        return Err(Failure::Usage("`--tree` is for XML and JSON output; .btc keeps every tree".to_owned()));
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
    output::write(args.output.as_deref(), &text, &opened.inputs)
}
