//! The simulation panel's run. The page sends every tick so far, so a step back is one tick fewer.

use super::document::Document;
use super::shape::Id;
use super::view::program_shape;
use bracetree_compiler::check::Checked;
use bracetree_compiler::find::reached;
use bracetree_compiler::model::{Model, Node, NodeKind, Tree, TreeId};
use bracetree_runtime::Status;
use bracetree_simulate::{Leaves, Outcome, Simulation, Summary};
use serde::{Deserialize, Serialize};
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

#[derive(Debug, Serialize)]
pub struct Report {
    /// The titles of the switches, each with the name of its node.
    leaves: BTreeMap<String, String>,
    variables: Vec<Variable>,
    /// The name and type of each query, function and error that can be set as a variable is.
    answers: Vec<(String, String)>,
    /// The user's control nodes, which run as Sequences.
    controls: Vec<String>,
    last: Option<Summary>,
    /// What the clock read on the last tick.
    time: Option<String>,
    marks: BTreeMap<Id, Mark>,
    /// What the last tick halted, and why.
    halts: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Variable {
    name: String,
    value: Option<String>,
    /// Its subtree's call. Only the root tree's variables can be set.
    call: Option<String>,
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
    // A call with children runs a copy of its subtree, which holds nodes that are written in both trees.
    let anywhere: HashMap<_, _> = ids.iter().map(|(&(_, span), &id)| (span, id)).collect();
    let card = |tree: &Tree, node: &Node| {
        let written = &tree.instance_of.map_or(tree, |original| &model.trees[original]).path;
        ids.get(&(written.as_str(), node.span)).or(anywhere.get(&node.span)).copied()
    };

    let switches = leaves(model, root);
    let mut simulation = Simulation::new(checked, root)?;
    let (mut marks, mut last, mut halts) = (BTreeMap::<Id, Mark>::new(), None, Vec::new());
    for Tick { inputs, dt, stop } in &run.ticks {
        inputs.apply(&mut simulation, &switches)?;
        if *stop {
            simulation.stop();
        }
        simulation.set_dt(Duration::from_millis((*dt).into()));
        let tick = simulation.step();
        halts.clear();
        for visit in tick.visits {
            let (tree, node) = written_node(model, root, visit.node);
            if let Some(cause) = visit.halt {
                halts.push(format!("`{}` was halted {cause}", simulation.title(visit.node)));
            }
            let Some(id) = card(tree, node) else { continue };
            // One card stands for every call of its subtree, and shows the call that runs.
            if marks
                .get(&id)
                .is_none_or(|mark| mark.tick < tick.number || !["running", "stopping"].contains(&mark.status))
            {
                marks.insert(
                    id,
                    Mark { status: status(visit.outcome), tick: tick.number, cause: visit.cause },
                );
            }
        }
        last = Some((tick.summary, tick.time));
    }
    run.pending.apply(&mut simulation, &switches)?;

    let (last, time) = last.unzip();
    Ok(Report {
        leaves: switches.into_iter().map(|(title, (name, _))| (title, name.to_owned())).collect(),
        variables: variables(&simulation, checked, root),
        answers: simulation.answers().collect(),
        controls: simulation.unknown_controls().into_iter().map(str::to_owned).collect(),
        last,
        time,
        marks,
        halts,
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

fn status(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Succeeded => "success",
        Outcome::Skipped => "skipped",
        Outcome::Failed => "failure",
        Outcome::Running => "running",
        Outcome::Halted => "halted",
        Outcome::Stopping => "stopping",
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

/// The variables, each with the call that it belongs to. Calls of one tree are told apart by number and line.
fn variables(simulation: &Simulation, checked: &Checked, root: TreeId) -> Vec<Variable> {
    let (mut titles, mut counts) = (HashMap::new(), HashMap::<_, usize>::new());
    let mut describe = |call: u32| {
        let (tree, node) = written_node(&checked.model, root, call);
        let name = simulation.title(call);
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        format!("{name} #{count}, in {} at line {}", tree.path, checked.sources.position(node.head).line)
    };
    let all = simulation.variables().into_iter();
    all.map(|bracetree_simulate::Variable { call, name, value }| Variable {
        name,
        value,
        call: call.map(|call| titles.entry(call).or_insert_with(|| describe(call)).clone()),
    })
    .collect()
}
