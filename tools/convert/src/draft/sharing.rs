//! Keeping a variable to the subtrees that use it, where passing each one up to the root would be too much.
//!
//! With `_autoremap` every variable is the root's, so a chain of calls binds its depth times its variables.

use super::{GLOBAL, Kind, Program, Tree};
use crate::report::Report;
use bracetree_syntax::ast::Direction;
use bracetree_syntax::limits;
use std::collections::{HashMap, HashSet};

/// Up to this many implied bindings, each variable reaches the root, where the host can read it.
const MOST_BINDINGS: usize = 10_000;

pub struct Sharing {
    /// For each name, how many calls of trees use it.
    users: HashMap<String, usize>,
    /// The names that something sets. The host has to reach the others.
    written: HashSet<String>,
    /// For each tree, how many of a name's users it and the calls that share with it make up.
    inside: Vec<HashMap<String, usize>>,
}

fn sharing_calls(tree: &Tree) -> impl Iterator<Item = usize> {
    tree.root
        .descendants()
        .filter_map(|node| if let Kind::Call { tree, shares: true } = node.kind { Some(tree) } else { None })
}

impl Sharing {
    /// Gives nothing if the program is small enough to do without.
    pub fn new(program: &Program, callees_first: &[usize], report: &mut Report) -> Option<Sharing> {
        let own: Vec<_> = program.trees.iter().map(Tree::variables).collect();
        let distinct = own.iter().flatten().map(|(name, _)| name).collect::<HashSet<_>>().len();
        let (mut sizes, mut bindings, mut widest) = (vec![0; own.len()], 0, 0);
        for &id in callees_first {
            let passed: usize = sharing_calls(&program.trees[id]).map(|callee| sizes[callee]).sum();
            bindings += passed;
            widest = sharing_calls(&program.trees[id]).map(|callee| sizes[callee]).fold(widest, usize::max);
            sizes[id] = distinct.min(own[id].len() + passed);
        }
        if bindings <= MOST_BINDINGS && widest <= limits::PORTS {
            return None;
        }
        report.warn_with(
            program.trees[*callees_first.last()?].span,
            "`_autoremap` implies too many bindings, so a variable is passed up only as far as the trees need it",
            "to read one from the host, name it in the root tree",
        );
        let mut calls: Vec<usize> = program.trees.iter().map(|tree| usize::from(!tree.is_called)).collect();
        let (mut users, mut written) = (HashMap::<_, usize>::new(), HashSet::new());
        for &id in callees_first.iter().rev() {
            for (name, _) in &own[id] {
                let count = users.entry(name.trim_start_matches(GLOBAL).to_owned()).or_default();
                *count = count.saturating_add(calls[id]);
            }
            for node in program.trees[id].root.descendants() {
                written
                    .extend(node.assigned().filter(|name| !node.reads().contains(name)).map(str::to_owned));
                if let Kind::Call { tree, .. } = node.kind {
                    calls[tree] = calls[tree].saturating_add(calls[id]);
                    // What is bound by name has to be a parameter, at every call.
                    users.extend(node.arguments.iter().map(|argument| (argument.port.clone(), usize::MAX)));
                } else if let Kind::User(user) = node.kind {
                    let outputs = node.arguments.iter().filter(|bound| {
                        program.nodes.port(user, &bound.port).direction == Some(Direction::Out)
                    });
                    written.extend(outputs.filter_map(|bound| bound.value.variable()).map(str::to_owned));
                }
            }
        }
        Some(Sharing { users, written, inside: vec![HashMap::new(); own.len()] })
    }

    /// The variables that only this tree and those beneath it use. Ask before its implied bindings are added.
    pub fn kept_by(&mut self, id: usize, tree: &Tree) -> HashSet<String> {
        let mut inside: HashMap<_, usize> =
            tree.variables().into_iter().map(|(name, _)| (name.to_owned(), 1)).collect();
        // A subtree that is called twice has all its variables shared, so its counts are needed once at most.
        for callee in sharing_calls(tree) {
            for (name, count) in std::mem::take(&mut self.inside[callee]) {
                *inside.entry(name).or_default() += count;
            }
        }
        let is_kept = |name: &String, count: &mut usize| {
            self.users.get(name) == Some(count) && self.written.contains(name)
        };
        let kept = inside.extract_if(is_kept).map(|(name, _)| name).collect();
        self.inside[id] = inside;
        kept
    }
}
