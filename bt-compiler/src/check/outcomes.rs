//! Which results a node can end with, judged by declarations and rules alone.

use crate::builtin::Builtin;
use crate::model::{Expr, ExprKind, Model, Node, NodeKind, Tree};
use bracetree_syntax::ast::{Direction, Returns};
use bracetree_syntax::types::Value;

#[derive(Clone, Copy)]
pub(super) struct Outcomes {
    pub succeeds: bool,
    pub fails: bool,
}

impl Outcomes {
    pub const EITHER: Outcomes = Outcomes { succeeds: true, fails: true };

    fn inverted(self) -> Self {
        Outcomes { succeeds: self.fails, fails: self.succeeds }
    }
}

/// The outcomes of each node of a tree, given those of the trees' roots.
pub(super) fn of_tree(model: &Model, tree: &Tree, roots: &[Outcomes]) -> Vec<Outcomes> {
    let mut outcomes = vec![Outcomes::EITHER; tree.nodes.len()];
    let mut children = Vec::new();
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        children.clear();
        children.extend(node.children.iter().map(|&child| outcomes[child]));
        let mut outcome = of_node(model, tree, node, &children, roots);
        outcome.fails |= node.arguments.iter().any(|argument| {
            let is_output = matches!(model.port_of(node, argument.port), Some((_, Direction::Out)));
            !is_output && may_fail(tree, &argument.value)
        });
        outcomes[index] = outcome;
    }
    outcomes
}

fn may_fail(tree: &Tree, value: &Expr) -> bool {
    match value.kind {
        ExprKind::Variable(variable) => {
            variable < tree.parameters.len() || tree.variables[variable].initial.is_none()
        }
        _ => !value.is_fixed(),
    }
}

fn sequence(children: impl Iterator<Item = Outcomes>) -> Outcomes {
    children.fold(Outcomes { succeeds: true, fails: false }, |so_far, child| Outcomes {
        succeeds: so_far.succeeds && child.succeeds,
        fails: so_far.fails || so_far.succeeds && child.fails,
    })
}

fn of_node(model: &Model, tree: &Tree, node: &Node, children: &[Outcomes], roots: &[Outcomes]) -> Outcomes {
    use Builtin::*;
    let first = children.first().copied().unwrap_or(Outcomes::EITHER);
    let ends = first.succeeds || first.fails;
    let endless = node.argument(0).and_then(Expr::value).and_then(Value::as_i64) == Some(-1);
    let (succeeds, fails) = match &node.kind {
        NodeKind::Call(callee) => return roots[*callee],
        NodeKind::Builtin(Sequence | ReactiveSequence | SequenceWithMemory) => {
            return sequence(children.iter().copied());
        }
        NodeKind::Builtin(Fallback | ReactiveFallback) => {
            return sequence(children.iter().map(|child| child.inverted())).inverted();
        }
        NodeKind::Builtin(Inverter) => return first.inverted(),
        NodeKind::Builtin(RunOnce | Delay) => return first,
        NodeKind::Declared(id) => (true, model.declarations[*id].returns != Returns::Unit),
        NodeKind::Assign(_, value) => (true, may_fail(tree, value)),
        NodeKind::Builtin(ForceSuccess) => (ends, false),
        NodeKind::Builtin(ForceFailure) => (false, ends),
        NodeKind::Builtin(AlwaysSuccess | SetBool | Wait | WaitTicks) => (true, false),
        NodeKind::Builtin(AlwaysFailure) => (false, true),
        NodeKind::Builtin(AlwaysRunning) => (false, false),
        NodeKind::Builtin(KeepRunningUntilFailure) => (false, first.fails),
        NodeKind::Builtin(Repeat) if endless => (false, first.fails),
        NodeKind::Builtin(Retry) if endless => (first.succeeds, false),
        NodeKind::Builtin(Timeout | Cooldown) => (first.succeeds, true),
        _ => (true, true),
    };
    Outcomes { succeeds, fails }
}
