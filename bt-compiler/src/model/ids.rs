//! Indices, and what a name stands for.

use crate::builtin::Builtin;
use bracetree_syntax::source::FileId;

/// An index into `Model::trees`.
pub type TreeId = usize;
/// An index into `Model::declarations`.
pub type DeclarationId = usize;
/// An index into `Tree::variables`.
pub type VariableId = usize;
/// An index into `Tree::nodes`.
pub type NodeIndex = usize;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// A user's node.
    Declaration(DeclarationId),
    /// A port of a user's node.
    Port(DeclarationId, usize),
    /// A built-in node.
    Builtin(Builtin),
    /// A port of a built-in node.
    BuiltinPort(Builtin, usize),
    /// A tree.
    Tree(TreeId),
    /// A variable or a parameter.
    Variable(TreeId, VariableId),
    /// An index into `Model::enums`.
    Enum(usize),
    /// An enum and one of its variants.
    Variant(usize, usize),
    /// An index into `Model::constants`.
    Constant(usize),
    /// An index into `Model::operations`.
    Operation(usize),
    /// An included file.
    File(FileId),
}
