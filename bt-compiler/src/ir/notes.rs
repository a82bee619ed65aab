//! What happens to nodes on a jump, for observers.

/// A list of notes: the index of its first in the [`NoteTable`]. Lists share their tails.
///
/// The list of a node's running result goes on to its parent's, so it is also the node's path upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notes(pub u32);

impl Notes {
    /// The empty list.
    pub const NONE: Notes = Notes(0);
}

#[derive(Clone, Copy)]
pub(crate) enum Note {
    Start(u32),
    Success(u32),
    Failure(u32),
    Running(u32),
    TimedOut(u32),
    Cooling(u32),
    /// The nodes of a path give running, and later nodes may be halted next. The halts come after the
    /// results beneath the node that pre-empts and before the others, which wait for `Preempted`.
    Preempting(Notes),
    Preempted(Notes),
    /// The first so many nodes of a path resume, outermost first.
    Resume(Notes, u32),
}

/// Three little-endian `u32`s for each note: its kind, its subject and the next note. The runtime's
/// `Watcher` reads it.
#[derive(Clone, Debug)]
pub struct NoteTable(Vec<u8>);

const ROW_BYTES: usize = 12;

impl Default for NoteTable {
    fn default() -> Self {
        NoteTable(vec![0; ROW_BYTES])
    }
}

impl NoteTable {
    /// The table.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn prepend(&mut self, note: Note, next: Notes) -> Notes {
        let (kind, subject) = match note {
            Note::Start(node) => (0, node),
            Note::Success(node) => (1, node),
            Note::Failure(node) => (2, node),
            Note::Running(node) => (3, node),
            Note::TimedOut(node) => (4, node),
            Note::Cooling(node) => (5, node),
            Note::Preempting(path) => (6, path.0),
            Note::Preempted(path) => (7, path.0),
            Note::Resume(_, 0) => return next,
            Note::Resume(path, levels) => (7 + levels, path.0),
        };
        let first = Notes((self.0.len() / ROW_BYTES) as u32);
        self.0.extend_from_slice([kind, subject, next.0].map(u32::to_le_bytes).as_flattened());
        first
    }
}
