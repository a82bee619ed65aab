//! Opening a recording. All of it is checked here, so nothing that follows can fail.

use super::Ending;
use super::error::{Fault, RecordingError};
use crate::format::bytes::{Flaw, Reader};
use crate::format::outline::Outline;
use crate::format::record::{self, FRAME_BYTES, HEAD_BYTES, HEADER_BYTES, SIGNATURE, VERSION};
use crate::format::tick::Body;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// A recording that has been read into memory.
pub struct Recording {
    pub(super) bytes: Vec<u8>,
    pub(super) agents: Vec<AgentEntry>,
    pub(super) trees: Vec<Arc<Outline>>,
    pub(super) ticks: Vec<TickEntry>,
    started: Option<SystemTime>,
    ending: Ending,
}

pub(super) struct AgentEntry {
    pub name: Box<str>,
    pub ticks: Vec<usize>,
}

pub(super) struct TickEntry {
    pub agent: usize,
    pub tree: usize,
    pub body: Range<usize>,
}

impl Recording {
    /// Reads a file, up to its last whole tick if it was cut off.
    ///
    /// # Errors
    /// If the file cannot be read, is no recording, is of a later version, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Recording, RecordingError> {
        let path = path.as_ref();
        let read = File::open(path).map_err(Fault::Unreadable).and_then(Recording::load);
        read.map_err(|fault| RecordingError { path: Some(path.to_owned()), fault })
    }

    /// As [`Recording::open`], from a slice of bytes or anything else that can be read.
    ///
    /// # Errors
    /// As [`Recording::open`].
    pub fn read(input: impl Read) -> Result<Recording, RecordingError> {
        Recording::load(input).map_err(|fault| RecordingError { path: None, fault })
    }

    /// When its recorder was made, unless it was cut off before saying so.
    #[must_use]
    pub fn started(&self) -> Option<SystemTime> {
        self.started
    }

    /// How it ends.
    #[must_use]
    pub fn ending(&self) -> Ending {
        self.ending
    }

    fn load(mut input: impl Read) -> Result<Recording, Fault> {
        let mut bytes = Vec::new();
        // The header comes first and alone, so that a large file of another kind is refused at once.
        input.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes).map_err(Fault::Unreadable)?;
        if !(1..=VERSION).any(|version| record::header(version).starts_with(&bytes)) {
            let version = bytes.strip_prefix(SIGNATURE).and_then(|rest| rest.try_into().ok());
            return Err(version.map(u32::from_le_bytes).map_or(Fault::Foreign, Fault::Version));
        }
        let mut offset = bytes.len();
        if offset == HEADER_BYTES {
            input.read_to_end(&mut bytes).map_err(Fault::Unreadable)?;
        }

        let mut recording = Recording {
            bytes: Vec::new(),
            agents: Vec::new(),
            trees: Vec::new(),
            ticks: Vec::new(),
            started: None,
            ending: Ending::CutOff,
        };
        while offset < bytes.len() {
            let damaged = |flaw| Fault::Damaged(offset, flaw);
            if recording.ending != Ending::CutOff {
                return Err(damaged("there is more after its end"));
            }
            let Some((kind, content)) = record::first(&bytes[offset..]).map_err(damaged)? else { break };
            recording.add(kind, content, offset + HEAD_BYTES + content.len()).map_err(damaged)?;
            offset += FRAME_BYTES + content.len();
        }
        Ok(Recording { bytes, ..recording })
    }

    /// Takes in a record, whose content ends at offset `end` of the file.
    fn add(&mut self, kind: u8, content: &[u8], end: usize) -> Result<(), Flaw> {
        let mut reader = Reader(content);
        match kind {
            record::START => {
                self.started = SystemTime::UNIX_EPOCH.checked_add(Duration::from_micros(reader.number()?));
                reader.end()?;
            }
            record::AGENT => {
                self.agents.push(AgentEntry { name: reader.text()?.into(), ticks: Vec::new() });
                reader.end()?;
            }
            record::TREE => self.trees.push(Arc::new(Outline::read(content)?)),
            record::TICK => {
                let agent = reader.below(self.agents.len(), "a tick is of an unknown agent")?;
                let tree = reader.below(self.trees.len(), "a tick is of an unknown tree")?;
                Body::read(reader.0)?.check(&self.trees[tree])?;
                self.agents[agent].ticks.push(self.ticks.len());
                self.ticks.push(TickEntry { agent, tree, body: end - reader.0.len()..end });
            }
            record::END => {
                self.ending =
                    Ending::WRITTEN[reader.below(Ending::WRITTEN.len(), "its end is of an unknown kind")?];
                reader.end()?;
            }
            record::OPTIONAL.. => {}
            _ => return Err("a record is of an unknown kind"),
        }
        Ok(())
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("agents", &self.agents.len())
            .field("ticks", &self.ticks.len())
            .field("ending", &self.ending)
            .finish_non_exhaustive()
    }
}
