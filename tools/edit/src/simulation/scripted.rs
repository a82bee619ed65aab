//! A run whose leaves the user sets. The page sends every tick so far, so a step back is one tick fewer.

use super::board::{Board, Report};
use crate::document::Document;
use bracetree_compiler::check::Checked;
use bracetree_compiler::find::reached;
use bracetree_compiler::model::{Model, Node, TreeId};
use bracetree_runtime::Status;
use bracetree_simulate::{Leaves, Simulation};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

/// Each request runs them all again.
const MOST_TICKS: usize = 1000;

#[derive(Debug, Deserialize)]
pub struct Run {
    tree: String,
    ticks: Vec<Tick>,
    /// What the user has changed since the last tick.
    pending: Inputs,
}

#[derive(Debug, Deserialize)]
struct Tick {
    inputs: Inputs,
    /// The milliseconds that pass after it.
    dt: u32,
    /// Whether the host begins to stop the tree.
    #[serde(default)]
    stop: bool,
}

/// The name and label of the leaves that each switch stands for.
type Switches<'a> = BTreeMap<String, (&'a str, Option<&'a str>)>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Inputs {
    /// By the title of a switch.
    results: BTreeMap<String, Letter>,
    wind_downs: BTreeMap<String, Letter>,
    /// An empty text unsets.
    values: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Letter {
    S,
    R,
    F,
}

pub fn run(document: &Document, checked: &Checked, run: &Run) -> Result<Report, String> {
    if checked.has_errors() {
        return Err("mend the errors to run this tree".into());
    }
    if run.ticks.len() > MOST_TICKS {
        return Err(format!("a simulation ends after {MOST_TICKS} ticks"));
    }
    let model = &checked.model;
    let root = model.tree_named(&run.tree).ok_or("there is no tree to run")?;
    let switches = leaves(model, root);
    let mut simulation = Simulation::new(checked, root)?;
    let mut board = Board::new(document, checked, root);
    for Tick { inputs, dt, stop } in &run.ticks {
        inputs.apply(&mut simulation, &switches)?;
        if *stop {
            simulation.stop();
        }
        simulation.set_dt(Duration::from_millis((*dt).into()));
        board.take(simulation.step(), simulation.description());
    }
    run.pending.apply(&mut simulation, &switches)?;

    Ok(Report {
        leaves: switches.into_iter().map(|(title, (name, _))| (title, name.to_owned())).collect(),
        answers: simulation.answers().collect(),
        controls: simulation.unknown_controls().into_iter().map(str::to_owned).collect(),
        ..board.report(simulation.variables(), simulation.description())
    })
}

impl Inputs {
    fn apply(&self, simulation: &mut Simulation, switches: &Switches) -> Result<(), String> {
        let leaves = |title: &String| {
            let &(name, label) = switches.get(title.as_str()).ok_or(format!("there is no leaf `{title}`"))?;
            Ok::<_, String>(Leaves::Exactly(name, label))
        };
        for (title, letter) in &self.results {
            simulation.script(leaves(title)?, vec![letter.status()])?;
        }
        for (title, letter) in &self.wind_downs {
            simulation.script_wind_down(leaves(title)?, vec![letter.status()])?;
        }
        for (name, text) in &self.values {
            if text.is_empty() { simulation.unset(name) } else { simulation.set(name, text) }?;
        }
        Ok(())
    }
}

impl Letter {
    fn status(self) -> Status {
        match self {
            Letter::S => Status::Success,
            Letter::R => Status::Running,
            Letter::F => Status::Failure,
        }
    }
}

/// The user's leaves, by the title of their switch: the name, or else the label, or both if that is not unique.
fn leaves(model: &Model, root: TreeId) -> Switches<'_> {
    let trees = model.trees.iter().zip(reached(model, root)).filter(|(_, is_reached)| *is_reached);
    let leaf = |node: &'_ Node| node.declaration().filter(|&id| model.declarations[id].children.is_none());
    let found: BTreeSet<_> = (trees.flat_map(|(tree, _)| &tree.nodes))
        .filter_map(|node| Some((model.declarations[leaf(node)?].name.text.as_str(), node.label.as_deref())))
        .collect();
    let mut uses = HashMap::<_, usize>::new();
    found.iter().for_each(|&(name, label)| *uses.entry(label.unwrap_or(name)).or_default() += 1);
    let title = |&(name, label): &(&str, Option<&str>)| match label {
        Some(label) if uses[label] > 1 => format!("{name} “{label}”"),
        _ => label.unwrap_or(name).to_owned(),
    };
    found.iter().map(|leaf| (title(leaf), *leaf)).collect()
}
