//! What the ticks of a run leave on the cards.

use crate::document::Document;
use crate::shape::Id;
use crate::view::program_shape;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Model, Node, NodeKind, Tree, TreeId};
use bracetree_runtime::{Description, NodeId};
use bracetree_simulate::{Outcome, Summary, Tick};
use bracetree_syntax::source::Span;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// The titles of the switches, each with the name of its node.
    pub leaves: BTreeMap<String, String>,
    pub variables: Vec<Variable>,
    /// The name and type of each query, function and error that can be set as a variable is.
    pub answers: Vec<(String, String)>,
    /// The user's control nodes, which run as Sequences.
    pub controls: Vec<String>,
    pub last: Option<Summary>,
    /// The number of the last tick, and what the clock read.
    pub tick: Option<u64>,
    pub time: Option<String>,
    pub marks: BTreeMap<Id, Mark>,
    /// What the last tick halted, and why.
    pub halts: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Variable {
    name: String,
    value: Option<String>,
    /// Its subtree's call. Only the root tree's variables can be set.
    call: Option<String>,
}

/// How a node was left when it was last reached.
#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    status: &'static str,
    tick: u64,
    cause: Option<String>,
}

pub struct Board<'a> {
    checked: &'a Checked,
    root: TreeId,
    /// The cards of the node that is written at each place, with their trees. A file may be included twice.
    cards: HashMap<Span, Vec<(&'a str, Id)>>,
    so_far: Report,
}

impl<'a> Board<'a> {
    pub fn new(document: &'a Document, checked: &'a Checked, root: TreeId) -> Self {
        let ((shape, trees), mut cards) = (program_shape(document, checked), HashMap::<_, Vec<_>>::new());
        for (&first, tree) in shape.roots.iter().zip(trees).filter_map(|(first, tree)| Some((first, tree?))) {
            for (id, entry) in shape.entries.iter().enumerate().skip(first).take(shape.entries[first].size) {
                cards.entry(entry.span()).or_default().push((tree.path.as_str(), id));
            }
        }
        Board { checked, root, cards, so_far: Report::default() }
    }

    fn card(&self, node: u32) -> Option<Id> {
        let model = &self.checked.model;
        let (tree, node) = written_node(model, self.root, node);
        // A call with children runs a copy of its subtree, which holds nodes that are written in both trees.
        let written = &tree.instance_of.map_or(tree, |original| &model.trees[original]).path;
        let cards = self.cards.get(&node.span)?;
        cards.iter().rfind(|(path, _)| path == written).or(cards.last()).map(|&(_, id)| id)
    }

    pub fn take(&mut self, Tick { number, time, summary, visits }: Tick, tree: Description) {
        self.so_far.halts.clear();
        for visit in visits {
            if let Some(cause) = visit.halt {
                self.so_far.halts.push(format!("`{}` was halted {cause}", title(tree, visit.node)));
            }
            let Some(id) = self.card(visit.node) else { continue };
            // One card stands for every call of its subtree, and shows the call that runs.
            let yields = |mark: &Mark| mark.tick < number || !["running", "stopping"].contains(&mark.status);
            if self.so_far.marks.get(&id).is_none_or(yields) {
                self.so_far
                    .marks
                    .insert(id, Mark { status: status(visit.outcome), tick: number, cause: visit.cause });
            }
        }
        (self.so_far.last, self.so_far.tick, self.so_far.time) = (Some(summary), Some(number), Some(time));
    }

    /// Calls of one tree are told apart by number and line.
    pub fn report(&self, variables: Vec<bracetree_simulate::Variable>, tree: Description) -> Report {
        let (mut titles, mut counts) = (HashMap::new(), HashMap::<_, usize>::new());
        let mut describe = |call: u32| {
            let ((caller, node), name) =
                (written_node(&self.checked.model, self.root, call), title(tree, call));
            let count = counts.entry(name.clone()).or_default();
            *count += 1;
            format!(
                "{name} #{count}, in {} at line {}",
                caller.path,
                self.checked.sources.position(node.head).line
            )
        };
        let variables =
            variables.into_iter().map(|bracetree_simulate::Variable { call, name, value }| Variable {
                name,
                value,
                call: call.map(|call| titles.entry(call).or_insert_with(|| describe(call)).clone()),
            });
        Report { variables: variables.collect(), ..self.so_far.clone() }
    }
}

fn title(tree: Description, node: u32) -> String {
    tree.node(NodeId::new(node)).map(|node| node.to_string()).unwrap_or_default()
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
