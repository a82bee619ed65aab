//! The table behind the runtime's `Description`.

use crate::builtin::Builtin;
use crate::fingerprint::fingerprint;
use crate::hash::Hash;
use crate::model::{Model, Node, NodeKind, TreeId};
use bracetree_runtime::engine::Row;
use bracetree_syntax::source::{Position, Span};
use std::collections::HashMap;

/// The description of a tree, as `Description::from_outline` takes it.
#[derive(Clone, Debug)]
pub struct Outline {
    /// A row of little-endian `u32`s for each written node: the root's tree first, then each subtree once.
    pub rows: Vec<u8>,
    /// The texts that rows point to, each ended by a NUL. The first is empty, and the second is the tree's name.
    pub text: String,
    /// See [`fingerprint`].
    pub fingerprint: u64,
    /// A hash of the rows and the text.
    pub revision: u64,
}

#[derive(Default)]
struct Texts {
    all: String,
    starts: HashMap<String, u32>,
}

impl Texts {
    fn start(&mut self, text: &str) -> u32 {
        if let Some(&start) = self.starts.get(text) {
            return start;
        }
        let start = self.all.len() as u32;
        self.all.extend(
            text.chars().map(|c| if c == '\0' { char::REPLACEMENT_CHARACTER } else { c }).chain(['\0']),
        );
        self.starts.insert(text.to_owned(), start);
        start
    }
}

/// Describes a tree of a model that has no errors. `locate` gives the file name and position of a span.
pub fn outline(model: &Model, root: TreeId, mut locate: impl FnMut(Span) -> (String, Position)) -> Outline {
    let trees: Vec<_> = model.reached_from(root).into_iter().rev().collect();
    let (mut first_rows, mut row_count) = (vec![0; model.trees.len()], 0);
    for &tree in &trees {
        first_rows[tree] = row_count;
        row_count += model.trees[tree].nodes.len() as u32;
    }
    let (mut rows, mut texts) = (Vec::new(), Texts::default());
    texts.start("");
    texts.start(&model.trees[root].path);
    for id in trees {
        let tree = &model.trees[id];
        // Each node's parent's row, and its role there.
        let mut places = vec![(0, 0); tree.nodes.len()];
        for (index, node) in tree.nodes.iter().enumerate() {
            let mut roles = model.child_roles(tree, node).into_iter();
            for &child in &node.children {
                let role = roles.next().map_or(0, |role| texts.start(&role));
                places[child] = (first_rows[id] + index as u32, role);
            }
            let ((parent, role), (file, position)) = (places[index], locate(node.head));
            let row = Row {
                id: node.id,
                size: node.size,
                parent,
                kind: model.class_of(node),
                callee_row: if let NodeKind::Call(callee) = node.kind { first_rows[callee] } else { 0 },
                tree_rows: tree.nodes.len() as u32,
                title: texts.start(&model.title(tree, node)),
                bindings: texts.start(&model.bindings_text(tree, node).join(", ")),
                label: node.label.as_ref().map_or(0, |label| texts.start(label)),
                role,
                file: texts.start(&file),
                line: position.line,
                character: position.column,
            };
            rows.extend_from_slice(row.words().as_flattened());
        }
    }
    let revision = Hash::NEW.bytes(&rows).bytes(texts.all.as_bytes()).finish();
    Outline { rows, text: texts.all, fingerprint: fingerprint(model, root), revision }
}

impl Model {
    /// A node's class, as observers are told it.
    pub fn class_of(&self, node: &Node) -> bracetree_runtime::NodeKind {
        use bracetree_runtime::NodeKind as Class;
        match node.kind {
            NodeKind::Declared(id) if self.declarations[id].children.is_some() => Class::Control,
            NodeKind::Declared(_) | NodeKind::Do(_) | NodeKind::Error => Class::Leaf,
            NodeKind::If
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Builtin(Builtin::IfThenElse | Builtin::WhileDoElse) => Class::Branch,
            NodeKind::Builtin(builtin) => match builtin.info().children.max {
                Some(0) => Class::BuiltinLeaf,
                Some(1) => Class::Decorator,
                _ => Class::Composite,
            },
            NodeKind::While | NodeKind::For(..) => Class::Loop,
            NodeKind::Call(_) => Class::Subtree,
            NodeKind::Condition(_) | NodeKind::Let(..) => Class::Condition,
            NodeKind::Assign(..) | NodeKind::Update(_) => Class::Assignment,
        }
    }
}
