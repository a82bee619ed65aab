//! Counters, thresholds and timers.

use super::arithmetic::Checked;
use crate::Cause;
use core::time::Duration;

/// Counts one more round. A loop that runs for ever may outlast its counter.
#[inline]
pub fn next_round(done: u32) -> u32 {
    done.saturating_add(1)
}

const FOR_EVER: u32 = u32::MAX;

/// The rounds of a `Repeat` or a `Retry`. -1 is for ever, and so is more than can be counted.
#[inline]
pub fn rounds(written: i64) -> Checked<u32> {
    if written < -1 { Err(Cause::OutOfRange) } else { Ok(u32::try_from(written).unwrap_or(FOR_EVER)) }
}

/// Whether a loop of so many [`rounds`] has more to run.
#[inline]
pub fn has_rounds(done: u32, rounds: u32) -> bool {
    done < rounds || rounds == FOR_EVER
}

/// Whether a `WaitTicks` of `limit` ticks has more to wait.
#[inline]
pub fn has_ticks(done: u32, limit: i64) -> Checked<bool> {
    if limit < 0 { Err(Cause::OutOfRange) } else { Ok(i64::from(done) < limit) }
}

/// The element for a round of `for`, unless the list has ended.
#[inline]
pub fn element<T>(list: &[T], round: u32) -> Option<&T> {
    list.get(usize::try_from(round).ok()?)
}

/// A number of children. A negative one counts back from all of them.
#[inline]
pub fn threshold(written: i64, children: u32) -> Checked<u32> {
    let count = if written < 0 { i64::from(children) + written + 1 } else { written };
    u32::try_from(count).ok().filter(|count| (1..=children).contains(count)).ok_or(Cause::OutOfRange)
}

/// The same, and whether it was counted back.
#[inline]
pub fn signed_threshold(written: i64, children: u32) -> Checked<(u32, bool)> {
    Ok((threshold(written, children)?, written < 0))
}

/// Whether `time` has passed since a moment. None has while the clock reads less than that moment.
#[inline]
pub fn has_passed(since: Duration, now: Duration, time: Duration) -> bool {
    // One wide comparison takes a third of the instructions of `Duration`'s own.
    let wide = |time: Duration| u128::from(time.as_secs()) << 64 | u128::from(time.subsec_nanos());
    time.is_zero() || since.checked_add(time).is_some_and(|deadline| wide(now) >= wide(deadline))
}

/// Whether the clock has entered another period since an `Every` last started its child.
#[inline]
pub fn is_new_period(started: Option<Duration>, now: Duration, time: Duration, offset: Duration) -> bool {
    let (Some(started), false) = (started, time.is_zero()) else { return true };
    period_end(started, time, offset).is_some_and(|end| now >= end)
}

/// When the period that holds a moment ends. Periods begin at `offset`, and at each `time` before and after it.
#[inline]
pub fn period_end(moment: Duration, time: Duration, offset: Duration) -> Option<Duration> {
    let period = time.as_nanos();
    let Some(shift) = offset.as_nanos().checked_rem(period) else { return Some(Duration::ZERO) };
    let gone = (moment.as_nanos() + period - shift) % period;
    let gone = Duration::new((gone / 1_000_000_000) as u64, (gone % 1_000_000_000) as u32);
    moment.checked_add(time - gone)
}
