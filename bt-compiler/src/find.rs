//! What the tools look up in a model.

use crate::builtin::Builtin;
use crate::model::{Model, Node, NodeKind, TreeId};
use bracetree_syntax::diagnostic::{listed_up_to, nearest};
use bracetree_syntax::source::Sources;

/// The most names that a message offers.
const MOST_CHOICES: usize = 20;

/// The tree of `--tree`; without that flag `main`, or else the only tree that no other calls.
pub fn choose_tree(model: &Model, name: Option<&str>) -> Result<TreeId, String> {
    if let Some(tree) = model.tree_named(name.unwrap_or("main")) {
        return Ok(tree);
    }
    let mut is_root = vec![true; model.trees.len()];
    for node in model.trees.iter().flat_map(|tree| &tree.nodes) {
        if let NodeKind::Call(callee) = node.kind {
            is_root[callee] = false;
        }
    }
    model.trees.iter().filter_map(|tree| tree.instance_of).for_each(|template| is_root[template] = false);
    let roots: Vec<_> = (0..is_root.len()).filter(|&tree| is_root[tree]).collect();
    let names =
        || model.trees.iter().filter(|tree| tree.instance_of.is_none()).map(|tree| tree.path.as_str());
    Err(match (name, &roots[..]) {
        (None, &[only]) => return Ok(only),
        (_, []) => "the file has no tree".to_owned(),
        (None, _) => format!(
            "no tree is named `main`; choose one with `--tree`: {}",
            listed_up_to(MOST_CHOICES, names())
        ),
        (Some(name), _) => unknown("tree", name, names()),
    })
}

/// Says that there is no `what` of that name, and offers the nearest name or else all of them.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    let advice = match nearest(name, known.clone()) {
        Some(near) => format!("; did you mean `{near}`?"),
        None if known.clone().next().is_none() => String::new(),
        None => format!("; choose from {}", listed_up_to(MOST_CHOICES, known)),
    };
    format!("there is no {what} named `{name}`{advice}")
}

/// For each tree, whether running `main` can reach it.
pub fn reached(model: &Model, main: TreeId) -> Vec<bool> {
    let (mut reached, mut pending) = (vec![false; model.trees.len()], vec![main]);
    while let Some(tree) = pending.pop() {
        if !std::mem::replace(&mut reached[tree], true) {
            let calls = model.trees[tree].nodes.iter().map(|node| &node.kind);
            pending.extend(
                calls.filter_map(|kind| if let NodeKind::Call(callee) = kind { Some(*callee) } else { None }),
            );
        }
    }
    reached
}

/// Whether a node is the Sequence that braces make around one child, which stands as well alone.
pub fn is_lone_block(node: &Node, sources: &Sources) -> bool {
    matches!(node.kind, NodeKind::Builtin(Builtin::Sequence))
        && node.children.len() == 1
        && sources.text(node.head) == "{"
}
