//! `starts_before_halt` and `restarting_guard`: a reactive node ticks its earlier children again first.

use super::Linter;
use crate::builtin::{Builtin, Gives, Pace};
use crate::check::levels::Lint;
use crate::model::{DeclarationId, Node, NodeIndex, TreeId};
use bracetree_syntax::ast::Returns;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A user's node that can run, and where a tree has it or the call that leads to it.
type Action = (DeclarationId, Span);

impl Linter<'_, '_> {
    pub(super) fn reactive_lists(&mut self, id: TreeId) {
        for node in &self.model.trees[id].nodes {
            let Some(info) = node.builtin().map(Builtin::info).filter(|info| info.pace == Pace::Reacts)
            else {
                continue;
            };
            let rule @ (Gives::Sequence | Gives::Fallback) = info.gives else { continue };
            let outcomes = &self.outcomes[id];
            let last = node.children.iter().position(|&child| !outcomes[child].ever.lets_go_on(rule));
            let reached = node.children.iter().take(last.map_or(usize::MAX, |last| last + 1));
            let running: Vec<_> = reached.copied().filter(|&child| outcomes[child].runs).collect();
            if running.len() > 1 {
                self.restarting_guards(id, node, rule, &running);
                self.starts_before_halt(id, node, rule, &running);
            }
        }
    }

    fn restarting_guards(&mut self, id: TreeId, parent: &Node, rule: Gives, running: &[NodeIndex]) {
        let nodes = &self.model.trees[id].nodes;
        for pair in running.windows(2).filter(|pair| !self.outcomes[id][pair[0]].at_once.lets_go_on(rule)) {
            let (guard, later) = (&nodes[pair[0]], &nodes[pair[1]]);
            let message = format!(
                "`{}` gives `Running` whenever it starts, and `{}` starts it again on each tick that a later child runs",
                self.name(id, guard),
                self.name(id, parent)
            );
            let once = if rule == Gives::Sequence { Builtin::Sequence } else { Builtin::Fallback };
            let help = format!(
                "to run it once, move it out: `{} {{ {}  {} {{ ... }} }}`; to test something less often, use `Every (time <- ...) {{ ... }}`",
                once.name(),
                self.quote(guard),
                self.name(id, parent)
            );
            let warning = Diagnostic::warning(guard.head, message)
                .related(later.head, "so this is halted after one tick");
            self.raise(id, Lint::RestartingGuard, warning.help(help));
        }
    }

    fn starts_before_halt(&mut self, id: TreeId, parent: &Node, rule: Gives, running: &[NodeIndex]) {
        if self.allows(id, Lint::StartsBeforeHalt) {
            return;
        }
        let mut later: HashMap<DeclarationId, (Span, NodeIndex)> = HashMap::new();
        let mut warnings = BTreeMap::new();
        for &child in running.iter().rev() {
            // A `RunOnce` has ended for good before a later child runs.
            let restarted =
                if later.is_empty() { Vec::new() } else { self.actions(id, child, Some(Builtin::RunOnce)) };
            if let Some((action, place, (other, holder))) =
                restarted.iter().find_map(|&(action, place)| Some((action, place, *later.get(&action)?)))
            {
                let name = &self.model.declarations[action].name.text;
                let message = format!(
                    "`{}` can start `{name}` here before it halts the `{name}` of a later child, and that halt may undo this start",
                    self.name(id, parent)
                );
                let help = format!(
                    "a `select` halts first: `select {{ {}, _ => {} }}`",
                    self.as_arm(id, child, rule),
                    self.quote(&self.model.trees[id].nodes[holder])
                );
                let warning = Diagnostic::warning(place, message).related(other, "this may still be running");
                // One for each node, at the first child that has it.
                warnings.insert(action, warning.help(help));
            }
            if child != running[0] {
                later.extend(
                    self.actions(id, child, None)
                        .into_iter()
                        .rev()
                        .map(|(action, place)| (action, (place, child))),
                );
            }
        }
        warnings.into_values().for_each(|warning| self.raise(id, Lint::StartsBeforeHalt, warning));
    }

    /// The actions at and beneath a node, through subtrees, but for those beneath a `skipped`.
    fn actions(&mut self, id: TreeId, top: NodeIndex, skipped: Option<Builtin>) -> Vec<Action> {
        let (mut actions, mut called) = (Vec::new(), HashSet::new());
        let mut pending = vec![(id, top, None)];
        while let Some((tree, index, call)) = pending.pop().filter(|_| self.budget.spend()) {
            let node = &self.model.trees[tree].nodes[index];
            if !self.outcomes[tree][index].runs || skipped.is_some() && node.builtin() == skipped {
                continue;
            }
            let place = call.unwrap_or(node.head);
            // Nothing says that an inferred node can run, and a control node commands nothing itself.
            actions.extend(node.declaration().map(|action| (action, place)).filter(|&(action, _)| {
                let declaration = &self.model.declarations[action];
                declaration.returns == Returns::Status
                    && !declaration.inferred
                    && declaration.children.is_none()
            }));
            pending.extend(
                node.callee().filter(|&callee| called.insert(callee)).map(|callee| (callee, 0, Some(place))),
            );
            pending.extend(node.children.iter().rev().map(|&child| (tree, child, call)));
        }
        actions
    }

    /// A child such as `Threat && Flee` as the arm that does the same.
    fn as_arm(&self, id: TreeId, child: NodeIndex, parent: Gives) -> String {
        let nodes = &self.model.trees[id].nodes;
        let node = &nodes[child];
        let inner = node
            .builtin()
            .map(Builtin::info)
            .filter(|info| [Gives::Sequence, Gives::Fallback].contains(&info.gives) && info.gives != parent);
        let tests = node
            .children
            .iter()
            .take_while(|&&test| !self.outcomes[id][test].runs && nodes[test].assignment().is_none())
            .count();
        let (Some(inner), (tests @ [_, ..], rest @ [_, ..])) = (inner, node.children.split_at(tests)) else {
            return format!("while condition => {}", self.quote(node));
        };
        let joined = |part: &[NodeIndex], gap| {
            part.iter().take(4).map(|&one| self.quote(&nodes[one])).collect::<Vec<_>>().join(gap)
        };
        let keyword = if inner.pace == Pace::Reacts { "while" } else { "if" };
        match inner.gives == Gives::Sequence {
            true => format!("{keyword} {} => {}", joined(tests, " && "), joined(rest, " && ")),
            false => format!("{keyword} !({}) => {}", joined(tests, " || "), joined(rest, " || ")),
        }
    }
}
