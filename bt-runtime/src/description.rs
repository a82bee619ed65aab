//! The static description of a tree, read from the table that the compiler writes.
//!
//! The table has each subtree once however often it is called, so finding a node descends through calls.

#[cfg(feature = "alloc")]
pub(crate) mod kept;
mod row;

use crate::table::word;
use core::fmt;
use row::{COLUMNS, Column};

pub use row::{NodeKind, Row};

/// Names a node: its place in preorder, with each subtree beneath the node that calls it.
///
/// Both engines give a node the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    /// The root's id.
    pub const ROOT: NodeId = NodeId(0);

    /// The id with this number.
    #[inline]
    #[must_use]
    pub const fn new(number: u32) -> Self {
        NodeId(number)
    }

    /// Its number.
    #[inline]
    #[must_use]
    pub const fn get(self) -> u32 {
        self.0
    }

    /// Its number, for indexing a table of [`Description::node_count`] entries.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where a node is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The file.
    pub file: &'a str,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// The nodes of a tree.
#[derive(Clone, Copy)]
pub struct Description<'a> {
    rows: &'a [u8],
    text: &'a str,
    fingerprint: u64,
    revision: u64,
}

impl<'a> Description<'a> {
    #[doc(hidden)]
    #[must_use]
    pub const fn from_outline(rows: &'a [u8], text: &'a str, fingerprint: u64, revision: u64) -> Self {
        Description { rows, text, fingerprint, revision }
    }

    /// The tree's name.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.text_at(1)
    }

    /// A hash of what the tree does. Comments, labels and formatting do not change it, nor does the engine.
    #[inline]
    #[must_use]
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// A hash of the whole description, labels and positions included, for noticing that a copy is out of date.
    #[inline]
    #[must_use]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many nodes there are. Their ids count up from 0.
    #[must_use]
    pub fn node_count(&self) -> usize {
        self.cell(0, Column::Size) as usize
    }

    /// The root.
    #[must_use]
    pub fn root(&self) -> Node<'a> {
        Node { tree: *self, row: 0, base: 0 }
    }

    /// The node with this id.
    #[must_use]
    pub fn node(&self, id: NodeId) -> Option<Node<'a>> {
        if id.index() >= self.node_count() {
            return None;
        }
        let mut node = self.root();
        loop {
            let (mut low, mut high) = (node.row, node.row + node.cell(Column::TreeRows));
            while high - low > 1 {
                let middle = low + (high - low) / 2;
                *(if node.base + self.cell(middle, Column::Id) <= id.0 { &mut low } else { &mut high }) =
                    middle;
            }
            node.row = low;
            if node.id() == id {
                return Some(node);
            }
            (node.row, node.base) = (node.cell(Column::CalleeRow), node.id().0 + 1);
        }
    }

    /// Every node, in order of id.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let tree = *self;
        (0..).map_while(move |id| tree.node(NodeId(id)))
    }

    fn cell(&self, row: u32, column: Column) -> u32 {
        word(self.rows, row as usize * COLUMNS + column as usize)
    }

    fn text_at(&self, start: u32) -> &'a str {
        self.text.get(start as usize..).and_then(|rest| rest.split('\0').next()).unwrap_or_default()
    }
}

impl fmt::Debug for Description<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.nodes()).finish()
    }
}

/// One node of a [`Description`]. It displays as its label, or else its title.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: Description<'a>,
    row: u32,
    /// The id of the root of the subtree that it is written in.
    base: u32,
}

impl<'a> Node<'a> {
    /// Its id.
    #[must_use]
    pub fn id(&self) -> NodeId {
        NodeId(self.base + self.cell(Column::Id))
    }

    /// Its class.
    #[must_use]
    pub fn kind(&self) -> NodeKind {
        row::kind(self.cell(Column::Kind))
    }

    /// Its name, or for sugar its text up to its children: `Walk`, `hp < 20`, `for x in list`.
    #[must_use]
    pub fn title(&self) -> &'a str {
        self.text(Column::Title)
    }

    /// Its ports as they are bound, such as `to <- enemy, speed <- 2`. Empty if it binds none.
    #[must_use]
    pub fn bindings(&self) -> &'a str {
        self.text(Column::Bindings)
    }

    /// Its `#[name = "..."]`.
    #[must_use]
    pub fn label(&self) -> Option<&'a str> {
        Some(self.text(Column::Label)).filter(|label| !label.is_empty())
    }

    /// What it is to its parent, where order alone does not say: `then`, `else`, a `match` arm's pattern.
    #[must_use]
    pub fn role(&self) -> Option<&'a str> {
        Some(self.text(Column::Role)).filter(|role| !role.is_empty())
    }

    /// Where it is written.
    #[must_use]
    pub fn position(&self) -> Position<'a> {
        Position {
            file: self.text(Column::File),
            line: self.cell(Column::Line),
            column: self.cell(Column::Character),
        }
    }

    /// Its parent, unless it is the root.
    #[must_use]
    pub fn parent(&self) -> Option<Node<'a>> {
        if self.cell(Column::Id) == 0 {
            return self.tree.node(NodeId(self.base.checked_sub(1)?));
        }
        Some(Node { row: self.cell(Column::Parent), ..*self })
    }

    /// Its children, in order.
    pub fn children(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let parent = *self;
        let child = move |id| parent.tree.node(NodeId(id)).filter(|child| parent.contains(child.id()));
        core::iter::successors(child(self.id().0 + 1), move |last| {
            child(last.id().0 + last.cell(Column::Size))
        })
    }

    /// Whether `id` is this node's or that of a node beneath it.
    #[must_use]
    pub fn contains(&self, id: NodeId) -> bool {
        id.0.wrapping_sub(self.id().0) < self.cell(Column::Size)
    }

    /// The nodes from the root down to this one.
    pub fn path(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let last = *self;
        core::iter::successors(Some(self.tree.root()), move |above| {
            core::iter::successors(Some(last), Node::parent).take_while(|node| node.id() != above.id()).last()
        })
    }

    fn cell(&self, column: Column) -> u32 {
        self.tree.cell(self.row, column)
    }

    fn text(&self, column: Column) -> &'a str {
        self.tree.text_at(self.cell(column))
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label().unwrap_or(self.title()))
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.id(), self.title())
    }
}
