//! The nodes of the syntax trees, held apart from their items so that each can be let go once it is built.

use bracetree_syntax::ast::{File, ItemKind, Node, NodeKind, TreeDef};
use bracetree_syntax::source::Span;
use std::collections::HashMap;

/// By the place of each tree's name.
pub(super) struct Roots(HashMap<Span, Node>);

fn trees(files: &mut [File]) -> impl Iterator<Item = &mut TreeDef> {
    let items = files.iter_mut().flat_map(|file| &mut file.items);
    items.filter_map(|item| if let ItemKind::Tree(tree) = &mut item.kind { Some(tree) } else { None })
}

impl Roots {
    pub fn take(files: &mut [File]) -> Self {
        let take = |tree: &mut TreeDef| {
            let empty = Node { attributes: Default::default(), kind: NodeKind::Error, span: tree.root.span };
            (tree.name.span, std::mem::replace(&mut tree.root, empty))
        };
        Roots(trees(files).map(take).collect())
    }

    pub fn put_back(mut self, files: &mut [File]) {
        for tree in trees(files) {
            std::mem::swap(self.of_mut(tree), &mut tree.root);
        }
    }

    pub fn of(&self, tree: &TreeDef) -> &Node {
        &self.0[&tree.name.span]
    }

    pub fn of_mut(&mut self, tree: &TreeDef) -> &mut Node {
        self.0.get_mut(&tree.name.span).expect("every tree's root was taken")
    }
}
