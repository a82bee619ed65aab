//! The editor's buffers, and the checked programs that they are part of.

use super::analysis::Analysis;
use super::position::Lines;
use super::project::{Cursor, Program, Project, Unit};
use super::summary::{Summary, parts, summarise};
use super::uri;
use bracetree_compiler::check::{self, Input, Options, Purpose};
use bracetree_files::{crate_dir, is_rust};
use bracetree_syntax::files::{Disk, Files};
use bracetree_syntax::source::{Source, Span};
use lsp_types::{
    Location, TextDocumentContentChangeEvent, TextDocumentItem, TextDocumentPositionParams, Uri,
    VersionedTextDocumentIdentifier,
};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// An open document.
pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub source: Lines,
}

/// Texts that stand in for files during one check.
pub type Drafts = HashMap<PathBuf, String>;

/// Paths here are identities.
pub struct Workspace {
    pub buffers: BTreeMap<PathBuf, Buffer>,
    /// The editor's folders: each one's identity, and its path as the editor spells it.
    folders: Vec<(PathBuf, PathBuf)>,
    project: Project,
    disk_changed: bool,
    /// The buffers that have changed since the project last heard of them.
    edited: BTreeSet<PathBuf>,
    analyses: HashMap<Program, Rc<Analysis>>,
}

impl Workspace {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Workspace {
            buffers: BTreeMap::new(),
            folders: folders.into_iter().map(|folder| (uri::identity(&folder), folder)).collect(),
            project: Project::default(),
            disk_changed: true,
            edited: BTreeSet::new(),
            analyses: HashMap::new(),
        }
    }

    pub fn open(&mut self, document: TextDocumentItem) {
        let (path, source) = (self.path_of(&document.uri), Lines::new(Source::new("", document.text)));
        self.project.set_buffer(&path, summarise(&path, source.text()));
        self.buffers.insert(path, Buffer { uri: document.uri, version: document.version, source });
        self.reread_disk();
    }

    pub fn change(
        &mut self,
        id: &VersionedTextDocumentIdentifier,
        edits: Vec<TextDocumentContentChangeEvent>,
    ) {
        let path = self.path_of(&id.uri);
        let Some(Buffer { uri, mut source, .. }) = self.buffers.remove(&path) else { return };
        for edit in edits {
            let text = match edit.range {
                Some(range) => {
                    let start = source.offset(range.start);
                    let end = source.offset(range.end).max(start);
                    [&source.text()[..start], &edit.text, &source.text()[end..]].concat()
                }
                None => edit.text,
            };
            source = Lines::new(Source::new("", text));
        }
        self.analyses
            .retain(|_, analysis| analysis.file(&path).is_none() && analysis.checked.unread.is_empty());
        self.edited.insert(path.clone());
        self.buffers.insert(path, Buffer { uri, version: id.version, source });
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = self.path_of(uri);
        self.buffers.remove(&path);
        self.edited.remove(&path);
        self.project.release(&path);
        self.reread_disk();
    }

    pub fn reread_disk(&mut self) {
        self.disk_changed = true;
        self.analyses.clear();
    }

    pub fn project(&mut self) -> &Project {
        if std::mem::take(&mut self.disk_changed) {
            let roots = self.buffers.keys().filter_map(|path| self.search_root(path)).collect();
            self.project.scan(&roots);
        }
        for path in std::mem::take(&mut self.edited) {
            if let Some(parts) = self.summarise_edited(&path) {
                self.project.set_buffer(&path, parts);
            }
        }
        &self.project
    }

    /// An edit seldom moves a file to another program, so the old program's check also serves as the parse.
    fn summarise_edited(&mut self, path: &Path) -> Option<Vec<Summary>> {
        if !is_rust(path) {
            let analysis = self.analysis(&self.project.program_of(&Unit { path: path.to_owned(), part: 0 }));
            if let Some(file) = analysis.file(path) {
                return Some(vec![Summary::of(path, analysis.syntax(file))]);
            }
        }
        Some(summarise(path, self.buffers.get(path)?.source.text()))
    }

    /// Where the files that include this one may be, and how many levels down.
    fn search_root(&self, path: &Path) -> Option<(PathBuf, usize)> {
        let folders = self.folders.iter().map(|(folder, _)| folder.as_path());
        let around = folders.filter(|folder| path.starts_with(folder)).chain(crate_dir(path));
        match around.min_by_key(|folder| folder.as_os_str().len()) {
            Some(outermost) => Some((outermost.to_owned(), usize::MAX)),
            None => Some((path.parent().filter(|_| path.is_absolute())?.to_owned(), 0)),
        }
    }

    /// An open file keeps the identity that it was opened with, even if it is moved or deleted.
    pub fn path_of(&self, uri: &Uri) -> PathBuf {
        match self.buffers.iter().find(|(_, buffer)| buffer.uri == *uri) {
            Some((path, _)) => path.clone(),
            None => uri::identity(&uri::to_path(uri.as_str())),
        }
    }

    /// Spelled the editor's way, lest it open one file twice through a symbolic link.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        if let Some(buffer) = self.buffers.get(path) {
            return Some(buffer.uri.clone());
        }
        let respelled =
            self.folders.iter().find_map(|(real, spelled)| Some(spelled.join(path.strip_prefix(real).ok()?)));
        uri::from_path(respelled.as_deref().unwrap_or(path))
    }

    pub fn location(&self, analysis: &Analysis, span: Span) -> Option<Location> {
        Some(Location::new(self.uri_of(analysis.path(span.file))?, analysis.range(span)))
    }

    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<Cursor> {
        let path = self.path_of(&at.text_document.uri);
        let source = &self.buffers.get(&path)?.source;
        let offset = source.offset(at.position);
        let mut parts = parts(&path, source.text()).into_iter().enumerate();
        let (part, bounds) = parts.find(|(_, bounds)| (bounds.start..=bounds.end).contains(&offset))?;
        Some(Cursor { unit: Unit { path, part }, bounds, offset })
    }

    /// The checked program of a unit.
    pub fn analysis_of(&mut self, unit: &Unit) -> Rc<Analysis> {
        let program = self.project().program_of(unit);
        let analysis = self.analysis(&program);
        if analysis.file(&unit.path).is_some() {
            return analysis;
        }
        // The program was refused before this file was reached, or has changed on disk.
        self.analysis(&Program { root: unit.clone(), lender: None })
    }

    /// The checked program of each part of an open file.
    pub fn analyses_of(&mut self, path: &Path) -> Vec<Rc<Analysis>> {
        let count = self.buffers.get(path).map_or(0, |buffer| parts(path, buffer.source.text()).len());
        (0..count).map(|part| self.analysis_of(&Unit { path: path.to_owned(), part })).collect()
    }

    pub fn analysis(&mut self, program: &Program) -> Rc<Analysis> {
        if let Some(known) = self.analyses.get(program) {
            return Rc::clone(known);
        }
        let analysis = Rc::new(self.check(program, &Drafts::new()));
        self.analyses.insert(program.clone(), Rc::clone(&analysis));
        analysis
    }

    pub fn check(&self, program: &Program, drafts: &Drafts) -> Analysis {
        let mut files = Overlay { buffers: &self.buffers, drafts };
        let lender = program.lender.as_ref().and_then(|unit| files.input(unit)).map(Input::declarations_only);
        let inputs = lender.into_iter().chain(files.input(&program.root)).collect();
        let mut options = Options::default();
        if is_rust(&program.root.path) {
            options.purpose = Purpose::Macro;
        }
        Analysis::new(program.clone(), check::check(inputs, &mut files, options))
    }
}

/// Drafts over buffers over the disk.
struct Overlay<'a> {
    buffers: &'a BTreeMap<PathBuf, Buffer>,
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
        Some(Input::macro_call(source, bounds, crate_dir(path).or(path.parent())?.to_owned()))
    }
}

impl Files for Overlay<'_> {
    fn read(&mut self, path: &Path) -> std::io::Result<String> {
        let path = uri::identity(path);
        let buffered = || self.buffers.get(&path).map(|buffer| buffer.source.text().to_owned());
        self.drafts.get(&path).cloned().or_else(buffered).map_or_else(|| Disk.read(&path), Ok)
    }

    fn identity(&mut self, path: &Path) -> PathBuf {
        uri::identity(path)
    }
}
