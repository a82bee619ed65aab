//! Answering for the user's leaves.

use crate::leaves::{ChosenBy, Leaves};
use bracetree_compiler::model::{Declaration, Model};
use bracetree_interp::simulation::{Leaf, Script};
use bracetree_runtime::{Description, Node, NodeId, Status};
use bracetree_syntax::ast::Returns;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// `S`, `F` or `R`.
pub fn letter(status: Status) -> char {
    match status {
        Status::Success => 'S',
        Status::Failure => 'F',
        Status::Running => 'R',
    }
}

/// Reads a script such as `RRS`, in either letter case.
pub fn parse_letters(letters: &str) -> Option<Vec<Status>> {
    let all = [Status::Success, Status::Failure, Status::Running];
    let status = |c: char| all.into_iter().find(|&status| letter(status) == c.to_ascii_uppercase());
    letters.chars().map(status).collect::<Option<Vec<_>>>().filter(|script| !script.is_empty())
}

/// What a node can give. With an error, a `()` can fail as a `bool` can.
pub fn results(node: &Declaration) -> Returns {
    if node.returns == Returns::Unit && node.error.is_some() { Returns::Bool } else { node.returns }
}

#[derive(Clone, Default)]
struct ByLeaf(HashMap<NodeId, (ChosenBy, Arc<[Status]>)>);

impl ByLeaf {
    fn set(&mut self, leaves: &[(Node, ChosenBy)], script: Vec<Status>) {
        let script: Arc<[Status]> = script.into();
        for &(leaf, chosen) in leaves {
            if self.0.get(&leaf.id()).is_none_or(|(before, _)| *before <= chosen) {
                self.0.insert(leaf.id(), (chosen, Arc::clone(&script)));
            }
        }
    }

    fn get(&self, leaf: NodeId) -> &[Status] {
        self.0.get(&leaf).map_or(&[Status::Success], |(_, script)| script)
    }
}

#[derive(Clone, Default)]
pub struct Scripts {
    returns: HashMap<String, Returns>,
    winding: HashSet<String>,
    erring: HashSet<String>,
    by_leaf: ByLeaf,
    wind_downs: ByLeaf,
    /// The calls that each stopping leaf has had since its halt.
    steps: HashMap<NodeId, usize>,
    pub tick: u64,
    pub events: Vec<String>,
}

impl Scripts {
    pub fn new(model: &Model) -> Self {
        let returns = model.declarations.iter().map(|node| (node.name.text.clone(), results(node))).collect();
        let winding =
            model.declarations.iter().filter(|node| node.winds_down).map(|node| node.name.text.clone());
        let erring =
            model.declarations.iter().filter(|node| node.error.is_some()).map(|node| node.name.text.clone());
        Scripts { returns, winding: winding.collect(), erring: erring.collect(), ..Scripts::default() }
    }

    pub fn set_named(&mut self, tree: Description, which: Leaves, script: Vec<Status>) -> Result<(), String> {
        let leaves = which.among(tree)?;
        leaves.iter().try_for_each(|(leaf, _)| self.check(leaf.title(), &script))?;
        self.by_leaf.set(&leaves, script);
        Ok(())
    }

    pub fn set_wind_down(
        &mut self,
        tree: Description,
        which: Leaves,
        script: Vec<Status>,
    ) -> Result<(), String> {
        let leaves = which.among(tree)?;
        if let Some((leaf, _)) = leaves.iter().find(|(leaf, _)| !self.winding.contains(leaf.title())) {
            return Err(format!(
                "`{}` is not declared `winds_down`, so its halt takes no time",
                leaf.title()
            ));
        }
        if script.is_empty() {
            return Err(format!("the wind-down of `{}` is empty", which.name()));
        }
        self.wind_downs.set(&leaves, script);
        Ok(())
    }

    /// Refuses a result that the leaf's method could not return.
    fn check(&self, name: &str, script: &[Status]) -> Result<(), String> {
        match self.returns.get(name) {
            _ if script.is_empty() => Err(format!("the script of `{name}` is empty")),
            Some(Returns::Bool) if script.contains(&Status::Running) => {
                let declared = if self.erring.contains(name) {
                    "with a `Result` that has no `Status`"
                } else {
                    "`-> bool`"
                };
                Err(format!("`{name}` is declared {declared}, so it can succeed or fail but not run on"))
            }
            Some(Returns::Unit) if !script.iter().all(|status| status.is_success()) => {
                Err(format!("`{name}` is declared `-> ()`, so it always succeeds"))
            }
            _ => Ok(()),
        }
    }
}

impl Script for Scripts {
    fn tick(&mut self, leaf: Leaf<'_>) -> Status {
        let script = self.by_leaf.get(leaf.node);
        let status = script[(self.tick % script.len() as u64) as usize];
        let verb = if leaf.resumes { "resume" } else { "start" };
        self.events.push(format!("{} {verb} {}", leaf.name, letter(status)));
        status
    }

    fn halt(&mut self, leaf: Leaf<'_>) {
        self.events.push(format!("{} halt", leaf.name));
        self.steps.remove(&leaf.node);
    }

    fn wind_down(&mut self, leaf: Leaf<'_>) -> Status {
        let (script, step) = (self.wind_downs.get(leaf.node), self.steps.entry(leaf.node).or_default());
        let status = script[(*step).min(script.len() - 1)];
        *step += 1;
        self.events.push(format!("{} wind_down {}", leaf.name, letter(status)));
        status
    }
}
