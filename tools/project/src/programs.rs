//! The open texts, and the checked programs that they are part of.

use super::analysis::Analysis;
use super::identity::identity;
use super::index::{Cursor, Index, Program, Unit};
use super::summary::{Summary, parts, summarise};
use bracetree_compiler::check::{self, Input, Options, Purpose};
use bracetree_files::{crate_dir, is_rust};
use bracetree_syntax::files::{Disk, Files};
use bracetree_syntax::source::Source;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Texts that stand in for files during one check.
pub type Drafts = HashMap<PathBuf, String>;

/// Checks programs, and keeps each result until one of its files changes. Paths here are identities.
#[derive(Default)]
pub struct Programs {
    /// The texts that stand in for their files.
    open: BTreeMap<PathBuf, String>,
    folders: Vec<PathBuf>,
    index: Index,
    disk_changed: bool,
    /// The texts that have changed since the index last heard of them.
    edited: BTreeSet<PathBuf>,
    analyses: HashMap<Program, Rc<Analysis>>,
}

impl Programs {
    /// Names the folders in which to look for an open file's programs, besides its crate.
    pub fn set_folders(&mut self, folders: Vec<PathBuf>) {
        self.folders = folders;
        self.reread_disk();
    }

    /// Gives a file a text, which stands in for the disk's until it is closed.
    pub fn set_text(&mut self, path: &Path, text: &str) {
        match self.open.insert(path.to_owned(), text.to_owned()) {
            Some(old) if old == text => {}
            Some(_) => {
                self.analyses.retain(|_, analysis| {
                    analysis.file(path).is_none() && analysis.checked.unread.is_empty()
                });
                self.edited.insert(path.to_owned());
            }
            None => {
                self.index.set_buffer(path, summarise(path, text));
                self.reread_disk();
            }
        }
    }

    /// Goes back to the disk's text of a file.
    pub fn close(&mut self, path: &Path) {
        self.open.remove(path);
        self.edited.remove(path);
        self.index.release(path);
        self.reread_disk();
    }

    /// Forgets what was read from the disk.
    pub fn reread_disk(&mut self) {
        self.disk_changed = true;
        self.analyses.clear();
    }

    pub(crate) fn index(&mut self) -> &Index {
        if std::mem::take(&mut self.disk_changed) {
            let roots = self.open.keys().filter_map(|path| self.search_root(path)).collect();
            self.index.scan(&roots);
        }
        for path in std::mem::take(&mut self.edited) {
            if let Some(parts) = self.summarise_edited(&path) {
                self.index.set_buffer(&path, parts);
            }
        }
        &self.index
    }

    /// An edit seldom moves a file to another program, so the old program's check also serves as the parse.
    fn summarise_edited(&mut self, path: &Path) -> Option<Vec<Summary>> {
        if !is_rust(path) {
            let analysis = self.analysis(&self.index.program_of(&Unit { path: path.to_owned(), part: 0 }));
            if let Some(file) = analysis.file(path) {
                return Some(vec![Summary::of(path, analysis.syntax(file))]);
            }
        }
        Some(summarise(path, self.open.get(path)?))
    }

    /// Where the files that include this one may be, and how many levels down.
    fn search_root(&self, path: &Path) -> Option<(PathBuf, usize)> {
        let folders = self.folders.iter().map(PathBuf::as_path);
        let around = folders.filter(|folder| path.starts_with(folder)).chain(crate_dir(path));
        match around.min_by_key(|folder| folder.as_os_str().len()) {
            Some(outermost) => Some((outermost.to_owned(), usize::MAX)),
            None => Some((path.parent().filter(|_| path.is_absolute())?.to_owned(), 0)),
        }
    }

    /// A place in an open file, unless it is in Rust.
    pub fn cursor(&self, path: PathBuf, offset: usize) -> Option<Cursor> {
        let mut parts = parts(&path, self.open.get(&path)?).into_iter().enumerate();
        let (part, bounds) = parts.find(|(_, bounds)| (bounds.start..=bounds.end).contains(&offset))?;
        Some(Cursor { unit: Unit { path, part }, bounds, offset })
    }

    /// The checked program of a unit.
    pub fn analysis_of(&mut self, unit: &Unit) -> Rc<Analysis> {
        let program = self.index().program_of(unit);
        let analysis = self.analysis(&program);
        if analysis.file(&unit.path).is_some() {
            return analysis;
        }
        // The program was refused before this file was reached, or has changed on disk.
        self.analysis(&Program { root: unit.clone(), lender: None })
    }

    /// The checked program of each part of an open file.
    pub fn analyses_of(&mut self, path: &Path) -> Vec<Rc<Analysis>> {
        let count = self.open.get(path).map_or(0, |text| parts(path, text).len());
        (0..count).map(|part| self.analysis_of(&Unit { path: path.to_owned(), part })).collect()
    }

    pub(crate) fn analysis(&mut self, program: &Program) -> Rc<Analysis> {
        if let Some(known) = self.analyses.get(program) {
            return Rc::clone(known);
        }
        let analysis = Rc::new(self.check(program, &Drafts::new()));
        self.analyses.insert(program.clone(), Rc::clone(&analysis));
        analysis
    }

    /// Checks a program as it would be with other texts.
    pub fn check(&self, program: &Program, drafts: &Drafts) -> Analysis {
        let mut files = Overlay { open: &self.open, drafts };
        let lender = program.lender.as_ref().and_then(|unit| files.input(unit)).map(Input::declarations_only);
        let inputs = lender.into_iter().chain(files.input(&program.root)).collect();
        let mut options = Options::default();
        if is_rust(&program.root.path) {
            options.purpose = Purpose::Macro;
        }
        Analysis::new(program.clone(), check::check(inputs, &mut files, options))
    }
}

/// Drafts over open texts over the disk.
struct Overlay<'a> {
    open: &'a BTreeMap<PathBuf, String>,
    drafts: &'a Drafts,
}

impl Overlay<'_> {
    fn input(&mut self, Unit { path, part }: &Unit) -> Option<Input> {
        let text = self.read(path).ok()?;
        let bounds = parts(path, &text).into_iter().nth(*part)?;
        let source = Source::new(path.file_name()?.to_string_lossy(), text).at(path);
        if !is_rust(path) {
            return Some(Input::file(source));
        }
        Some(bracetree_files::macro_call(&source, bounds))
    }
}

impl Files for Overlay<'_> {
    fn read(&mut self, path: &Path) -> std::io::Result<String> {
        let path = identity(path);
        let buffered = || self.open.get(&path).cloned();
        self.drafts.get(&path).cloned().or_else(buffered).map_or_else(|| Disk.read(&path), Ok)
    }

    fn identity(&mut self, path: &Path) -> PathBuf {
        identity(path)
    }
}
