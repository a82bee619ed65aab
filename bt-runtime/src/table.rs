//! Tables are little-endian bytes because rustc compiles one byte string far faster than many numbers.

/// The `u32` at an index, or 0 past the end.
#[inline]
pub(crate) fn word(table: &[u8], index: usize) -> u32 {
    table.as_chunks().0.get(index).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

/// The row of `N` of them at an index, or zeros past the end.
#[inline(always)]
pub(crate) fn row<const N: usize>(table: &[u8], index: usize) -> [u32; N] {
    let mut words = [0; N];
    if let Some(row) = table.as_chunks::<4>().0.as_chunks::<N>().0.get(index) {
        words.iter_mut().zip(row).for_each(|(word, &bytes)| *word = u32::from_le_bytes(bytes));
    }
    words
}
