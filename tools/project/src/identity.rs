//! One name for each file.

use std::path::{Path, PathBuf};

/// A path that is equal for all the ways to name one file, even one that has not been saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}
