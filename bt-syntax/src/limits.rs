//! The sizes past which input is refused.

/// Levels of nesting around a node or an expression, with subtrees expanded; also of includes.
pub const NESTING: usize = 256;
/// Bytes in one file.
pub const FILE_BYTES: usize = 16 << 20;
/// Nodes in one tree after its subtrees are expanded, and written nodes in one program.
pub const EXPANDED_NODES: usize = 1_000_000;
/// Written nodes in one macro call, with its includes.
pub const MACRO_NODES: usize = 20_000;
/// Includes followed for one program. A file counts once for each namespace it is included in.
pub const INCLUDES: usize = 4096;
/// Diagnostics reported for one program.
pub const DIAGNOSTICS: usize = 500;
