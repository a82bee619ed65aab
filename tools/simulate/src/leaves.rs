//! Choosing the leaves that a script is for.

use bracetree_compiler::find;
use bracetree_runtime::{Description, Node, NodeKind};
use std::collections::BTreeSet;

/// Some of a tree's leaves. A text converts to [`Leaves::Named`].
#[derive(Clone, Copy, Debug)]
pub enum Leaves<'a> {
    /// Those that have this name or label.
    Named(&'a str),
    /// Those of this name that have this label, or that have none.
    Exactly(&'a str, Option<&'a str>),
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Leaves<'a> {
    fn from(name: &'a T) -> Self {
        Leaves::Named(name.as_ref())
    }
}

/// How a script chose a leaf. The more exact choice wins.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum ChosenBy {
    Name,
    Label,
}

impl<'a> Leaves<'a> {
    pub(crate) fn name(self) -> &'a str {
        let (Leaves::Named(name) | Leaves::Exactly(name, _)) = self;
        name
    }

    pub(crate) fn among(self, tree: Description<'_>) -> Result<Vec<(Node<'_>, ChosenBy)>, String> {
        let found = named(tree, self.name())?;
        let Leaves::Exactly(name, label) = self else { return Ok(found) };
        let exact = found.into_iter().filter(|(leaf, _)| leaf.title() == name && leaf.label() == label);
        Ok(exact.map(|(leaf, _)| (leaf, ChosenBy::Label)).collect())
    }
}

/// The leaves that have this name or label.
fn named<'a>(tree: Description<'a>, name: &str) -> Result<Vec<(Node<'a>, ChosenBy)>, String> {
    let leaves = || tree.nodes().filter(|node| node.kind() == NodeKind::Leaf);
    let chosen = |node: Node| match node.label() {
        Some(label) if label == name && node.title() != name => Some(ChosenBy::Label),
        _ => (node.title() == name).then_some(ChosenBy::Name),
    };
    let found: Vec<_> = leaves().filter_map(|leaf| Some((leaf, chosen(leaf)?))).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    if tree.nodes().any(|node| chosen(node).is_some()) {
        return Err(format!("`{name}` is not one of your leaves, and only those take a script"));
    }
    let known: BTreeSet<_> =
        leaves().flat_map(|leaf| leaf.label().into_iter().chain([leaf.title()])).collect();
    Err(find::unknown("leaf", name, known.iter().copied()))
}
