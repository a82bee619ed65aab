//! The opened file on disk. The page holds the text being edited, so nothing here is unsaved.

use super::includes::Confined;
use super::line_endings::{with_endings_of, with_line_feeds};
use super::others::{Changed, Other};
use bracetree_compiler::check::{self, Checked, Input};
use bracetree_convert::load::{Error, Reader};
use bracetree_convert::{self as convert, Converted};
use bracetree_files::{Format, Noting, crate_dir, is_rust, is_stdin, overwrites, resolved, rewrite};
use bracetree_project::{Drafts, Programs};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::{Disk, Files};
use bracetree_syntax::source::Source;
use serde::Serialize;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The file that is edited, and the files that it depends on.
pub struct Workspace {
    /// The `.btc` file that is saved to.
    path: PathBuf,
    folder: PathBuf,
    /// The files of `--nodes`.
    nodes: Vec<PathBuf>,
    infer: bool,
    /// The name of the XML or JSON file that was opened, and its translation.
    translated: Option<(String, Converted)>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    reader: Reader,
    trusted: BTreeSet<PathBuf>,
    included: BTreeSet<PathBuf>,
    /// The revision that the page last wrote.
    saved: Option<String>,
}

/// A tree that was opened from XML or JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Imported {
    from: String,
    text: String,
    warnings: Vec<String>,
}

/// The file as it is now.
#[derive(Debug, Serialize)]
pub struct OnDisk {
    name: String,
    path: String,
    /// With `\n` for line endings. Missing if the file is, or cannot be read.
    text: Option<String>,
    /// Why the file or a file of `--nodes` cannot be read.
    fault: Option<String>,
    /// Differs for each content. Missing if the file is.
    revision: Option<String>,
    imported: Option<Imported>,
}

/// Why a file cannot be edited.
#[derive(Debug)]
pub enum OpenError {
    /// It cannot be read, or a file of `--nodes` cannot.
    Load(Error),
    /// It cannot be translated, or a file of `--nodes` cannot.
    Conversion(Box<Converted>),
}

pub enum SaveError {
    /// The file is not the revision that the page knows.
    Changed,
    Failed(String),
}

impl Workspace {
    /// XML and JSON are translated, and saved beside the original as `.btc`.
    pub fn open(path: &Path, nodes: Vec<PathBuf>, infer: bool) -> Result<Workspace, OpenError> {
        if is_stdin(path) || nodes.iter().any(|path| is_stdin(path)) {
            let cause = "the editor works on files, so it cannot read stdin";
            return Err(OpenError::Load(Error::Usage(cause.into())));
        }
        let cannot =
            |cause: &str| OpenError::Load(Error::Fault(format!("cannot edit `{}`: {cause}", path.display())));
        let source =
            Source::file(path, read(path).map_err(|error| cannot(&error.to_string()))?.unwrap_or_default());
        if is_rust(path) {
            return Err(cannot("move the tree to a .btc file, and `include` that in the macro"));
        }
        let folder =
            resolved(path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")));
        if !folder.is_dir() {
            return Err(cannot("its folder does not exist"));
        }
        let mut included = Noting::default();
        let reader = Reader::new(&nodes, infer, &mut included).map_err(OpenError::Load)?;
        if let Some(failed) = reader.conversions.iter().find(|converted| converted.text.is_none()) {
            return Err(OpenError::Conversion(Box::new(failed.clone())));
        }
        let format = Format::detect(&source);
        let foreign = format != Format::Btc;
        let saved = if foreign { path.with_extension("btc") } else { path.to_owned() };
        let inputs: Vec<_> = nodes.iter().chain(&included.0).map(PathBuf::as_path).chain([path]).collect();
        if let Some(input) = inputs.iter().find(|input| foreign && overwrites(&saved, input)) {
            return Err(cannot(&format!(
                "saving it as `{}` would overwrite `{}`",
                saved.display(),
                input.display()
            )));
        }
        let translated =
            (foreign && !source.text().trim().is_empty()).then(|| import(source, format, &reader));
        let workspace = Workspace {
            path: saved,
            translated: translated.transpose()?,
            state: Mutex::new(State { reader, ..State::default() }),
            folder,
            nodes,
            infer,
        };
        workspace.on_disk();
        Ok(workspace)
    }

    /// The translation of the file, if it is XML or JSON.
    pub fn conversion(&self) -> Option<&Converted> {
        self.translated.as_ref().map(|(_, converted)| converted)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells this file from another that a later `bt edit` serves on the same port.
    pub fn identity(&self) -> String {
        self.folder.join(file_name(&self.path)).display().to_string()
    }

    /// Reads the file and those of `--nodes` again.
    pub(crate) fn on_disk(&self) -> OnDisk {
        let mut state = self.state();
        let content = read(&self.path);
        let revision = revision(&self.path, &content);
        let mut fault =
            content.as_ref().err().map(|error| format!("cannot read `{}`: {error}", self.path.display()));
        let text = content.ok().flatten().map(|text| with_line_feeds(&text));
        let mut files = Noting::default();
        match Reader::new(&self.nodes, self.infer, &mut files) {
            Ok(reader) => state.reader = reader,
            Err(Error::Fault(cause) | Error::Usage(cause)) => fault = fault.or(Some(cause)),
        }
        let by_user = text.as_deref().filter(|_| revision != state.saved);
        self.check_with(by_user.unwrap_or_default(), &state.reader, &mut files);
        state.trusted.extend(files.0);
        OnDisk {
            name: file_name(&self.path),
            path: self.identity(),
            text,
            fault,
            revision,
            imported: self.translated.as_ref().map(|(from, converted)| Imported {
                from: from.clone(),
                text: with_line_feeds(converted.text.as_deref().unwrap_or_default()),
                warnings: messages(converted),
            }),
        }
    }

    /// Checks the page's text as if it were the file's, and `others` as if they were theirs.
    pub(crate) fn check(&self, text: &str, others: &Drafts) -> Checked {
        let State { reader, trusted, included, .. } = &mut *self.state();
        let mut files =
            Changed { files: Confined { folder: &self.folder, trusted, read: included }, texts: others };
        let changed = self.nodes.iter().any(|path| others.contains_key(&resolved(path))).then(|| {
            let mut disk = Changed { files: Disk, texts: others };
            let sources = self.nodes.iter().map(|path| Some(Source::file(path, disk.read(path).ok()?)));
            Reader::of(sources.collect::<Option<_>>()?, self.infer, &mut files).ok()
        });
        self.check_with(text, changed.flatten().as_ref().unwrap_or(reader), &mut files)
    }

    /// The programs around the file, as they would be with the page's texts.
    pub(crate) fn programs(&self, text: &str, others: &Drafts) -> Programs {
        let mut programs = Programs::default();
        programs.set_folders(vec![self.folder.clone()]);
        for path in self.nodes.iter().filter(|path| is_tree_text(path)) {
            Disk.read(path).iter().for_each(|text| programs.set_text(&resolved(path), text));
        }
        others.iter().for_each(|(path, text)| programs.set_text(path, text));
        programs.set_text(&self.real_path(), text);
        programs
    }

    pub(crate) fn real_path(&self) -> PathBuf {
        resolved(&self.path)
    }

    /// Whether a rename may reach a file: one of trees, in this one's crate or folder or else read for it.
    pub(crate) fn may_change(&self, path: &Path) -> bool {
        let is_read =
            self.state().trusted.contains(path) || self.nodes.iter().any(|node| resolved(node) == path);
        let is_near = path.starts_with(crate_dir(&self.folder).unwrap_or(&self.folder));
        is_tree_text(path) && path.canonicalize().is_ok_and(|real| real == path) && (is_near || is_read)
    }

    fn check_with(&self, text: &str, reader: &Reader, files: &mut dyn Files) -> Checked {
        let mut inputs = vec![Input::file(Source::file(&self.path, text))];
        inputs.extend(reader.inputs.iter().cloned());
        check::check(inputs, files, check::Options { infer: reader.infer, ..check::Options::default() })
    }

    /// Replaces the file and `others`, if none has changed since it was read, and gives the new revision.
    pub(crate) fn save(
        &self,
        text: &str,
        known: Option<&str>,
        others: &[Other],
    ) -> Result<Option<String>, SaveError> {
        if let Some(stale) = others.iter().find(|other| !other.is_current()) {
            let name = file_name(&stale.path);
            return Err(SaveError::Failed(format!(
                "`{name}` has changed on disk; undo the rename and make it again"
            )));
        }
        let mut state = self.state();
        let content = read(&self.path);
        if revision(&self.path, &content).as_deref() != known {
            return Err(SaveError::Changed);
        }
        let failed =
            |cause: String| SaveError::Failed(format!("cannot write `{}`: {cause}", self.path.display()));
        let text = with_endings_of(&content.ok().flatten().unwrap_or_default(), text);
        if text.len() > bracetree_syntax::limits::FILE_BYTES {
            return Err(failed("the text is larger than a file may be".into()));
        }
        others.iter().try_for_each(Other::write).map_err(SaveError::Failed)?;
        rewrite(&self.path, &text).map_err(|error| failed(error.to_string()))?;
        state.saved = revision(&self.path, &Ok(Some(text)));
        Ok(state.saved.clone())
    }

    /// Changes when the file, one that it includes or one of `--nodes` is written.
    pub(crate) fn stamp(&self) -> u64 {
        let state = self.state();
        let all = [&self.path].into_iter().chain(&self.nodes).chain(&state.included);
        hash(all.filter_map(|path| file_stamp(path)).collect::<Vec<_>>())
    }
}

fn import(source: Source, format: Format, reader: &Reader) -> Result<(String, Converted), OpenError> {
    let from = source.path().map(file_name).unwrap_or_default();
    let converted = convert::import(source, format, &reader.declarations(&mut Disk).model, &mut Disk);
    if converted.text.is_some() {
        Ok((from, converted))
    } else {
        Err(OpenError::Conversion(Box::new(converted)))
    }
}

/// A conversion's diagnostics, a line each, with their files and lines.
pub fn messages(converted: &Converted) -> Vec<String> {
    let message = |found: &Diagnostic| {
        let source = &converted.sources[found.span.file];
        let name = source.path().map_or_else(|| source.name().to_owned(), file_name);
        format!("`{name}`, line {}: {}", source.position(found.span.start).line, found.message)
    };
    converted.diagnostics.iter().map(message).collect()
}

fn is_tree_text(path: &Path) -> bool {
    is_rust(path) || Format::of_path(path) == Some(Format::Btc)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn read(path: &Path) -> io::Result<Option<String>> {
    match Disk.read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        content => content.map(Some),
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn file_stamp(path: &Path) -> Option<impl Hash + use<>> {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

fn revision(path: &Path, content: &io::Result<Option<String>>) -> Option<String> {
    let hash = match content {
        Ok(text) => hash(text.as_ref()?),
        Err(_) => hash(file_stamp(path)),
    };
    Some(format!("{hash:016x}"))
}
