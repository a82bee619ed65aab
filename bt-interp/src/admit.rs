//! What the checker cannot know: whether this host can run a program. The macro leaves the same to rustc.

use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::model::{Expr, Model, Node, NodeKind};

/// Variables, ports and operands in one tree, once its subtrees are expanded. It bounds a load's memory.
const EXPANDED_VALUES: u64 = 4_000_000;

/// Calls `visit` with each of a node's outermost expressions.
fn expressions<'m>(node: &'m Node, mut visit: impl FnMut(&'m Expr)) {
    node.arguments.iter().map(|argument| &argument.value).chain(&node.rating).for_each(&mut visit);
    match &node.kind {
        NodeKind::For(_, expr) | NodeKind::Condition(expr) | NodeKind::Assign(_, expr) => visit(expr),
        // The scrutinee is evaluated for each pattern.
        NodeKind::Match(scrutinee, arms) => {
            visit(scrutinee);
            arms.iter().flatten().flat_map(|pattern| [scrutinee, pattern]).for_each(visit);
        }
        _ => {}
    }
}

/// The error for the first tree that would take too much memory. It is counted, and never built.
pub(crate) fn oversized(model: &Model) -> Option<Diagnostic> {
    let mut sizes = vec![None; model.trees.len()];
    let tree =
        (0..model.trees.len()).find(|&tree| expanded_values(model, tree, &mut sizes) > EXPANDED_VALUES)?;
    let name = &model.trees[tree].name;
    let message =
        format!("`{}` has more variables, ports and operands than the limit of 4,000,000", name.text);
    Some(Diagnostic::error(name.span, message).help("a subtree counts once for each of its calls"))
}

/// The recursion is bounded by the limit on nesting.
fn expanded_values(model: &Model, id: usize, sizes: &mut [Option<u64>]) -> u64 {
    if let Some(size) = sizes[id] {
        return size;
    }
    let tree = &model.trees[id];
    let mut size = tree.variables.len() as u64;
    for node in &tree.nodes {
        size += match node.kind {
            NodeKind::Call(callee) => expanded_values(model, callee, sizes),
            NodeKind::Declared(id) => (model.declarations[id].ports.len() - node.arguments.len()) as u64,
            _ => 0,
        };
        expressions(node, |expr| {
            if size <= EXPANDED_VALUES {
                expr.walk(&mut |_| size += 1);
            }
        });
    }
    *sizes[id].insert(size.min(EXPANDED_VALUES + 1))
}
