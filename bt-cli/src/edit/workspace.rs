//! The opened file on disk. The page holds the text being edited, so nothing here is unsaved.

use super::document::with_line_feeds;
use super::includes::{Confined, Trusting, resolved};
use crate::convert::{self, Format};
use crate::input::{self, Reader};
use crate::{Failure, output};
use bracetree_compiler::check::{self, Checked, Input};
use bracetree_syntax::files::{Disk, Files};
use bracetree_syntax::source::Source;
use serde::Serialize;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Workspace {
    /// The `.btc` file that is saved to.
    path: PathBuf,
    folder: PathBuf,
    options: input::Options,
    imported: Option<Imported>,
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

pub enum SaveError {
    /// The file is not the revision that the page knows.
    Changed,
    Failed(String),
}

impl Workspace {
    /// XML and JSON are translated, and saved beside the original as `.btc`.
    pub fn open(path: &Path, options: input::Options) -> Result<Workspace, Failure> {
        if input::is_stdin(path) || options.nodes.iter().any(|path| input::is_stdin(path)) {
            return Err(Failure::Usage("the editor works on files, so it cannot read stdin".into()));
        }
        let cannot = |cause: &str| Failure::Fault(format!("cannot edit `{}`: {cause}", path.display()));
        let source =
            Source::file(path, read(path).map_err(|error| cannot(&error.to_string()))?.unwrap_or_default());
        if input::is_rust(&source) {
            return Err(cannot("move the tree to a .btc file, and `include` that in the macro"));
        }
        let folder =
            resolved(path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")));
        if !folder.is_dir() {
            return Err(cannot("its folder does not exist"));
        }
        let reader = options.reader(&mut Disk)?;
        if let Some(failed) = reader.conversions.iter().find(|converted| converted.text.is_none()) {
            output::message(&failed.render(true));
            return Err(Failure::Reported);
        }
        let format = Format::detect(&source);
        let foreign = format != Format::Btc;
        let imported = (foreign && !source.text().trim().is_empty()).then(|| import(source, format, &reader));
        let workspace = Workspace {
            path: if foreign { path.with_extension("btc") } else { path.to_owned() },
            imported: imported.transpose()?,
            state: Mutex::new(State { reader, ..State::default() }),
            folder,
            options,
        };
        workspace.on_disk();
        Ok(workspace)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells this file from another that a later `bt edit` serves on the same port.
    pub fn identity(&self) -> String {
        self.folder.join(file_name(&self.path)).display().to_string()
    }

    /// Reads the file and those of `--nodes` again.
    pub fn on_disk(&self) -> OnDisk {
        let mut state = self.state();
        let content = read(&self.path);
        let revision = revision(&self.path, &content);
        let mut fault =
            content.as_ref().err().map(|error| format!("cannot read `{}`: {error}", self.path.display()));
        let text = content.ok().flatten().map(|text| with_line_feeds(&text));
        let mut files = Trusting::default();
        match self.options.reader(&mut files) {
            Ok(reader) => state.reader = reader,
            Err(Failure::Fault(cause) | Failure::Usage(cause)) => fault = fault.or(Some(cause)),
            Err(_) => {}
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
            imported: self.imported.clone(),
        }
    }

    /// Checks the page's text as if it were the file's.
    pub fn check(&self, text: &str) -> Checked {
        let State { reader, trusted, included, .. } = &mut *self.state();
        self.check_with(text, reader, &mut Confined { folder: &self.folder, trusted, read: included })
    }

    fn check_with(&self, text: &str, reader: &Reader, files: &mut dyn Files) -> Checked {
        let mut inputs = vec![Input::file(Source::file(&self.path, text))];
        inputs.extend(reader.inputs.iter().cloned());
        check::check(inputs, files, check::Options { infer: reader.infer, ..check::Options::default() })
    }

    /// Replaces the file in one step, if it is still the `known` revision, and gives the new one.
    pub fn save(&self, text: &str, known: Option<&str>) -> Result<Option<String>, SaveError> {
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
        output::rewrite(&self.path, &text).map_err(|error| failed(error.to_string()))?;
        state.saved = revision(&self.path, &Ok(Some(text)));
        Ok(state.saved.clone())
    }

    /// Changes when the file, one that it includes or one of `--nodes` is written.
    pub fn stamp(&self) -> u64 {
        let state = self.state();
        let all = [&self.path].into_iter().chain(&self.options.nodes).chain(&state.included);
        hash(all.filter_map(|path| file_stamp(path)).collect::<Vec<_>>())
    }
}

fn import(source: Source, format: Format, reader: &Reader) -> Result<Imported, Failure> {
    let from = source.path().map(file_name).unwrap_or_default();
    let converted = convert::import(source, format, &reader.declarations(&mut Disk).model, &mut Disk);
    converted.diagnostics.iter().for_each(|diagnostic| output::diagnostic(&converted.sources, diagnostic));
    let warnings = messages(&converted);
    Ok(Imported { from, text: with_line_feeds(&converted.text.ok_or(Failure::Reported)?), warnings })
}

/// A conversion's diagnostics, a line each.
pub fn messages(converted: &convert::Converted) -> Vec<String> {
    let line = |span| converted.sources.position(span).line;
    converted
        .diagnostics
        .iter()
        .map(|found| format!("Line {}: {}", line(found.span), found.message))
        .collect()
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

/// Ends each line of `new` as the same line of `old` ended, and any other as most of them do.
fn with_endings_of(old: &str, new: &str) -> String {
    let (returns, feeds) = (old.matches('\r').count(), old.matches('\n').count());
    let usual = match returns {
        0 => return new.to_owned(),
        _ if feeds == 0 => "\r",
        _ if 2 * returns >= feeds => "\r\n",
        _ => "\n",
    };
    let mut known = HashMap::<_, VecDeque<_>>::new();
    for line in old.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let (content, ending) = line.split_at(line.len() - if line.ends_with("\r\n") { 2 } else { 1 });
        known.entry(content).or_default().push_back(ending);
    }
    new.split_inclusive('\n')
        .flat_map(|line| match line.strip_suffix('\n') {
            Some(content) => {
                [content, known.get_mut(content).and_then(|endings| endings.pop_front()).unwrap_or(usual)]
            }
            None => [line, ""],
        })
        .collect()
}
