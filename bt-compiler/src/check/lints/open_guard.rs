//! `open_guard`: `!x` succeeds when `x` fails because a variable is unset.

use super::Linter;
use crate::builtin::{Builtin, Gives};
use crate::check::levels::Lint;
use crate::check::outcomes::runs_by_itself;
use crate::model::{Expr, ExprKind, Intrinsic, Node, NodeIndex, NodeKind, Pattern, Tree, TreeId, VariableId};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;

/// What a node's success leads to.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Nothing,
    Node(NodeIndex),
    /// Whatever follows the call of its tree.
    Caller,
    /// It is in a guard of a `select`, where an unset variable is neither true nor false.
    Guarded,
}

/// How a variable may be unset when its tree starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Unset {
    Never,
    Maybe,
    /// In a call whose success lets another node run.
    InFollowedCall,
}

impl Linter<'_, '_> {
    pub(super) fn open_guards(&mut self, callees_first: &[TreeId]) {
        let trees = &self.model.trees;
        if !trees.iter().flat_map(|tree| &tree.nodes).any(|node| node.builtin() == Some(Builtin::Inverter)) {
            return;
        }
        let mut unset: Vec<_> = trees.iter().map(unset_at_start).collect();
        for &id in callees_first.iter().rev() {
            self.open_guards_in(id, &mut unset);
        }
    }

    fn open_guards_in(&mut self, id: TreeId, unset: &mut [Vec<Unset>]) {
        let tree = &self.model.trees[id];
        let mut next = vec![Next::Caller; tree.nodes.len()];
        // For each variable, the id up to which earlier nodes have set it or needed it.
        let mut set_until = vec![0; tree.variables.len()];
        let mut in_sequence_until = vec![0; tree.nodes.len()];
        for (index, node) in tree.nodes.iter().enumerate() {
            pass_down(node, next[index], &mut next);
            let state = |variable: VariableId, unset: &[Vec<Unset>]| {
                if node.id < set_until[variable] { Unset::Never } else { unset[id][variable] }
            };
            let needed = match next[index] {
                Next::Node(_) => Some(Unset::Maybe),
                Next::Caller => Some(Unset::InFollowedCall),
                Next::Nothing | Next::Guarded => None,
            };
            if let (Some(Builtin::Inverter), Some(needed), &[tested]) =
                (node.builtin(), needed, &node.children[..])
            {
                let follower =
                    if let Next::Node(follower) = next[index] { Some(&tree.nodes[follower]) } else { None };
                let also_needed = follower.map(|follower| self.required(follower)).unwrap_or_default();
                let is_open = |&(variable, _): &(VariableId, Span)| {
                    state(variable, unset) >= needed
                        && also_needed.iter().all(|&(other, _)| other != variable)
                };
                if let Some((variable, _)) = self.tested(tree, tested).into_iter().find(is_open) {
                    self.warn_of_open_guard(id, node, variable, follower);
                }
            }
            if let Some(callee) = node.callee().filter(|_| next[index] != Next::Guarded) {
                for (position, parameter) in self.model.trees[callee].parameters.iter().enumerate() {
                    let left_out = if parameter.default.is_some() { Unset::Never } else { Unset::Maybe };
                    let given = node.argument(position).map_or(left_out, |value| {
                        value.variable().map_or(Unset::Never, |variable| state(variable, unset))
                    });
                    let is_followed = needed.is_some_and(|needed| given >= needed);
                    let given = if is_followed { Unset::InFollowedCall } else { given.min(Unset::Maybe) };
                    unset[callee][position] = unset[callee][position].max(given);
                }
            }
            if node.builtin().is_some_and(|builtin| builtin.info().gives == Gives::Sequence) {
                node.children.iter().for_each(|&child| in_sequence_until[child] = node.id + node.size);
            }
            for (variable, _) in self.required(node) {
                set_until[variable] = set_until[variable].max(in_sequence_until[index]);
            }
            self.model.writes(node).for_each(|(variable, _)| set_until[variable] = u32::MAX);
        }
    }

    /// The variables without which a node fails.
    fn required(&self, node: &Node) -> Vec<(VariableId, Span)> {
        let is_required = |port: usize| match node.declaration() {
            Some(id) => self.model.declarations[id].ports[port].is_required(),
            None => node.builtin().is_some_and(|builtin| builtin.info().ports[port].is_required()),
        };
        let bound = node
            .arguments
            .iter()
            .filter(|argument| is_required(argument.port))
            .map(|argument| &argument.value);
        let mut variables = Vec::new();
        node.own_expressions()
            .chain(bound)
            .for_each(|value| value.variables(|variable, span| variables.push((variable, span))));
        variables
    }

    /// The same for a leaf that tests something, or for those that `&&` and `||` join.
    fn tested(&self, tree: &Tree, index: NodeIndex) -> Vec<(VariableId, Span)> {
        let (mut variables, mut written, mut pending) =
            (Vec::new(), std::collections::HashSet::new(), vec![index]);
        while let Some(node) = pending.pop().map(|index| &tree.nodes[index]) {
            if [Some(Builtin::Sequence), Some(Builtin::Fallback)].contains(&node.builtin()) {
                pending.extend(node.children.iter().rev());
            } else if node.children.is_empty() && !runs_by_itself(self.model, node) {
                variables.extend(self.required(node).into_iter().filter(|(variable, span)| {
                    !written.contains(variable) && !is_tested_for_unset(node, *span)
                }));
                written.extend(self.model.writes(node).map(|(variable, _)| variable));
            } else {
                break;
            }
        }
        variables
    }

    fn warn_of_open_guard(
        &mut self,
        id: TreeId,
        inverter: &Node,
        variable: VariableId,
        follower: Option<&Node>,
    ) {
        let tree = &self.model.trees[id];
        let (name, tested) = (&tree.variables[variable].name.text, &tree.nodes[inverter.children[0]]);
        let written = inverter.head.to(tested.span);
        let then =
            follower.map_or("the next node".to_owned(), |follower| format!("`{}`", self.name(id, follower)));
        let message = format!("this succeeds while `{name}` is unset, and so lets {then} run");
        let arm = follower.map_or("...".to_owned(), |follower| self.quote(follower));
        let select = format!("`select {{ while {} => {arm} }}`", self.quote_span(written, inverter.head));
        let is_flag = matches!(&tested.kind, NodeKind::Condition(value) if Expr::variable(value).is_some());
        let closed = if is_flag {
            format!("`{} == false` or {select}, which fail", self.quote(tested))
        } else {
            format!("{select}, which fails")
        };
        let help = format!("write {closed} while it is unset; or give `{name}` a value to start with");
        self.raise(id, Lint::OpenGuard, Diagnostic::warning(written, message).help(help));
    }
}

/// Whether the variable at this place is only asked whether it is set.
fn is_tested_for_unset(node: &Node, place: Span) -> bool {
    let mut is_tested = node.patterns().iter().any(Pattern::tests_for_unset);
    node.own_expressions().for_each(|value| {
        value.walk(&mut |part| {
            is_tested |=
                matches!(part.kind, ExprKind::Intrinsic(Intrinsic::IsSet, _)) && part.span.contains(place)
        })
    });
    is_tested
}

/// The host may leave the parameters of a root unset. Those of a subtree depend on its calls.
fn unset_at_start(tree: &Tree) -> Vec<Unset> {
    (tree.variables.iter().enumerate())
        .map(|(position, variable)| {
            let is_own = tree.exported || position >= tree.parameters.len();
            if is_own && variable.initial.is_none() { Unset::Maybe } else { Unset::Never }
        })
        .collect()
}

/// Says for each child what its success leads to, given what its parent's does.
fn pass_down(parent: &Node, own: Next, next: &mut [Next]) {
    let gives = parent.builtin().map(|builtin| builtin.info().gives);
    let has_condition = matches!(
        parent.kind,
        NodeKind::If | NodeKind::While | NodeKind::Builtin(Builtin::IfThenElse | Builtin::WhileDoElse)
    );
    for (position, &child) in parent.children.iter().enumerate() {
        let sibling = parent.children.get(position + 1).map(|&sibling| Next::Node(sibling));
        next[child] = match gives {
            _ if own == Next::Guarded => own,
            _ if has_condition && position == 0 => sibling.unwrap_or(Next::Nothing),
            Some(Gives::Sequence) => sibling.unwrap_or(own),
            Some(Gives::Fallback | Gives::Child | Gives::ChildOrFailure) => own,
            _ => Next::Nothing,
        };
    }
    parent.select_arms().filter_map(|arm| arm.guard).for_each(|guard| next[guard] = Next::Guarded);
}
