//! The files besides the opened one that a rename has changed. The page holds them until it saves.

use bracetree_files::{resolved, rewrite};
use bracetree_project::Drafts;
use bracetree_syntax::files::{Disk, Files};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Other {
    /// With links resolved.
    pub path: PathBuf,
    /// The text that the change was made to.
    pub was: String,
    pub text: String,
}

impl Other {
    /// Whether writing it would lose nothing. It may be written already, by a save that failed later.
    pub fn is_current(&self) -> bool {
        Disk.read(&self.path).is_ok_and(|found| found == self.was || found == self.text)
    }

    pub fn write(&self) -> Result<(), String> {
        rewrite(&self.path, &self.text)
            .map_err(|error| format!("cannot write `{}`: {error}", self.path.display()))
    }
}

pub fn texts(others: &[Other]) -> Drafts {
    others.iter().map(|other| (other.path.clone(), other.text.clone())).collect()
}

/// Gives the changed text of a file that `files` can read.
pub struct Changed<'a, F> {
    pub files: F,
    pub texts: &'a Drafts,
}

impl<F: Files> Files for Changed<'_, F> {
    fn read(&mut self, path: &Path) -> io::Result<String> {
        self.files.read(path).map(|text| self.texts.get(&resolved(path)).cloned().unwrap_or(text))
    }
}
