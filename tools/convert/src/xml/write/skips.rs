//! `Skip`, and the places where BehaviorTree.CPP would treat a skipped node otherwise.

use super::Writer;
use super::markup::Tag;
use bracetree_compiler::builtin::Builtin::{self, *};
use bracetree_compiler::model::{Expr, Node, NodeIndex, NodeKind, Tree};

const SKIP_IF: &str = "_skipIf";

impl Writer<'_> {
    pub fn skip(&mut self, tree: &Tree, when: &Expr, mut children: Vec<Tag>) -> Tag {
        let child = children.pop().unwrap_or_else(|| Tag::leaf("AlwaysSuccess"));
        // The node's own label is still to come.
        let is_taken = child.attributes.iter().any(|(name, _)| name == SKIP_IF || name == "name");
        let guarded = if is_taken { Tag::new("Sequence", vec![child]) } else { child };
        guarded.with(SKIP_IF, self.script(tree, when))
    }

    /// Fits a node to its parent.
    ///
    /// Only some nodes there reset a child that was skipped, or a condition. Beneath another, one that would keep a count, a timer or
    /// its guard's answer goes in a Sequence.
    #[inline(never)]
    pub fn placed(&mut self, tree: &Tree, parent: Option<&Node>, index: NodeIndex, tag: Tag) -> Tag {
        let (node, above) = (&tree.nodes[index], parent.and_then(Node::builtin));
        let is_unkept_rate =
            node.builtin() == Some(RateController) && !above.is_some_and(Builtin::keeps_succeeded);
        if !self.skipping.has(self.tree, index) {
            let is_condition = parent.is_some_and(|parent| is_condition(parent, index));
            return if is_unkept_rate && is_condition { Tag::new("Sequence", vec![tag]) } else { tag };
        }
        if let Some(difference) = parent.and_then(|parent| difference(parent, index)) {
            self.report.warn(node.head, format!("if this is skipped, {difference}"));
        }
        let resets =
            matches!(above, Some(Sequence | Fallback | ReactiveSequence | ReactiveFallback | Repeat | Retry));
        let keeps = match node.builtin() {
            Some(Skip) => {
                above.is_some_and(Builtin::keeps_succeeded)
                    || node.children.iter().any(|&child| self.skipping.has(self.tree, child))
            }
            own => is_unkept_rate || matches!(own, Some(Repeat | Retry | Timeout | Delay)),
        };
        if keeps && !resets { Tag::new("Sequence", vec![tag]) } else { tag }
    }
}

fn is_condition(parent: &Node, child: NodeIndex) -> bool {
    let is_branch = matches!(parent.kind, NodeKind::If | NodeKind::Builtin(IfThenElse | WhileDoElse));
    is_branch && parent.children.first() == Some(&child)
        || parent.select_arms().any(|arm| arm.guard == Some(child))
}

/// What happens there when this child is skipped, if that is not what happens here.
fn difference(parent: &Node, child: NodeIndex) -> Option<&'static str> {
    match parent.builtin() {
        _ if is_condition(parent, child) => {
            Some("BehaviorTree.CPP throws, and does not take the condition for false")
        }
        Some(NonblockingSequence) => Some("Nav2's `NonblockingSequence` throws"),
        Some(RecoveryNode) if parent.children[0] != child => {
            Some("Nav2's `RecoveryNode` keeps its count of retries")
        }
        _ => parent.declaration().map(|_| "your own node gets SKIPPED there, and success here"),
    }
}
