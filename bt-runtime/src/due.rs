//! When a tree needs its next tick.

use core::time::Duration;

/// When a tree needs its next tick. The sooner one is the less.
///
/// Its waker may ask for one sooner. So should a host that changes a variable, or has news for the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Due {
    /// On the next frame.
    Now,
    /// When the environment's clock reads this.
    At(Duration),
    /// When it is woken.
    Woken,
}
