//! The node sets that a program composes: other macro calls, named by `use trait`.

use crate::pack::Packed;
use bracetree_syntax::ast::Path;
use bracetree_syntax::source::FileId;
use std::sync::Arc;

/// An index into [`Model::sets`](super::Model::sets).
pub type SetId = usize;

/// Another macro call, whose items are in the model beside the program's own.
///
/// Its trees are in a namespace of its name. Its other items have that prefix only if another set or the
/// program has one of the same name.
#[derive(Clone, Debug)]
pub struct NodeSet {
    /// The name of its trait, which no other set has.
    pub name: String,
    /// The path on the program's `use trait` line, unless it is only there through other sets.
    pub path: Option<Path>,
    /// The sets that it composes, directly or not.
    pub inherited: Vec<SetId>,
    /// Its macro call, and then its includes.
    pub files: Vec<FileId>,
    /// What it was read from, if that was not its source.
    pub packed: Option<Arc<Packed>>,
}

/// The set that a file belongs to.
pub fn set_of_file(sets: &[NodeSet], file: FileId) -> Option<SetId> {
    sets.iter().position(|set| set.files.contains(&file))
}

/// An item's name without the set's that may stand before it.
pub fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}
