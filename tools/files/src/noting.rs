//! Keeping track of the files that a program includes.

use crate::identity::resolved;
use bracetree_syntax::files::{Disk, Files};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

/// Reads any file from the disk, and notes which, with links resolved.
#[derive(Debug, Default)]
pub struct Noting(pub BTreeSet<PathBuf>);

impl Files for Noting {
    fn read(&mut self, path: &Path) -> io::Result<String> {
        self.0.insert(resolved(path));
        Disk.read(path)
    }
}
