//! The sizes past which input is refused.

/// Levels of nesting around a node or an expression, with subtrees expanded; also of includes.
pub const NESTING: usize = 256;
/// Bytes in one file.
pub const FILE_BYTES: usize = 16 << 20;
/// Nodes in one tree after its subtrees are expanded, and written nodes in one program.
pub const EXPANDED_NODES: usize = 1_000_000;
/// Written nodes in one macro call, with its includes.
pub const MACRO_NODES: usize = 20_000;
/// Values in one program: the operands of expressions, bindings and attributes.
pub const VALUES: usize = 2_000_000;
/// Definitions in one program: items, ports, parameters and variants.
pub const DEFINITIONS: usize = 250_000;
/// Ports of one node, parameters of one tree, or bindings of one use.
pub const PORTS: usize = 1024;
/// Bytes in one name, path or type.
pub const NAME_BYTES: usize = 4096;
/// Includes followed for one program. Those of a file count once for each namespace it is included in.
pub const INCLUDES: usize = 10_000;
/// Diagnostics reported for one program.
pub const DIAGNOSTICS: usize = 500;

/// How much has been read, which bounds the time and memory that checking takes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    /// Nodes of trees.
    pub nodes: usize,
    /// Operands, bindings and attributes.
    pub values: usize,
    /// Items, ports and variants.
    pub definitions: usize,
}

impl Size {
    /// Counts another part of the program in.
    pub fn add(&mut self, other: Size) {
        self.nodes += other.nodes;
        self.values += other.values;
        self.definitions += other.definitions;
    }

    /// Whether typing this much takes too long to come before a refusal.
    pub fn is_large(self) -> bool {
        self.nodes + self.values > 200_000
    }

    /// The message for the first limit that is passed.
    pub fn excess(self) -> Option<&'static str> {
        if self.nodes > EXPANDED_NODES {
            Some("there are more nodes than the limit of 1,000,000")
        } else if self.values > VALUES {
            Some("there are more values than the limit of 2,000,000")
        } else if self.definitions > DEFINITIONS {
            Some("there are more items, ports and variants than the limit of 250,000")
        } else {
            None
        }
    }
}
