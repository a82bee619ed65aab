//! The rules that generated code and the interpreter both call. It may change in any release.

pub mod arithmetic;
pub mod controls;
mod declared;
mod deferred;
mod errors;
mod hints;
mod notes;
pub mod outline;
mod patient;
mod probe;
#[cfg(feature = "alloc")]
pub mod progress;
#[cfg(feature = "std")]
pub mod refusals;
pub mod rules;
mod served;
mod show;
mod sleeper;
mod stop;
pub mod stopping;
pub mod timers;
mod watcher;

use crate::{NodeId, Status, Value, Variable};
use core::fmt::Debug;

pub use crate::alarm::Alarm;
pub use crate::description::Row;
pub use crate::variable::Lend;
pub use declared::{Copied, Declared};
pub use deferred::Deferred;
pub use errors::{attempted, tell_of_error};
pub use hints::{Cue, Habits, Hinted, Hints, Scope};
pub use notes::{Note, Notes};
pub use patient::{Patient, standing};
pub use probe::{LendWake, Probe};
pub use served::{Request, children};
pub use show::{Show, ShowDebug, ShowOpaque};
pub use sleeper::{Sleeper, polled, polled_stop};
#[cfg(feature = "serde")]
pub(crate) use stop::Phase;
pub use stop::{Order, Plan, Stop, StopWords, WHOLE};
pub use watcher::Watcher;

/// What the body of a `do` leaf may give.
#[diagnostic::on_unimplemented(
    message = "a `do` leaf gives `bool`, `Status` or `()`, but this one gives `{Self}`",
    label = "end it with `;` to succeed"
)]
pub trait LeafResult: Into<Status> {}

impl LeafResult for Status {}
impl LeafResult for bool {}
impl LeafResult for () {}

/// What the body of a `do` leaf in a guard may give.
#[diagnostic::on_unimplemented(
    message = "a `do` leaf in a guard gives `bool` or `()`, but this one gives `{Self}`",
    label = "a guard cannot run on"
)]
pub trait GuardResult: LeafResult {}

impl GuardResult for bool {}
impl GuardResult for () {}

/// Tells the optimiser that a branch is seldom taken.
#[cold]
#[inline]
pub fn seldom() {}

/// The status for what a leaf gave.
#[inline(always)]
pub fn status(result: impl LeafResult) -> Status {
    result.into()
}

/// The value of an optional `dyn Debug` input.
#[inline(always)]
pub fn debug_option<T: Debug>(value: &Option<T>) -> Option<&dyn Debug> {
    value.as_ref().map(|value| value as &dyn Debug)
}

/// A variable of the subtree that is called at node `call`, or else of the root.
#[inline]
pub fn variable<'a>(call: Option<u32>, name: &'a str, value: Value<'a>) -> Variable<'a> {
    Variable { call: call.map(NodeId::new), name, value }
}

/// A place in a text.
#[inline]
pub fn position(file: &str, line: u32, column: u32) -> crate::Position<'_> {
    crate::Position { file, line, column }
}
