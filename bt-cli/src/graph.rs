//! `bt graph`.

use crate::failure::Failure;
use crate::plan::Plan;
use crate::{input, output};
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::TreeId;
use bracetree_files::resolved;
use bracetree_graph::{Diagram, View, dot, mermaid, svg};

use bracetree_simulate::Tick;
use std::path::{Path, PathBuf};

/// Draw a tree as SVG, DOT or Mermaid
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt graph guard.btc -o guard.svg                      Draw the tree
  bt graph navigate.xml --horizontal -o navigate.svg   Draw a wide tree from left to right
  bt graph guard.btc --format mermaid                  Print a chart to put in Markdown
  bt graph guard.btc --script Walk=RS --ticks 2        Draw what happened in the last tick")]
pub struct Args {
    /// A .btc, XML, JSON or .rs file, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    input: input::Options,
    /// The tree to draw [default: main]
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// What to write [default: by the extension of OUT, or else svg]
    #[arg(long)]
    format: Option<Picture>,
    /// The file to write [default: stdout]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Draw each subtree call as one box
    #[arg(long)]
    collapse: bool,
    /// Draw only this many levels beneath the root
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Put the root on the left, which suits trees with many leaves
    #[arg(long)]
    horizontal: bool,
    #[command(flatten)]
    plan: Plan,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Picture {
    Svg,
    Dot,
    Mermaid,
}

impl Picture {
    fn of_path(path: &Path) -> Result<Picture, Failure> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        match extension.as_str() {
            "dot" | "gv" => Ok(Picture::Dot),
            "mmd" | "mermaid" => Ok(Picture::Mermaid),
            "png" | "jpg" | "jpeg" | "pdf" | "btc" | "xml" | "json" | "rs" => Err(Failure::Usage(format!(
                "`bt graph` does not write .{extension} files; name a .svg, .dot or .mmd file"
            ))),
            _ => Ok(Picture::Svg),
        }
    }
}

/// Runs `bt graph`.
pub fn run(args: Args) -> Result<(), Failure> {
    let by_name = args.output.as_deref().map_or(Ok(Picture::Svg), Picture::of_path)?;
    // A link may lead to a file of another kind.
    args.output.as_deref().map(|path| Picture::of_path(&resolved(path))).transpose()?;
    let opened = args.input.open(&args.file)?;
    let (checked, root) = opened.tree(args.tree.as_deref())?;
    let view = View { collapse: args.collapse, depth: args.depth, horizontal: args.horizontal };
    let mut diagram = Diagram::new(checked, root, view).map_err(Failure::Fault)?;
    if args.plan.is_given() {
        diagram.mark(&last_tick(&args.plan, checked, root)?);
    }
    let text = match args.format.unwrap_or(by_name) {
        Picture::Svg => svg::draw(&diagram),
        Picture::Dot => dot::draw(&diagram),
        Picture::Mermaid => mermaid::draw(&diagram),
    };
    output::write(args.output.as_deref(), &text, &opened.inputs)
}

fn last_tick(plan: &Plan, checked: &Checked, root: TreeId) -> Result<Tick, Failure> {
    let (mut simulation, mut last) = (plan.start(checked, root)?, None);
    while plan.goes_on(&simulation) {
        plan.prepare(&mut simulation)?;
        last = Some(simulation.step());
    }
    last.ok_or(Failure::Usage("`--ticks 0` leaves no tick to draw".to_owned()))
}
