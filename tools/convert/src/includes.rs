//! Which files are a program's own, and not those of `--nodes`.

use bracetree_compiler::model::{Model, Symbol};
use bracetree_syntax::source::FileId;
use std::collections::HashSet;

/// The first file, and all that it includes.
pub fn own_files(model: &Model) -> HashSet<FileId> {
    let includes: Vec<_> = (model.references.iter())
        .filter_map(
            |(span, symbol)| {
                if let Symbol::File(included) = symbol { Some((span.file, *included)) } else { None }
            },
        )
        .collect();
    let (mut own, mut pending) = (HashSet::new(), vec![FileId(0)]);
    while let Some(file) = pending.pop() {
        if own.insert(file) {
            pending.extend(includes.iter().filter(|(from, _)| *from == file).map(|(_, included)| *included));
        }
    }
    own
}
