//! The states that a search has met, each once.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

#[derive(Default)]
pub struct Store {
    bytes: Vec<u8>,
    /// Where each state's bytes end.
    ends: Vec<usize>,
    /// Each state's number and hash.
    table: HashTable<(u32, u32)>,
}

/// The table takes some of its bits from each end.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Store {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn packed_bytes(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn get(&self, state: u32) -> &[u8] {
        let start = state.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.bytes[start..self.ends[state as usize]]
    }

    /// A state's number. New ones are numbered in order.
    pub fn intern(&mut self, packed: &[u8]) -> u32 {
        let hash = FxBuildHasher.hash_one(packed) as u32;
        if let Some(&(state, _)) =
            self.table.find(spread(hash), |known| known.1 == hash && self.get(known.0) == packed)
        {
            return state;
        }
        let state = self.ends.len() as u32;
        self.bytes.extend_from_slice(packed);
        self.ends.push(self.bytes.len());
        self.table.insert_unique(spread(hash), (state, hash), |known| spread(known.1));
        state
    }
}
