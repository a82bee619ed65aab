//! The parallel nodes, where a child can be skipped. Such a child is ticked again on the next tick.
//!
//! A skip reaches them as a success, so two helpers follow their real children. The first succeeds if the child
//! that was ticked last was skipped. The second makes the node's own success a skip.

use crate::{Children, Status};

/// How many of their children are those helpers.
pub const SKIP_HELPERS: usize = 2;

/// Ticks a child unless it has finished. Gives the successes and failures so far, and whether it was skipped.
#[inline]
fn tally<E: ?Sized>(
    words: &mut [u32],
    index: usize,
    children: &mut impl Children<E>,
    env: &mut E,
) -> ([u32; 2], bool) {
    let [successes, failures, finished @ ..] = words else { return ([0; 2], false) };
    let bit = 1 << (index % 32);
    if let Some(word) = finished.get_mut(index / 32).filter(|word| **word & bit == 0) {
        match children.tick(index, env) {
            Status::Success if children.tick(children.len() - SKIP_HELPERS, env).is_success() => {
                return ([*successes, *failures], true);
            }
            Status::Success => (*successes, *word) = (successes.wrapping_add(1), *word | bit),
            Status::Failure => (*failures, *word) = (failures.wrapping_add(1), *word | bit),
            Status::Running => {}
        }
    }
    ([*successes, *failures], false)
}

/// A tick of a `Parallel`. Skips count as successes if its `success_count` was counted back from all children.
#[inline]
pub fn parallel_with_skips<E: ?Sized>(
    words: &mut [u32],
    (success_count, counts_skips): (u32, bool),
    failure_count: u32,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let (count, mut skips) = (children.len().saturating_sub(SKIP_HELPERS), 0);
    let out_of_reach = (count as u32 + 1).saturating_sub(success_count);
    for index in 0..count {
        let ([successes, failures], is_skipped) = tally(words, index, children, env);
        skips += u32::from(is_skipped);
        if successes.saturating_add(if counts_skips { skips } else { 0 }) >= success_count {
            return Status::Success;
        }
        if failures >= failure_count.min(out_of_reach) {
            return Status::Failure;
        }
    }
    if skips as usize == count { children.tick(count + 1, env) } else { Status::Running }
}

/// A tick of a `ParallelAll`.
#[inline]
pub fn parallel_all_with_skips<E: ?Sized>(
    words: &mut [u32],
    max_failures: u32,
    children: &mut impl Children<E>,
    env: &mut E,
) -> Status {
    let (count, mut skips, mut ended) = (children.len().saturating_sub(SKIP_HELPERS), 0, [0; 2]);
    for index in 0..count {
        let (so_far, is_skipped) = tally(words, index, children, env);
        (ended, skips) = (so_far, skips + usize::from(is_skipped));
    }
    let [successes, failures] = ended;
    if skips == count {
        children.tick(count + 1, env)
    } else if (successes.saturating_add(failures) as usize) < count - skips {
        Status::Running
    } else {
        Status::from(failures < max_failures)
    }
}
