//! A reading of the clock, in an agent's words.

use std::time::Duration;

/// A moment is the two halves of its seconds, and one more than its nanoseconds. Zeros are no moment.
pub(crate) const WORDS: usize = 3;

#[inline]
pub(crate) fn read(words: &[u32]) -> Option<Duration> {
    let &[low, high, nanos] = words.first_chunk()?;
    Some(Duration::new(
        u64::from(high) << 32 | u64::from(low),
        Some(nanos.wrapping_sub(1)).filter(|&nanos| nanos < 1_000_000_000)?,
    ))
}

#[inline]
pub(crate) fn write(words: &mut [u32], now: Duration) {
    let seconds = now.as_secs();
    words[..WORDS].copy_from_slice(&[seconds as u32, (seconds >> 32) as u32, now.subsec_nanos() + 1]);
}
