//! Loading a file again when it changes.
//!
//! Files are polled and compared by content. That needs no thread and no dependency, and it is blind to
//! how an editor saves and to the grain of a file system's timestamps.

use crate::declarations::Declarations;
use crate::error::Error;
use crate::program::Program;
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

    /// Sets the least time between two looks at the files, which is 100 ms at first.
    #[must_use]
    pub fn with_interval(self, interval: Duration) -> Self {
        Watch { interval, ..self }
    }

    /// Looks at the files if it is time to, and returns whether there is a new program. Call it on every frame.
    ///
    /// # Errors
    /// Once for each change that is refused: the file is gone, has mistakes, or lacks a tree that agents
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
        let program = loaded?;
        // A mistake that was undone is no reason to halt anyone.
        if self.tried == self.running {
            return Ok(false);
        }
        self.needed.extend(self.program.instantiated().map(str::to_owned));
        self.needed.iter().try_for_each(|tree| program.tree_named(tree).map(drop))?;
        (self.program, self.running) = (program, self.tried.clone());
        Ok(true)
    }
}

impl<P> std::fmt::Debug for Watch<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Watch").field("files", &self.tried.0.keys()).finish_non_exhaustive()
    }
}
