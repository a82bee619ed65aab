//! Files that were left half written, and yet make a program. Loading one would lose all that its lost part held.

use crate::error::{Error, ErrorKind};
use crate::program::Program;
use bracetree_compiler::builtin::Class;
use bracetree_compiler::model::Node;
use std::path::Path;

/// Refuses a program if one of its changed files looks cut off. Each comes with its old text and its new one.
pub(crate) fn check<'a, V>(
    program: &Program<V>,
    changes: impl Iterator<Item = (&'a Path, &'a str, &'a str)>,
) -> Result<(), Error> {
    let (model, sources) = program.model();
    for (path, before, now) in changes {
        let cut_off = |how: &str| {
            Err(Error::new(ErrorKind::Unreadable, format!("`{}` looks cut off: {how}", path.display())))
        };
        let lacks_braces = |node: &&Node| {
            let source = &sources[node.span.file];
            node.builtin().is_some_and(|builtin| builtin.info().class == Class::Composite)
                && source.path() == Some(path)
                && !sources.text(node.span).ends_with('}')
                && source.text()[node.span.end as usize..].trim().is_empty()
        };
        if let Some(node) = model.trees.iter().filter_map(|tree| tree.nodes.last()).find(lacks_braces) {
            return cut_off(&format!(
                "it ends in `{}` with no children; if that is meant, add `{{}}`",
                sources.text(node.head)
            ));
        }
        let has_lost_its_end = before.strip_prefix(now).is_some_and(|rest| !rest.trim().is_empty());
        if has_lost_its_end && before.ends_with('\n') && !now.ends_with('\n') {
            return cut_off(
                "it stops in the middle of its old text; if that is meant, end it with a line break",
            );
        }
    }
    Ok(())
}
