//! Ready-made observers, for `tick_with` and `halt_with`.
//!
//! | Observer | Tells | Feature |
//! |---|---|---|
//! | [`LastTick`] | what each node did on the last tick | `alloc` |
//! | [`Why`] | which leaf or expression made a node fail, and what halted one | `alloc` |
//! | [`Profile`] | how often each node ran, and for how long | `alloc`; `std` for the real time |
//! | `Tracing` | all of it to the `tracing` crate | `tracing` |
//!
//! A pair of them is an observer too: `tree.tick_with(&mut env, &mut (&mut last, &mut why))`. An observer
//! of your own learns the cause of each halt from [`Halts`].

mod halts;
mod last_tick;
mod profile;
mod text;
#[cfg(feature = "tracing")]
mod tracing;
mod why;

#[cfg(feature = "tracing")]
pub use self::tracing::Tracing;
pub use halts::{HaltCause, Halts};
pub use last_tick::{LastTick, Visit};
pub use profile::{Profile, Tally};
pub use why::{Explanation, Link, Why};

use crate::{Cause, Event, NodeId};
use alloc::boxed::Box;

/// Whether a tick of the whole tree begins with this event.
fn opens_tick(event: &Event<'_>) -> bool {
    matches!(event, Event::Start(NodeId::ROOT) | Event::Resume(NodeId::ROOT))
}

/// A [`Cause`] that outlives its event.
#[derive(Clone, Debug, PartialEq, Eq)]
enum KeptCause {
    Unset(Box<str>),
    Error(Box<str>),
    Other(Cause<'static>),
}

impl KeptCause {
    fn new(cause: Cause<'_>) -> Self {
        KeptCause::Other(match cause {
            Cause::Unset(variable) => return KeptCause::Unset(variable.into()),
            Cause::Error(error) => return KeptCause::Error(error.into()),
            Cause::NoElement => Cause::NoElement,
            Cause::Timeout => Cause::Timeout,
            Cause::Cooldown => Cause::Cooldown,
            Cause::Overflow => Cause::Overflow,
            Cause::DivisionByZero => Cause::DivisionByZero,
            Cause::OutOfRange => Cause::OutOfRange,
            Cause::StopFailed => Cause::StopFailed,
        })
    }

    fn get(&self) -> Cause<'_> {
        match self {
            KeptCause::Unset(variable) => Cause::Unset(variable),
            KeptCause::Error(error) => Cause::Error(error),
            KeptCause::Other(cause) => *cause,
        }
    }
}
