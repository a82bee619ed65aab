//! Tables are little-endian bytes because rustc compiles one byte string far faster than many numbers.

/// The `u32` at an index, or 0 past the end.
#[inline]
pub(crate) fn word(table: &[u8], index: usize) -> u32 {
    table.as_chunks().0.get(index).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}
