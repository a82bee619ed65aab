//! The tests of timers, which tell a poll when their answer will change.

use super::probe::Probe;
use super::rules;
use core::time::Duration;

/// A timer has been started at `since`.
#[inline(always)]
pub fn started<P: Probe>(probe: &mut P, node: u32, since: Duration, time: Duration) {
    if P::SLEEPS {
        probe.timer(node, since.checked_add(time));
    }
}

/// [`rules::has_passed`].
#[inline(always)]
pub fn has_passed(probe: &mut impl Probe, node: u32, since: Duration, now: Duration, time: Duration) -> bool {
    let has_passed = rules::has_passed(since, now, time);
    if !has_passed {
        started(probe, node, since, time);
    }
    has_passed
}

/// Whether a `Cooldown`, whose child last succeeded at `last`, lets the child start.
#[inline(always)]
pub fn has_cooled(
    probe: &mut impl Probe,
    node: u32,
    last: Option<Duration>,
    now: Duration,
    time: Duration,
) -> bool {
    match last {
        Some(since) => has_passed(probe, node, since, now, time),
        None => true,
    }
}

/// [`rules::is_new_period`].
#[inline(always)]
pub fn is_new_period<P: Probe>(
    probe: &mut P,
    node: u32,
    started: Option<Duration>,
    now: Duration,
    time: Duration,
    offset: Duration,
) -> bool {
    let is_new = rules::is_new_period(started, now, time, offset);
    if P::SLEEPS {
        probe.timer(node, rules::period_end(started.filter(|_| !is_new).unwrap_or(now), time, offset));
    }
    is_new
}
