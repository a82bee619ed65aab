//! Telling whether two paths name one file.

use crate::read::is_stdin;
use same_file::Handle;
use std::path::{Path, PathBuf};

/// An absolute path with the links resolved in as much of it as exists.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let existing = |start: &Path| {
        let (mut real, rest) = (start.canonicalize().ok()?, path.strip_prefix(start).ok()?);
        real.extend(rest);
        Some(real)
    };
    path.ancestors().find_map(existing).unwrap_or_else(|| path.clone())
}

/// Whether writing to `output` would change the file that `input` names, which for `-` is stdin's.
pub fn overwrites(output: &Path, input: &Path) -> bool {
    // Opening a pipe could block for ever.
    let regular = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if is_stdin(input) { Handle::stdin().ok() } else { regular(input) };
    input.is_some() && input == regular(output)
}
