//! A copy of a description, for observers that are read after the tick.

use super::Description;
use alloc::{string::String, vec::Vec};

/// At first it has no nodes.
#[derive(Clone, Default)]
pub(crate) struct Kept {
    rows: Vec<u8>,
    text: String,
    fingerprint: u64,
    revision: u64,
}

impl Kept {
    pub fn get(&self) -> Description<'_> {
        Description::from_outline(&self.rows, &self.text, self.fingerprint, self.revision)
    }

    /// Becomes a copy of `tree`. Gives whether that is another tree, and not the same with new labels or positions.
    pub fn follow(&mut self, tree: &Description<'_>) -> bool {
        let is_other = self.rows.is_empty() || self.fingerprint != tree.fingerprint;
        if is_other || self.revision != tree.revision {
            let Description { rows, text, fingerprint, revision } = *tree;
            *self = Kept { rows: rows.into(), text: text.into(), fingerprint, revision };
        }
        is_other
    }
}
