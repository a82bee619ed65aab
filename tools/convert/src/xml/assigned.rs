//! The variables that surely have a value where a node is being read.

use crate::draft::{Kind, Node};
use bracetree_compiler::builtin::Builtin;
use std::collections::HashMap;

#[derive(Default)]
pub struct Assigned {
    /// A file with an `UnsetBlackboard` may unset any variable, under another name in a subtree.
    is_futile: bool,
    in_order: Vec<String>,
    counts: HashMap<String, usize>,
}

impl Assigned {
    pub fn new(file_unsets: bool) -> Assigned {
        Assigned { is_futile: file_unsets, ..Assigned::default() }
    }

    pub fn has(&self, variable: &str) -> bool {
        !self.is_futile && self.counts.get(variable).is_some_and(|&count| count > 0)
    }

    pub fn add(&mut self, variable: &str) {
        self.in_order.push(variable.to_owned());
        *self.counts.entry(variable.to_owned()).or_default() += 1;
    }

    /// Adds the variables that have a value once a node has succeeded.
    pub fn add_after(&mut self, node: &Node) {
        set_by(node, 3).into_iter().for_each(|variable| self.add(variable));
    }

    pub fn mark(&self) -> usize {
        self.in_order.len()
    }

    /// Forgets what was added since a [`Assigned::mark`].
    pub fn rewind(&mut self, mark: usize) {
        for variable in self.in_order.drain(mark..) {
            self.counts.entry(variable).and_modify(|count| *count -= 1);
        }
    }
}

/// It looks only a few levels down, since it is asked of every node.
fn set_by(node: &Node, levels: usize) -> Vec<&str> {
    if let Kind::Assign(variable, _) = &node.kind {
        return vec![variable];
    }
    let is_choice = matches!(node.kind, Kind::If | Kind::Select(_)) || node.is(Builtin::IfThenElse);
    match &node.children[..] {
        _ if levels == 0 => Vec::new(),
        steps if node.is(Builtin::Sequence) => {
            steps.iter().flat_map(|step| set_by(step, levels - 1)).collect()
        }
        [_, then, otherwise] if is_choice => {
            let others = set_by(otherwise, levels - 1);
            set_by(then, levels - 1).into_iter().filter(|variable| others.contains(variable)).collect()
        }
        _ => Vec::new(),
    }
}
