//! The file that a recorder appends to, and its bound.

use super::Ending;
use crate::format::bytes::{put_number, put_text};
use crate::format::capture::{Capture, TreeKey};
use crate::format::{outline, record};
use bracetree_runtime::Inspect;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const BUFFER_BYTES: usize = 64 << 10;
const END_BYTES: usize = record::FRAME_BYTES + 1;
/// Room for the header, the start and the end.
const SMALLEST_LIMIT: u64 = 64;

/// What the current file knows of an agent.
#[derive(Debug)]
pub(super) struct Member {
    name: Box<str>,
    /// The generation of the file that has named it, and its number there.
    named: Option<(u64, u64)>,
    /// Its last tree, and that tree's number in the same file.
    tree: Option<(TreeKey, u64)>,
}

impl Member {
    pub fn new(name: Box<str>) -> Self {
        Member { name, named: None, tree: None }
    }
}

#[derive(Debug)]
pub(super) struct Log {
    path: PathBuf,
    /// The most bytes in a file.
    limit: u64,
    /// Whether a full file makes way for a new one.
    rotates: bool,
    /// In microseconds since 1970.
    started: u64,
    /// `None` once the recording has ended.
    file: Option<File>,
    failure: Option<io::Error>,
    buffer: Vec<u8>,
    written: u64,
    /// What the file's header says: the oldest version that has all its events, so that old tools open what they can.
    version: u32,
    /// How many files have been started.
    generation: u64,
    agents: u64,
    trees: HashMap<TreeKey, u64>,
}

impl Log {
    pub fn create(path: &Path, limit: u64, rotates: bool) -> io::Result<Log> {
        if limit < SMALLEST_LIMIT {
            let message = format!("a recording's limit must be at least {SMALLEST_LIMIT} bytes");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let mut log = Log {
            path: path.to_owned(),
            limit,
            rotates,
            started: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64),
            file: None,
            failure: None,
            buffer: Vec::new(),
            written: 0,
            version: 1,
            generation: 0,
            agents: 0,
            trees: HashMap::new(),
        };
        log.start_file();
        log.outcome()?;
        if log.rotates {
            if !path.is_file() {
                let message = format!("`{}` cannot be rotated, as it is not a regular file", path.display());
                return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
            }
            // The program may change its working directory, and it is not a link that should be renamed.
            log.path = path.canonicalize()?;
        }
        Ok(log)
    }

    pub fn is_open(&self) -> bool {
        self.file.is_some()
    }

    /// The error that ended the recording, if one did.
    pub fn outcome(&self) -> io::Result<()> {
        self.failure.as_ref().map_or(Ok(()), |error| {
            let message = format!("cannot write the recording `{}`: {error}", self.path.display());
            Err(io::Error::new(error.kind(), message))
        })
    }

    /// Appends the tick that `capture` holds, whole or not at all.
    pub fn append(
        &mut self,
        member: &mut Member,
        tree: &(impl Inspect + ?Sized),
        key: TreeKey,
        capture: &Capture,
    ) {
        while self.is_open() {
            let (before, first) = (self.buffer.len(), self.agents == 0);
            if capture.version() > self.version {
                self.raise_version(capture.version());
            }
            if let Some((old, halt)) = capture.reloaded()
                && let (Some((generation, agent)), Some((last, tree))) = (member.named, member.tree)
                && (generation, last) == (self.generation, old)
            {
                self.put_tick(agent, tree, halt);
            }
            let (agent, tree) = self.introduce(member, tree, key, capture.values());
            if !capture.is_only_a_reload() {
                self.put_tick(agent, tree, capture.bytes());
            }
            let size = self.written + (self.buffer.len() + END_BYTES) as u64;
            if size <= self.limit && u32::try_from(self.buffer.len()).is_ok() {
                break;
            }
            self.buffer.truncate(before);
            // A tick that does not fit an empty file would rotate for ever.
            if self.rotates && !first { self.rotate() } else { self.close(Ending::Full) }
        }
        if self.buffer.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    #[inline]
    fn put_tick(&mut self, agent: u64, tree: u64, tick: &[u8]) {
        record::put(&mut self.buffer, record::TICK, |bytes| {
            put_number(bytes, agent);
            put_number(bytes, tree);
            bytes.extend_from_slice(tick);
        });
    }

    #[cold]
    fn raise_version(&mut self, version: u32) {
        self.version = version;
        let rewrite = |file: &mut File| {
            file.rewind()?;
            file.write_all(&record::header(version))?;
            file.seek(SeekFrom::End(0))
        };
        if let Some(Err(error)) = self.file.as_mut().map(rewrite) {
            (self.file, self.failure) = (None, Some(error));
        }
    }

    /// Gives the numbers of an agent and its tree, and first writes those that the file lacks.
    fn introduce(
        &mut self,
        member: &mut Member,
        tree: &(impl Inspect + ?Sized),
        key: TreeKey,
        values: bool,
    ) -> (u64, u64) {
        let agent = match member.named {
            Some((generation, agent)) if generation == self.generation => agent,
            _ => {
                record::put(&mut self.buffer, record::AGENT, |bytes| put_text(bytes, &member.name));
                (member.named, member.tree) = (Some((self.generation, self.agents)), None);
                self.agents += 1;
                self.agents - 1
            }
        };
        let number = match member.tree {
            Some((last, number)) if last == key => number,
            _ => {
                let next = self.trees.len() as u64;
                *self.trees.entry(key).or_insert_with(|| {
                    record::put(&mut self.buffer, record::TREE, |bytes| outline::put(bytes, tree, values));
                    next
                })
            }
        };
        member.tree = Some((key, number));
        (agent, number)
    }

    pub fn flush(&mut self) {
        if let Some(file) = &mut self.file
            && let Err(error) = file.write_all(&self.buffer)
        {
            (self.file, self.failure) = (None, Some(error));
        }
        self.written += self.buffer.len() as u64;
        self.buffer.clear();
    }

    pub fn close(&mut self, ending: Ending) {
        let code = Ending::WRITTEN.iter().position(|&written| written == ending).unwrap_or(0);
        record::put(&mut self.buffer, record::END, |bytes| bytes.push(code as u8));
        self.flush();
        self.file = None;
    }

    fn rotate(&mut self) {
        self.close(Ending::Rotated);
        let mut old = self.path.clone().into_os_string();
        old.push(".old");
        if self.failure.is_none() {
            self.failure = fs::rename(&self.path, old).err();
        }
        if self.failure.is_none() {
            self.start_file();
        }
    }

    fn start_file(&mut self) {
        match File::create(&self.path) {
            Ok(mut file) => {
                // The header of a pipe cannot be written again.
                self.version = if file.stream_position().is_ok() { 1 } else { record::VERSION };
                self.file = Some(file);
            }
            Err(error) => return self.failure = Some(error),
        }
        (self.written, self.agents, self.generation) = (0, 0, self.generation + 1);
        self.trees.clear();
        self.buffer = record::header(self.version);
        record::put(&mut self.buffer, record::START, |bytes| put_number(bytes, self.started));
        self.flush();
    }
}
