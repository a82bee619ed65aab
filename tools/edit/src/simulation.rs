//! The simulation panel's run. The page sends every tick so far, so a step back is one tick fewer.

use super::document::Document;
use super::shape::Id;
use super::view::program_shape;
use bracetree_compiler::check::Checked;
use bracetree_compiler::find::reached;
use bracetree_compiler::model::{Model, Node, NodeKind, Tree, TreeId};
use bracetree_runtime::Status;
use bracetree_simulate::{Outcome, Simulation, Summary};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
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
}

#[derive(Debug, Deserialize)]
struct Inputs {
    /// By a leaf's name or label.
    results: BTreeMap<String, Letter>,
    values: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Letter {
    S,
    R,
    F,
}

#[derive(Debug, Serialize)]
pub struct Report {
    /// The names and labels of the user's leaves, each with the name of its node.
    leaves: BTreeMap<String, String>,
    variables: Vec<Variable>,
    /// The user's control nodes, which run as Sequences.
    controls: Vec<String>,
    last: Option<Summary>,
    /// What the clock read on the last tick.
    time: Option<String>,
    marks: BTreeMap<Id, Mark>,
}

#[derive(Debug, Serialize)]
struct Variable {
    name: String,
    value: Option<String>,
    settable: bool,
}

/// How a node was left when it was last reached.
#[derive(Debug, Serialize)]
struct Mark {
    status: &'static str,
    tick: u64,
    cause: Option<String>,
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
    let (shape, trees) = program_shape(document, checked);
    let mut ids = HashMap::new();
    for (&first, tree) in shape.roots.iter().zip(trees) {
        let entries = shape.entries.iter().enumerate().skip(first).take(shape.entries[first].size);
        ids.extend(entries.filter_map(|(id, entry)| Some(((tree?.path.as_str(), entry.span()), id))));
    }

    let mut simulation = Simulation::new(checked, root)?;
    let (mut marks, mut last) = (BTreeMap::<Id, Mark>::new(), None);
    for Tick { inputs, dt } in &run.ticks {
        inputs.apply(&mut simulation)?;
        simulation.set_dt(Duration::from_millis((*dt).into()));
        let tick = simulation.step();
        for visit in tick.visits {
            let (tree, node) = written_node(model, root, visit.node);
            let Some(&id) = ids.get(&(tree.path.as_str(), node.span)) else { continue };
            // One card stands for every call of its subtree, and shows the call that runs.
            if marks.get(&id).is_none_or(|mark| mark.tick < tick.number || mark.status != "running") {
                marks.insert(
                    id,
                    Mark { status: status(visit.outcome), tick: tick.number, cause: visit.cause },
                );
            }
        }
        last = Some((tick.summary, tick.time));
    }
    run.pending.apply(&mut simulation)?;

    let own = &model.trees[root].variables;
    let variable =
        |(name, value)| Variable { settable: own.iter().any(|own| own.name.text == name), name, value };
    let (last, time) = last.unzip();
    Ok(Report {
        leaves: leaves(model, root),
        variables: simulation.variables().into_iter().map(variable).collect(),
        controls: simulation.unknown_controls().into_iter().map(str::to_owned).collect(),
        last,
        time,
        marks,
    })
}

impl Inputs {
    fn apply(&self, simulation: &mut Simulation) -> Result<(), String> {
        for (name, letter) in &self.results {
            let status = match letter {
                Letter::S => Status::Success,
                Letter::R => Status::Running,
                Letter::F => Status::Failure,
            };
            simulation.script(name, vec![status])?;
        }
        self.values.iter().try_for_each(|(name, text)| simulation.set(name, text))
    }
}

fn status(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Succeeded => "success",
        Outcome::Failed => "failure",
        Outcome::Running => "running",
        Outcome::Halted | Outcome::Stopping => "halted",
    }
}

/// The node that has an id when `tree` is the root, which may lie in a subtree.
fn written_node(model: &Model, tree: TreeId, id: u32) -> (&Tree, &Node) {
    let tree = &model.trees[tree];
    let node = &tree.nodes[tree.nodes.partition_point(|node| node.id <= id) - 1];
    if let NodeKind::Call(callee) = node.kind
        && node.id < id
    {
        written_node(model, callee, id - node.id - 1)
    } else {
        (tree, node)
    }
}

fn leaves(model: &Model, root: TreeId) -> BTreeMap<String, String> {
    let trees = model.trees.iter().zip(reached(model, root)).filter(|(_, is_reached)| *is_reached);
    let mut found = BTreeMap::new();
    for node in trees.flat_map(|(tree, _)| &tree.nodes) {
        if let NodeKind::Declared(id) = node.kind
            && model.declarations[id].children.is_none()
        {
            let name = &model.declarations[id].name.text;
            found.insert(node.label.as_ref().unwrap_or(name).clone(), name.clone());
        }
    }
    found
}
