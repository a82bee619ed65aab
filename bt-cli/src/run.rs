//! `bt run`.

use crate::failure::Failure;
use crate::plan::Plan;
use crate::{input, output};
use bracetree_runtime::observe::{LastTick, Why};
use bracetree_simulate::Simulation;
use clap::builder::styling::{AnsiColor, Style};
use std::path::PathBuf;

/// Run a tree with scripted leaves
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  bt run guard.btc --script SeeEnemy=FSS --script Patrol=R    Patrol, then see an enemy
  bt run guard.btc --script Walk=R --dt 1s --ticks 3 --why    Let a Timeout run out
  bt run guard.btc --script Walk=R --set 2:hp=10              Lose health before tick 2
  bt run arm.btc --wind-down Drive=RRS --stop-at 2            Stop, with a cancel that takes time
  bt run navigate.xml --set goal=dock --ticks 5 --json        Print one line of JSON a tick")]
pub struct Args {
    /// A .btc, XML, JSON or .rs file, or - for stdin
    file: PathBuf,
    #[command(flatten)]
    input: input::Options,
    /// The tree to run [default: main]
    #[arg(long, value_name = "NAME")]
    tree: Option<String>,
    /// Print one line of JSON a tick: the root's status and the leaves' events
    #[arg(long)]
    json: bool,
    /// Show the nodes that a tick did not reach too, and where each node is written
    #[arg(long, conflicts_with = "json")]
    all: bool,
    /// Show what caused each halt, and when the tree fails, which node decided that
    #[arg(long, conflicts_with = "json")]
    why: bool,
    #[command(flatten)]
    plan: Plan,
}

/// Runs `bt run`.
pub fn run(args: Args) -> Result<(), Failure> {
    let opened = args.input.open(&args.file)?;
    let (checked, root) = opened.tree(args.tree.as_deref())?;
    let mut simulation = args.plan.start(checked, root)?;
    let mut view =
        TextView { why: args.why.then(Why::new), all: args.all, colour: output::colour_on_stdout() };
    while args.plan.goes_on(&simulation) {
        let halted = args.plan.prepare(&mut simulation)?;
        output::print(&if args.json {
            output::json_line(&simulation.step_with(&mut None::<LastTick>))
        } else {
            view.step(&mut simulation, halted)
        })?;
    }
    Ok(())
}

struct TextView {
    why: Option<Why>,
    all: bool,
    colour: bool,
}

impl TextView {
    /// Ticks once, and draws that tick.
    fn step(&mut self, simulation: &mut Simulation, halted: bool) -> String {
        let (number, time) = simulation.position();
        let mut last = LastTick::new();
        let summary = simulation.step_with(&mut (&mut last, &mut self.why));
        let mut heading = format!("tick {number} at {time}{}", if halted { ", after a halt" } else { "" });
        heading += match (summary.stop, summary.status) {
            (false, _) => "",
            (true, 'R') => ", stopping",
            (true, 'S') => ", stopped",
            (true, _) => ", stopped with a failure",
        };
        let tree = match self.all {
            _ if last.events().next().is_none() => "(nothing was running)".to_owned(),
            true => format!("{last:#}"),
            false => last.to_string(),
        };
        let mut text = String::from(if number == 0 { "" } else { "\n" });
        text += &self.line(Style::new().bold(), &heading);
        text.extend(tree.lines().map(|line| self.line(style_of(line), line)));
        for visit in self.why.iter().flat_map(|_| simulation.visits(&last)) {
            text.extend(
                visit.halt.map(|cause| format!("\n{} was halted {cause}\n", simulation.title(visit.node))),
            );
        }
        if let Some(failure) =
            self.why.as_ref().and_then(Why::failure).filter(|_| summary.status == 'F' && !summary.stop)
        {
            text += &format!("\n{failure}\n");
        }
        text
    }

    fn line(&self, style: Style, line: &str) -> String {
        if self.colour { format!("{style}{line}{style:#}\n") } else { format!("{line}\n") }
    }
}

/// A line of the tree starts with its node's result, if that node was reached.
fn style_of(line: &str) -> Style {
    match line.split(' ').next() {
        Some("Success") => AnsiColor::Green.on_default(),
        Some("Failure" | "stuck") => AnsiColor::Red.on_default(),
        Some("Running") => AnsiColor::Cyan.on_default().bold(),
        Some("halted" | "stopping" | "stopped") => AnsiColor::Yellow.on_default(),
        _ => Style::new().dimmed(),
    }
}
