//! The built-in nodes that run their children through [`Children`], as users' control nodes do.
//!
//! Each keeps its progress in words that are zero when it starts. When one ends or is halted, the
//! engine halts the children that still run. No words can make a function here panic.

mod nav2;
mod skipping;

use crate::{Children, Random, Status};

pub use nav2::{nonblocking, pipeline};
pub use skipping::{SKIP_HELPERS, parallel_all_with_skips, parallel_with_skips};

/// What a node's words hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// For a `Parallel` or a `ParallelAll`: successes, failures, and a bit for each finished child.
    Parallel,
    /// The same where a child can be skipped, and so may neither run nor have finished.
    ParallelWithSkips,
    /// For a `PipelineSequence`: the index of the furthest child that it has reached.
    Pipeline,
    /// For a `Race`: nothing.
    Race,
    /// For a reactive node or a `WhileDoElse` whose children linger, and a `NonblockingSequence`: nothing.
    Reactive,
    /// For a `Finally`: 0 while its body runs, 1 once that has succeeded, and 2 once it has failed.
    Finally,
    /// For a `TryCatch`: the index of the current child, and 1 if a halt is caught.
    TryCatch,
    /// For a `RandomSequence` or a `RandomFallback`: the place in the order, and then the order.
    Random,
    /// For a `Utility`: one more than the index of the running child.
    Utility,
    /// For a `Utility` that may fall through: that, and then a bit for each child that has failed.
    FallThrough,
}

impl Progress {
    /// The name of its value in a snapshot.
    pub const fn name(self) -> Option<&'static str> {
        match self {
            Progress::Parallel => Some("successes"),
            Progress::ParallelWithSkips => Some("finished"),
            Progress::TryCatch => Some("catches_halt"),
            Progress::Random => Some("order"),
            Progress::Finally => Some("body_failed"),
            Progress::FallThrough => Some("failed"),
            Progress::Race | Progress::Reactive | Progress::Utility | Progress::Pipeline => None,
        }
    }

    /// How many words that is.
    pub const fn words(self, children: usize) -> usize {
        match self {
            Progress::Parallel | Progress::ParallelWithSkips => 2 + children.div_ceil(32),
            Progress::Race | Progress::Reactive => 0,
            Progress::TryCatch => 2,
            Progress::Random => 1 + children,
            Progress::Utility | Progress::Finally | Progress::Pipeline => 1,
            Progress::FallThrough => 1 + children.div_ceil(32),
        }
    }
}

/// Ticks a child unless it has finished. Gives the successes and failures so far.
#[inline(always)]
fn tally<E: ?Sized>(
    words: &mut [u32],
    index: usize,
    children: &mut impl Children<E>,
    env: &mut E,
) -> [u32; 2] {
    let [successes, failures, finished @ ..] = words else { return [0; 2] };
    let bit = 1 << (index % 32);
    if let Some(word) = finished.get_mut(index / 32).filter(|word| **word & bit == 0) {
        match children.tick(index, env) {
            Status::Success => (*successes, *word) = (successes.wrapping_add(1), *word | bit),
            Status::Failure => (*failures, *word) = (failures.wrapping_add(1), *word | bit),
            Status::Running => {}
        }
    }
    [*successes, *failures]
}

/// A tick of a `Parallel`, whose thresholds are in range.
#[inline(always)]
pub fn parallel<E: ?Sized>(
    words: &mut [u32],
    success_count: u32,
    failure_count: u32,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let out_of_reach = (children.len() as u32 + 1).saturating_sub(success_count);
    for index in 0..children.len() {
        let [successes, failures] = tally(words, index, children, env);
        if successes >= success_count {
            return Status::Success;
        }
        if failures >= failure_count.min(out_of_reach) {
            return Status::Failure;
        }
    }
    Status::Running
}

/// A tick of a `ParallelAll`.
#[inline(always)]
pub fn parallel_all<E: ?Sized>(
    words: &mut [u32],
    max_failures: u32,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let [mut successes, mut failures] = [0; 2];
    for index in 0..children.len() {
        [successes, failures] = tally(words, index, children, env);
    }
    if (successes.saturating_add(failures) as usize) < children.len() {
        return Status::Running;
    }
    Status::from(failures < max_failures)
}

/// A tick of a `Race`.
#[inline(always)]
pub fn race<E: ?Sized>(_words: &mut [u32], children: &mut impl Children<E>, env: &mut E) -> Status {
    for index in 0..children.len() {
        let status = children.tick(index, env);
        if !status.is_running() {
            return status;
        }
    }
    Status::Running
}

/// A tick of a `TryCatch`.
#[inline]
pub fn try_catch<E: ?Sized>(
    words: &mut [u32],
    catch_on_halt: bool,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let [current, catches] = words else { return Status::Failure };
    let catch = children.len().saturating_sub(1) as u32;
    loop {
        let is_catch = *current >= catch;
        *catches = u32::from(catch_on_halt && !is_catch);
        match children.tick(*current as usize, env) {
            Status::Running => return Status::Running,
            _ if is_catch => return Status::Failure,
            Status::Failure => *current = catch,
            Status::Success if *current + 1 == catch => return Status::Success,
            Status::Success => *current += 1,
        }
    }
}

/// Ends the halt of a `TryCatch`, once its running child has been halted.
#[inline]
pub fn try_catch_halted<E: ?Sized>(words: &[u32], children: &mut impl Children<E>, env: &mut E) {
    if let [_, 1] = words {
        let catch = children.len().saturating_sub(1);
        children.tick(catch, env);
        children.halt(catch, env);
    }
}

/// Starts a random node whose children have no weights.
pub fn shuffle<E: Random + ?Sized>(words: &mut [u32], env: &mut E) {
    draw_by(words, |rest| ((u64::from(env.next_u32()) * rest.len() as u64) >> 32) as usize);
}

/// Starts a random node. Children whose weight is not above zero come last, in the order written.
pub fn draw<E: Random + ?Sized>(words: &mut [u32], mut weight: impl FnMut(usize) -> f64, env: &mut E) {
    // Keeps the total finite for any number of children.
    const HEAVIEST: f64 = 1e300;
    let mut weight = |&child: &u32| {
        Some(weight(child as usize)).filter(|weight| *weight > 0.0).unwrap_or(0.0).min(HEAVIEST)
    };
    draw_by(words, |rest| {
        let total: f64 = rest.iter().map(&mut weight).sum();
        if total <= 0.0 {
            return (0..rest.len()).min_by_key(|&place| rest[place]).unwrap_or(0);
        }
        let mut left = total * (f64::from(env.next_u32()) / 4_294_967_296.0);
        let mut picked = 0;
        for (place, weight) in rest.iter().map(&mut weight).enumerate() {
            if weight > 0.0 && left >= 0.0 {
                (picked, left) = (place, left - weight);
            }
        }
        picked
    });
}

/// Fills the order, by asking which of the children not yet placed comes next.
fn draw_by(words: &mut [u32], mut pick: impl FnMut(&[u32]) -> usize) {
    let [_, order @ ..] = words else { return };
    for (child, place) in (0..).zip(order.iter_mut()) {
        *place = child;
    }
    for placed in 0..order.len().saturating_sub(1) {
        order.swap(placed, placed + pick(&order[placed..]));
    }
}

/// A tick of a random node: a Sequence if `goes_on` is success, and a Fallback if it is failure.
#[inline]
pub fn in_drawn_order<E: ?Sized>(
    words: &mut [u32],
    goes_on: Status,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let [place, order @ ..] = words else { return goes_on };
    while let Some(&child) = order.get(*place as usize) {
        let status = children.tick(child as usize, env);
        if status != goes_on {
            return status;
        }
        *place += 1;
    }
    goes_on
}

/// The child that a `Utility` runs on this tick. A score that is not a number is the lowest.
#[inline]
pub fn choose(words: &[u32], children: usize, margin: f64, score: impl FnMut(usize) -> f64) -> usize {
    let running = words.first().and_then(|word| word.checked_sub(1)).map(|child| child as usize);
    best(0, 0..children, running, margin, score)
}

#[inline(always)]
fn best(
    first: usize,
    candidates: impl Iterator<Item = usize>,
    running: Option<usize>,
    margin: f64,
    mut score: impl FnMut(usize) -> f64,
) -> usize {
    let (mut best, mut highest, mut to_beat) = (first, f64::NEG_INFINITY, None);
    for child in candidates {
        let score = score(child).max(f64::NEG_INFINITY);
        if score > highest {
            (best, highest) = (child, score);
        }
        if running == Some(child) {
            to_beat = Some((child, score));
        }
    }
    match to_beat {
        Some((_, score)) if highest > score && highest - score > margin => best,
        Some((child, _)) => child,
        None => best,
    }
}

/// A tick of a `Utility`, once its child is chosen.
#[inline]
pub fn utility<E: ?Sized>(
    words: &mut [u32],
    chosen: usize,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let [running, ..] = words else { return Status::Failure };
    if let Some(last) = (*running as usize).checked_sub(1)
        && (last != chosen || children.is_stopping(last))
    {
        children.halt(last, env);
        if children.is_stopping(last) {
            return Status::Running;
        }
    }
    *running = chosen as u32 + 1;
    children.tick(chosen, env)
}

/// A tick of a `Utility` that may fall through, or whose children linger. It may have to choose again, so it
/// is given the scores.
#[inline]
pub fn scored_utility<E: ?Sized>(
    words: &mut [u32],
    margin: f64,
    falls_through: bool,
    mut score: impl FnMut(usize) -> f64,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    loop {
        let [running, failed @ ..] = words else { return Status::Failure };
        let is_left = |child: &usize| failed.get(child / 32).is_none_or(|word| word >> (child % 32) & 1 == 0);
        let candidates = (0..children.len()).filter(is_left);
        let Some(first) = candidates.clone().next() else { return Status::Failure };
        let incumbent = (*running as usize).checked_sub(1).filter(|&child| !children.is_stopping(child));
        let chosen = best(first, candidates, incumbent, margin, &mut score);
        match (utility(words, chosen, children, env), words.get_mut(1 + chosen / 32)) {
            (Status::Failure, Some(word)) if falls_through => *word |= 1 << (chosen % 32),
            (status, _) => return status,
        }
        words[0] = 0;
    }
}

/// A tick of a `Finally`.
#[inline(always)]
pub fn finally<E: ?Sized>(words: &mut [u32], children: &mut impl Children<E>, env: &mut E) -> Status {
    let [body] = words else { return Status::Failure };
    if *body == 0 {
        *body = match children.tick(0, env) {
            Status::Running => return Status::Running,
            Status::Success => 1,
            Status::Failure => 2,
        };
    }
    match children.tick(1, env) {
        Status::Success => Status::from(*body == 1),
        cleanup @ (Status::Failure | Status::Running) => cleanup,
    }
}

/// A tick of a reactive node whose later children linger: a Sequence if `goes_on` is success, or else a Fallback.
#[inline(always)]
pub fn reactive<E: ?Sized>(
    _words: &mut [u32],
    goes_on: Status,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    for child in 0..children.len() {
        let status = children.tick(child, env);
        if status.is_running() {
            (child + 1..children.len()).for_each(|later| children.halt(later, env));
        }
        if status != goes_on {
            return status;
        }
    }
    goes_on
}

/// A tick of a `WhileDoElse` whose branches linger.
#[inline(always)]
pub fn while_do_else<E: ?Sized>(_words: &mut [u32], children: &mut impl Children<E>, env: &mut E) -> Status {
    let chosen = match children.tick(0, env) {
        Status::Success => 1,
        Status::Failure if children.len() == 2 => return Status::Failure,
        Status::Failure => 2,
        Status::Running => 0,
    };
    (1..children.len()).filter(|&branch| branch != chosen).for_each(|branch| children.halt(branch, env));
    if chosen == 0 { Status::Running } else { children.tick(chosen, env) }
}
