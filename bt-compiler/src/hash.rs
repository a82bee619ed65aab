//! 64-bit FNV-1a, because the standard library's hashes may change between releases.

/// The hash of what has been added so far.
#[derive(Clone, Copy)]
pub(crate) struct Hash(u64);

impl Hash {
    pub const NEW: Hash = Hash(0xcbf2_9ce4_8422_2325);

    pub fn bytes(self, bytes: &[u8]) -> Hash {
        Hash(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }

    pub fn number(self, number: u64) -> Hash {
        self.bytes(&number.to_le_bytes())
    }

    pub fn text(self, text: &str) -> Hash {
        self.number(text.len() as u64).bytes(text.as_bytes())
    }

    /// Texts whose order means nothing.
    pub fn set(self, mut texts: Vec<String>) -> Hash {
        texts.sort_unstable();
        texts.iter().fold(self.number(texts.len() as u64), |hash, text| hash.text(text))
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
