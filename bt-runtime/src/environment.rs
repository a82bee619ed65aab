//! What timed and random nodes ask of the environment.

use core::time::Duration;

/// The time, for trees with timed nodes such as `Timeout` and `Wait`.
///
/// The engines read no clock of their own, so a run can be paused, replayed and rolled back.
#[diagnostic::on_unimplemented(
    message = "this tree has a timed node, so `{Self}` must implement `bracetree::Clock`",
    label = "this environment has no clock",
    note = "add `impl bracetree::Clock for {Self} {{ fn now(&self) -> core::time::Duration {{ ... }} }}`"
)]
pub trait Clock {
    /// The time since any fixed moment. While it is before a timer's start, no time has passed for that timer.
    fn now(&self) -> Duration;
}

/// Chance, for trees with `RandomSequence` or `RandomFallback`.
#[diagnostic::on_unimplemented(
    message = "this tree has a random node, so `{Self}` must implement `bracetree::Random`",
    label = "this environment has no random source",
    note = "add `impl bracetree::Random for {Self} {{ fn next_u32(&mut self) -> u32 {{ ... }} }}`"
)]
pub trait Random {
    /// A number drawn evenly from the whole range of `u32`.
    fn next_u32(&mut self) -> u32;
}
