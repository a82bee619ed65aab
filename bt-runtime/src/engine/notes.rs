//! What happens to nodes on a jump. Lowering writes a table of these, and the `Watcher` reads it.

use crate::table::row;

/// A list of notes: the row of its first in the table. Lists share their tails.
///
/// The list of a node's running result goes on to its parent's, so it is also the node's path upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notes(pub u32);

impl Notes {
    /// The empty list.
    pub const NONE: Notes = Notes(0);
}

/// One thing to tell an observer. A number is a node's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// It starts.
    Start(u32),
    /// It succeeds.
    Success(u32),
    /// It fails.
    Failure(u32),
    /// It is skipped, which observers are also told as a success.
    Skipped(u32),
    /// It gives running.
    Running(u32),
    /// It is a `Timeout` whose time has passed.
    TimedOut(u32),
    /// It is a `Cooldown` whose time has not.
    Cooling(u32),
    /// It fails because a wind-down or a cleanup did.
    StopFailed(u32),
    /// It is left running only to go on in the next tick.
    Yields(u32),
    /// The nodes of a path give running, and later nodes may be halted next. The halts come after the
    /// results beneath the node that pre-empts and before the others, which wait for `Preempted`.
    Preempting(Notes),
    /// Those halts are over.
    Preempted(Notes),
    /// The first so many nodes of a path resume, outermost first.
    Resume(Notes, u16),
}

impl Note {
    /// The bytes of a row: three little-endian `u32`s for the kind, the subject and the next note.
    pub const ROW_BYTES: usize = 12;

    /// Its row, when `next` follows it.
    pub fn row(self, next: Notes) -> [[u8; 4]; 3] {
        let (kind, subject) = match self {
            Note::Start(node) => (0, node),
            Note::Success(node) => (1, node),
            Note::Failure(node) => (2, node),
            Note::Running(node) => (3, node),
            Note::TimedOut(node) => (4, node),
            Note::Cooling(node) => (5, node),
            Note::Preempting(path) => (6, path.0),
            Note::Preempted(path) => (7, path.0),
            Note::StopFailed(node) => (8, node),
            Note::Yields(node) => (9, node),
            Note::Skipped(node) => (10, node),
            Note::Resume(path, levels) => (11 + u32::from(levels), path.0),
        };
        [kind, subject, next.0].map(u32::to_le_bytes)
    }
}

impl Notes {
    /// The first note of this list in `table`, and the rest of the list.
    #[inline]
    pub fn split(self, table: &[u8]) -> Option<(Note, Notes)> {
        if self == Notes::NONE {
            return None;
        }
        let [kind, subject, next] = row(table, self.0 as usize);
        let note = match kind {
            0 => Note::Start(subject),
            1 => Note::Success(subject),
            2 => Note::Failure(subject),
            3 => Note::Running(subject),
            4 => Note::TimedOut(subject),
            5 => Note::Cooling(subject),
            6 => Note::Preempting(Notes(subject)),
            7 => Note::Preempted(Notes(subject)),
            8 => Note::StopFailed(subject),
            9 => Note::Yields(subject),
            10 => Note::Skipped(subject),
            _ => Note::Resume(Notes(subject), (kind - 11) as u16),
        };
        Some((note, Notes(next)))
    }

    /// The notes of this list in `table`.
    #[inline]
    pub fn read(self, table: &[u8]) -> impl Iterator<Item = Note> {
        core::iter::successors(self.split(table), |(_, rest)| rest.split(table)).map(|(note, _)| note)
    }

    /// The nodes of a path, innermost first.
    #[inline]
    pub fn path(self, table: &[u8]) -> impl Iterator<Item = u32> {
        self.read(table).map_while(|note| if let Note::Running(node) = note { Some(node) } else { None })
    }
}
