//! The table of what happens to nodes on each jump, for observers.

use bracetree_runtime::engine::{Note, Notes};

/// What each [`Notes`] stands for.
#[derive(Clone, Debug)]
pub struct NoteTable(Vec<u8>);

impl Default for NoteTable {
    /// The first row stands for the empty list.
    fn default() -> Self {
        NoteTable(vec![0; Note::ROW_BYTES])
    }
}

impl NoteTable {
    /// The table, as the runtime's `Watcher` takes it.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// How many lists it has, with the empty one.
    pub fn lists(&self) -> u32 {
        (self.0.len() / Note::ROW_BYTES) as u32
    }

    pub(crate) fn prepend(&mut self, note: Note, next: Notes) -> Notes {
        if let Note::Resume(_, 0) = note {
            return next;
        }
        let first = Notes(self.lists());
        self.0.extend_from_slice(note.row(next).as_flattened());
        first
    }
}
