//! Finding what the clock reads in each tick, so that the timers do what the run has them do.

use crate::machine::log::Entry;
use rustc_hash::FxHashMap;

const MILLISECOND: i128 = 1_000_000;
/// Each pass settles one more deadline that moves an earlier start.
const PASSES: usize = 64;

/// The earliest such times, in nanoseconds, and whether they fit every timer.
pub fn times(entries: &[Entry<'_>]) -> (Vec<i128>, bool) {
    // Each says that the second tick comes at least so long after the first.
    let (mut gaps, mut started, mut ticks) = (Vec::new(), FxHashMap::default(), 0usize);
    for entry in entries {
        if let Entry::Call { .. } = entry {
            gaps.extend(ticks.checked_sub(1).map(|last| (last, ticks, 0)));
            ticks += 1;
        } else if let Entry::Stamped(timer) = entry {
            started.insert(timer, ticks - 1);
        } else if let Entry::Timed { timer, time, has_passed, has_periods } = entry
            && let Some(&start) = started.get(timer)
        {
            gaps.push(match (has_passed, has_periods) {
                (true, _) => (start, ticks - 1, *time),
                (false, true) => (ticks - 1, start, 0),
                (false, false) => (ticks - 1, start, MILLISECOND.min(*time) - time),
            });
        }
    }
    let settle = |times: &mut [i128], is_kept: fn(usize, usize) -> bool| {
        let mut has_moved = false;
        for &(first, second, gap) in gaps.iter().filter(|gap| is_kept(gap.0, gap.1)) {
            has_moved |= times[second] < times[first] + gap;
            times[second] = times[second].max(times[first] + gap);
        }
        has_moved
    };
    let mut times = vec![0; ticks];
    if (0..PASSES).any(|_| !settle(&mut times, |_, _| true)) {
        return (times, true);
    }
    times.fill(0);
    settle(&mut times, |first, second| first < second);
    (times, false)
}
