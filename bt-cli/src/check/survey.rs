//! Checking many files together.
//!
//! A file that another includes is checked as part of that one, which may declare its nodes and call its trees.

use super::record::Record;
use crate::failure::Failure;
use crate::input;
use bracetree_compiler::check::Purpose;
use bracetree_convert::load::{Loaded, Reader};
use bracetree_files::{expand_folders, files_under, is_rust, resolved};
use bracetree_syntax::files::{Disk, Files};
use bracetree_syntax::source::Source;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct Survey {
    pub reader: Reader,
    pub typed: bool,
    pub colour: bool,
}

/// What the check of one file and its includes found. The paths have their links resolved.
struct Findings {
    path: PathBuf,
    includes: HashSet<PathBuf>,
    records: Vec<Record>,
}

impl Survey {
    /// The diagnostics of the files and folders that the user named.
    pub fn check(&self, named: &[PathBuf]) -> Result<Vec<Record>, Failure> {
        let mut all = Vec::new();
        for path in expand_folders(named).map_err(Failure::Fault)? {
            all.push(match self.file(&path) {
                Err(Failure::Fault(message)) => {
                    let records = vec![Record::unreadable(&path, message)];
                    Findings { path: resolved(&path), includes: HashSet::new(), records }
                }
                other => other?,
            });
        }
        let trees: HashSet<_> = all.iter().map(|findings| findings.path.clone()).collect();
        for folder in named.iter().filter(|path| path.is_dir()) {
            let sources = files_under(folder, is_rust).map_err(Failure::Fault)?;
            all.extend(sources.iter().filter_map(|path| self.rust_includer(path, &trees)));
        }
        let includes: HashMap<_, _> =
            all.iter().map(|findings| (&findings.path, &findings.includes)).collect();
        // Of files that include each other, none is the top.
        let is_beneath =
            |file: &PathBuf, top: &PathBuf| includes.get(file).is_none_or(|own| !own.contains(top));
        let covered: HashSet<_> = (all.iter())
            .flat_map(|top| top.includes.iter().filter(|file| is_beneath(file, &top.path)))
            .collect();
        let tops = all.iter().filter(|findings| !covered.contains(&findings.path));
        Ok(tops.flat_map(|findings| findings.records.clone()).collect())
    }

    fn file(&self, path: &Path) -> Result<Findings, Failure> {
        let loaded = self.load(input::read(path)?, self.typed || is_rust(path))?;
        let records = loaded.diagnostics().map(|(sources, found)| Record::new(sources, found, self.colour));
        Ok(Findings { path: resolved(path), includes: loaded.includes(), records: records.collect() })
    }

    /// A folder stands for its `.btc` files, so its macro calls are checked only for what they say of `trees`.
    fn rust_includer(&self, path: &Path, trees: &HashSet<PathBuf>) -> Option<Findings> {
        let text = Disk.read(path).ok().filter(|text| text.contains("behavior_tree"))?;
        let loaded = self.load(Source::file(path, text), self.typed).ok()?;
        let mut records = Vec::new();
        for (sources, found) in loaded.diagnostics() {
            if sources[found.span.file].path().is_some_and(|file| trees.contains(&resolved(file))) {
                records.push(Record::new(sources, found, self.colour));
            } else if found.is_error() {
                // It would not be shown, and may hide one that would.
                return None;
            }
        }
        let includes = loaded.includes();
        (!includes.is_disjoint(trees)).then(|| Findings { path: resolved(path), includes, records })
    }

    fn load(&self, source: Source, typed: bool) -> Result<Loaded, Failure> {
        Ok(self.reader.load(source, if typed { Purpose::Macro } else { Purpose::Tool }, &mut Disk)?)
    }
}
