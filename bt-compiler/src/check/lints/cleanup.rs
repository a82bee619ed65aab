//! `overwritten_before_cleanup`: what is ticked again before a halt may change what the cleanup then reads.

use super::Linter;
use crate::builtin::{Builtin, Class, Pace};
use crate::check::levels::Lint;
use crate::model::{Node, NodeIndex, NodeKind, Tree, TreeId, VariableId};
use bracetree_syntax::ast::ArmKind;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Value;
use std::collections::{BTreeMap, HashMap};

/// The variables that are owed to a cleanup while a node runs, and where they are read.
type Owed = BTreeMap<VariableId, Span>;

/// The child that a halt of this node runs.
fn cleanup_of(node: &Node) -> Option<NodeIndex> {
    let catches_halt = || node.argument(0).is_some_and(|flag| flag.value() != Some(&Value::Bool(false)));
    let cleans = node.builtin() == Some(Builtin::Finally)
        || node.builtin() == Some(Builtin::TryCatch) && catches_halt();
    node.children.last().copied().filter(|_| cleans)
}

/// A tree's nodes as seen from below. Those beneath a node are a range, since parents come first.
struct Layout {
    parents: Vec<Option<NodeIndex>>,
    ends: Vec<NodeIndex>,
    /// For each variable, the nodes that write it, in order.
    writers: HashMap<VariableId, Vec<(NodeIndex, Span)>>,
    /// The kind of arm that a guard or a body belongs to, and for a body its guard.
    guards: HashMap<NodeIndex, (ArmKind, Option<NodeIndex>)>,
}

impl Linter<'_, '_> {
    pub(super) fn overwritten_before_cleanups(&mut self, callees_first: &[TreeId]) {
        let mut parameters = vec![Owed::new(); self.model.trees.len()];
        for &id in callees_first {
            let tree = &self.model.trees[id];
            let owes = |node: &Node| {
                cleanup_of(node).is_some()
                    || node.callee().is_some_and(|callee| !parameters[callee].is_empty())
            };
            if !tree.nodes.iter().any(owes) {
                continue;
            }
            let layout = self.layout(tree);
            for index in (0..tree.nodes.len()).filter(|&index| self.outcomes[id][index].runs) {
                for (variable, read) in self.owed(tree, index, &layout, &parameters) {
                    if let Some(write) = self.overwrite(tree, &layout, index, variable) {
                        self.warn_of_overwrite(id, variable, write, read);
                    } else if variable < tree.parameters.len() {
                        parameters[id].insert(variable, read);
                    }
                }
            }
        }
    }

    fn layout(&self, tree: &Tree) -> Layout {
        let count = tree.nodes.len();
        let mut layout = Layout {
            parents: vec![None; count],
            ends: vec![0; count],
            writers: HashMap::new(),
            guards: HashMap::new(),
        };
        for (index, node) in tree.nodes.iter().enumerate() {
            node.children.iter().for_each(|&child| layout.parents[child] = Some(index));
            layout.guards.extend(node.select_arms().map(|arm| (arm.body, (arm.kind, arm.guard))));
            for (variable, span) in self.model.writes(node) {
                layout.writers.entry(variable).or_default().push((index, span));
            }
        }
        for (index, node) in tree.nodes.iter().enumerate().rev() {
            layout.ends[index] = node.children.last().map_or(index + 1, |&last| layout.ends[last]);
        }
        layout
    }

    fn owed(&mut self, tree: &Tree, index: NodeIndex, layout: &Layout, parameters: &[Owed]) -> Owed {
        let (node, mut owed) = (&tree.nodes[index], Owed::new());
        if let Some(callee) = node.callee() {
            // An argument that is an expression is evaluated once, when the call starts.
            let aliased = node.arguments.iter().filter_map(|argument| {
                Some((argument.value.variable()?, *parameters[callee].get(&argument.port)?))
            });
            owed.extend(aliased);
        }
        let cleanup = cleanup_of(node).map_or(0..0, |cleanup| cleanup..layout.ends[cleanup]);
        let mut set_by_cleanup = std::collections::HashSet::new();
        for part in &tree.nodes[cleanup] {
            if !self.budget.spend() {
                break;
            }
            for value in self.model.reads(part) {
                value.variables(|variable, span| {
                    if !set_by_cleanup.contains(&variable) {
                        owed.entry(variable).or_insert(span);
                    }
                });
            }
            set_by_cleanup.extend(self.model.writes(part).map(|(variable, _)| variable));
        }
        owed
    }

    /// A write to `variable` by a node that is ticked while `running` runs or stops.
    fn overwrite(
        &mut self,
        tree: &Tree,
        layout: &Layout,
        running: NodeIndex,
        variable: VariableId,
    ) -> Option<Span> {
        let writers = layout.writers.get(&variable)?;
        let first_in = |start: NodeIndex, end: NodeIndex| {
            writers
                .get(writers.partition_point(|&(writer, _)| writer < start))
                .filter(|(writer, _)| *writer < end)
        };
        let mut child = running;
        while let Some(index) = layout.parents[child].filter(|_| self.budget.spend()) {
            let parent = &tree.nodes[index];
            let found = if let Some(info) =
                parent.builtin().map(Builtin::info).filter(|info| info.pace == Pace::Reacts)
            {
                // A branch ticks only its condition again.
                let end = if info.class == Class::Branch { child.min(layout.ends[index + 1]) } else { child };
                first_in(index + 1, end)
            } else if let (NodeKind::Select(_), Some(&(kind, own))) =
                (&parent.kind, layout.guards.get(&child))
            {
                // Once a `while` guard fails, the later guards are tried before the halt.
                let end = if kind == ArmKind::While { layout.ends[index] } else { own.unwrap_or(child) };
                let mut guards = parent
                    .select_arms()
                    .filter_map(|arm| arm.guard)
                    .take_while(|&guard| guard < end && self.budget.spend());
                guards.find_map(|guard| first_in(guard, layout.ends[guard]))
            } else {
                None
            };
            if let Some(&(_, span)) = found {
                return Some(span);
            }
            child = index;
        }
        None
    }

    fn warn_of_overwrite(&mut self, id: TreeId, variable: VariableId, write: Span, read: Span) {
        let name = &self.model.trees[id].variables[variable].name.text;
        let message = format!("this can overwrite `{name}` while a cleanup that reads it is still to run");
        let help = format!(
            "give the cleanup a copy of its own: put `var held = {name}` before the node that cleans up, and use `held` in it"
        );
        let warning =
            Diagnostic::warning(write, message).related(read, "the cleanup then reads the new value here");
        self.raise(id, Lint::OverwrittenBeforeCleanup, warning.help(help));
    }
}
