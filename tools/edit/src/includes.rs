//! Which files the page's text may include.
//!
//! The text comes over HTTP, and diagnostics quote what it includes. So it reaches only the `.btc` files in
//! the opened file's folder, and whatever the file included when the user, not the page, last wrote it.

use bracetree_files::{Format, resolved};
use bracetree_syntax::files::{Disk, Files};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

/// Reads only the files that the page may include, and notes which.
pub struct Confined<'a> {
    /// With links resolved.
    pub folder: &'a Path,
    pub trusted: &'a BTreeSet<PathBuf>,
    pub read: &'a mut BTreeSet<PathBuf>,
}

impl Files for Confined<'_> {
    fn read(&mut self, path: &Path) -> io::Result<String> {
        let path = resolved(path);
        let climbs = path.components().any(|part| part == std::path::Component::ParentDir);
        let is_near = path.starts_with(self.folder) && !climbs && Format::of_path(&path) == Some(Format::Btc);
        if !is_near && !self.trusted.contains(&path) {
            let cause = "a new include must be a .btc file in this file's folder; \
                to include another, save and start `bt edit` again";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        let text = Disk.read(&path);
        self.read.insert(path);
        text
    }
}
