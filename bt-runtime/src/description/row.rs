//! One written node in the table of a description.

/// The broad class of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// A user's leaf, declared or written with `do`.
    Leaf,
    /// A user's node with children.
    Control,
    /// A built-in node with a list of children, such as `Sequence` or `Parallel`.
    Composite,
    /// A built-in node with one child, such as `Timeout`.
    Decorator,
    /// A built-in leaf, such as `Wait`.
    BuiltinLeaf,
    /// `if`, `match`, `IfThenElse` or `WhileDoElse`.
    Branch,
    /// `while` or `for`.
    Loop,
    /// A call of a subtree, whose root is its only child.
    Subtree,
    /// An expression as a condition.
    Condition,
    /// An assignment.
    Assignment,
}

/// The class that a row's word stands for.
pub(super) fn kind(word: u32) -> NodeKind {
    use NodeKind::*;
    [Control, Composite, Decorator, BuiltinLeaf, Branch, Loop, Subtree, Condition, Assignment]
        .into_iter()
        .find(|&kind| kind as u32 == word)
        .unwrap_or(Leaf)
}

/// What a description says of one written node. A text is the number of its first byte, and ends at a NUL.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Its id when its own tree is the root.
    pub id: u32,
    /// How many ids it covers.
    pub size: u32,
    /// Its parent's row.
    pub parent: u32,
    /// Its class.
    pub kind: NodeKind,
    /// The first row of the subtree that it calls.
    pub callee_row: u32,
    /// How many rows its own tree has.
    pub tree_rows: u32,
    /// The text of its title.
    pub title: u32,
    /// The text of its bindings.
    pub bindings: u32,
    /// The text of its label.
    pub label: u32,
    /// The text of its role.
    pub role: u32,
    /// The text of its file's name.
    pub file: u32,
    /// Its line.
    pub line: u32,
    /// Its column, in characters.
    pub character: u32,
}

impl Row {
    /// Its little-endian words, as the table has them.
    #[inline]
    #[must_use]
    pub fn words(self) -> [[u8; 4]; COLUMNS] {
        let Row {
            id,
            size,
            parent,
            kind,
            callee_row,
            tree_rows,
            title,
            bindings,
            label,
            role,
            file,
            line,
            character,
        } = self;
        [
            id,
            size,
            parent,
            kind as u32,
            callee_row,
            tree_rows,
            title,
            bindings,
            label,
            role,
            file,
            line,
            character,
        ]
        .map(u32::to_le_bytes)
    }
}

/// The words of a [`Row`].
#[derive(Clone, Copy)]
pub(super) enum Column {
    Id,
    Size,
    Parent,
    Kind,
    CalleeRow,
    TreeRows,
    Title,
    Bindings,
    Label,
    Role,
    File,
    Line,
    Character,
}

pub(super) const COLUMNS: usize = Column::Character as usize + 1;
