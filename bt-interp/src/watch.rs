//! Loading a file again when it changes.
//!
//! Files are polled and compared by content. That needs no thread and no dependency, and it is blind to
//! how an editor saves and to the grain of a file system's timestamps.

use crate::declarations::Declarations;
use crate::error::{Error, ErrorKind};
use crate::program::Program;
use crate::unfinished;
use bracetree_runtime::engine::refusals::{self, Refusal};
use bracetree_syntax::files::{Disk, Files};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How often files are read, unless the host says otherwise.
pub(crate) const INTERVAL: Duration = Duration::from_millis(100);

/// What some files held at one time, or why they could not be read.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Contents(BTreeMap<PathBuf, Result<String, (io::ErrorKind, String)>>);

impl Contents {
    pub fn of(texts: impl Iterator<Item = (PathBuf, String)>) -> Self {
        Contents(texts.map(|(path, text)| (path, Ok(text))).collect())
    }

    fn read_again(&self) -> Self {
        Contents(self.0.keys().map(|path| (path.clone(), read(path))).collect())
    }
}

fn read(path: &Path) -> Result<String, (io::ErrorKind, String)> {
    Disk.read(path).map_err(|error| (error.kind(), error.to_string()))
}

/// Serves a load from contents that have settled, and notes every file that it asks for.
struct Reading {
    settled: Contents,
    asked: Contents,
}

impl Files for Reading {
    fn read(&mut self, path: &Path) -> io::Result<String> {
        let content = self.settled.0.get(path).cloned().unwrap_or_else(|| read(path));
        self.asked.0.insert(path.to_owned(), content.clone());
        content.map_err(|(kind, message)| io::Error::new(kind, message))
    }
}

type Load<P> = Box<dyn Fn(&mut dyn Files) -> Result<P, Error> + Send + Sync>;

/// A program that follows its file and that file's includes.
///
/// A change is loaded once two looks in a row have found the same text, so a file that is being written or
/// renamed into place is not taken for a broken one.
pub struct Watch<P> {
    program: P,
    load: Load<P>,
    /// What `program` was loaded from.
    running: Contents,
    /// What the last load read, whether or not it was refused.
    tried: Contents,
    /// What the last look found, if that was something new.
    unsettled: Option<Contents>,
    /// The trees that agents have been made of, which no later text may lack.
    needed: BTreeSet<String>,
    /// Why the last load was refused, for the live view to show.
    refusal: Option<Refusal>,
    interval: Duration,
    looked: Instant,
}

impl<V: Declarations> Program<V> {
    /// Loads a `.btc` file, to be loaded again by [`Watch::poll`] when it or one of its includes changes.
    ///
    /// # Errors
    /// If a file cannot be read, or has mistakes.
    pub fn watch(path: impl AsRef<Path>) -> Result<Watch<Self>, Error> {
        let name = path.as_ref().to_owned();
        let path = std::path::absolute(&name).unwrap_or_else(|_| name.clone());
        Watch::new(Box::new(move |files| Program::read(&name, &path, files)), Contents::default())
    }
}

impl<V> Watch<Program<V>> {
    /// Loads from `first`, and from the disk whatever is not there.
    pub(crate) fn new(load: Load<Program<V>>, first: Contents) -> Result<Self, Error> {
        let mut reading = Reading { settled: first, asked: Contents::default() };
        Ok(Watch {
            program: load(&mut reading)?,
            load,
            running: reading.asked.clone(),
            tried: reading.asked,
            unsettled: None,
            needed: BTreeSet::new(),
            refusal: None,
            interval: INTERVAL,
            looked: Instant::now(),
        })
    }

    /// The last program that loaded without errors.
    #[must_use]
    pub fn program(&self) -> &Program<V> {
        &self.program
    }

    /// Whether the files, as they were last loaded, were refused. It is false again once they are mended, or the edit
    /// is undone, though an undo gives no new program.
    #[must_use]
    pub fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    /// Has it refuse any text that lacks one of these trees.
    pub(crate) fn needing(mut self, trees: impl Iterator<Item = String>) -> Self {
        self.needed.extend(trees);
        self
    }

    /// Sets the least time between two looks at the files, which is 100 ms at first.
    #[must_use]
    pub fn with_interval(self, interval: Duration) -> Self {
        Watch { interval, ..self }
    }

    /// Looks at the files if it is time to, and returns whether there is a new program. Call it on every frame.
    ///
    /// # Errors
    /// Once for each change that is refused: the file is gone, is cut off, has mistakes, or lacks a tree that agents
    /// were made of. The old program stays.
    pub fn poll(&mut self) -> Result<bool, Error> {
        if self.looked.elapsed() < self.interval {
            return Ok(false);
        }
        self.looked = Instant::now();
        let (found, before) = (self.tried.read_again(), self.unsettled.take());
        if found != self.tried && before.as_ref() != Some(&found) {
            self.unsettled = Some(found);
            return Ok(false);
        }
        self.take(found)
    }

    /// Like `poll`, but looks now and does not wait for the files to settle. It suits a "reload" key.
    ///
    /// # Errors
    /// As for `poll`.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        self.unsettled = None;
        self.take(self.tried.read_again())
    }

    fn take(&mut self, found: Contents) -> Result<bool, Error> {
        if found == self.tried {
            return Ok(false);
        }
        let outcome = self.try_to_load(found);
        self.refusal = outcome.as_ref().err().map(|error| refusals::post(&error.to_string()));
        outcome
    }

    fn try_to_load(&mut self, found: Contents) -> Result<bool, Error> {
        let mut reading = Reading { settled: found, asked: Contents::default() };
        let loaded = (self.load)(&mut reading);
        self.tried = reading.asked;
        let program = loaded.map_err(|error| self.blame_empty(error))?;
        // A mistake that was undone is no reason to halt anyone.
        if self.tried == self.running {
            return Ok(false);
        }
        self.needed.extend(self.program.instantiated().map(str::to_owned));
        if let Some((tree, error)) =
            self.needed.iter().find_map(|tree| Some((tree, program.tree_named(tree).err()?)))
        {
            return Err(self.blame_empty(self.blame_home(tree).unwrap_or(error)));
        }
        unfinished::check(&program, self.changes())?;
        (self.program, self.running) = (program, self.tried.clone());
        Ok(true)
    }

    /// The path of each file that has changed since the program was loaded, its text then, and its text now.
    fn changes(&self) -> impl Iterator<Item = (&Path, &str, &str)> {
        self.tried.0.iter().filter_map(|(path, now)| match (self.running.0.get(path)?, now) {
            (Ok(before), Ok(now)) if before != now => Some((&**path, &**before, &**now)),
            _ => None,
        })
    }

    /// What an empty file lacks is missed somewhere else, so the error would name the wrong file.
    fn blame_empty(&self, error: Error) -> Error {
        match self.changes().find(|(_, _, now)| now.trim().is_empty()) {
            Some((path, ..)) => error.caused_by(format!("`{}` is empty", path.display())),
            None => error,
        }
    }

    /// Names the included file that a tree was in, if that file is still read.
    fn blame_home(&self, tree: &str) -> Option<Error> {
        let (model, sources) = self.program.model();
        let file = model.trees[self.program.tree_named(tree).ok()?].name.span.file;
        let is_included = file.0 > 1 && self.tried.0.contains_key(sources[file].path()?);
        is_included.then(|| {
            Error::new(ErrorKind::UnknownTree, format!("`{}` has no tree `{tree}`", sources[file].name()))
        })
    }
}

impl<P> std::fmt::Debug for Watch<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Watch").field("files", &self.tried.0.keys()).finish_non_exhaustive()
    }
}
