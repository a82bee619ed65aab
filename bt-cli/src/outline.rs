//! `bt outline`.

use crate::failure::Failure;
use crate::{input, output};
use bracetree_compiler::lower::{Engine, lower_editable};
use bracetree_compiler::model::{Model, TreeId};
use bracetree_compiler::shape::outline_text;
use std::path::PathBuf;

/// Write the outline that migrates the saves of a tree
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt outline v1/guard.btc -o guard.v1.outline   For saves that were written without an outline")]
pub struct Args {
    /// A .btc, XML, JSON or .rs file, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    input: input::Options,
    /// The tree to outline [default: main]
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// The file to write [default: stdout]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

/// Runs `bt outline`.
pub fn run(args: Args) -> Result<(), Failure> {
    let opened = args.input.open(&args.file)?;
    let (checked, root) = opened.tree(args.tree.as_deref())?;
    output::write(args.output.as_deref(), &text(&checked.model, root), &opened.inputs)
}

pub fn text(model: &Model, root: TreeId) -> String {
    outline_text(model, &lower_editable(model, root, Engine::Compiled))
}
