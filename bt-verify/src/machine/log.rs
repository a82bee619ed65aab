//! What is written down when one run is made again.

use crate::precision::Detail;
use crate::value::Slot;
use bracetree_compiler::ir::{RegisterId, VariableId};
use bracetree_runtime::engine::{Notes, Order, Probe, Stop};
use bracetree_runtime::{Cause, Status};

#[derive(Default)]
pub struct Log<'m> {
    pub entries: Vec<Entry<'m>>,
    /// How each turn ended.
    pub turns: Vec<u64>,
    /// What was not followed, by the turn that depended on it.
    pub skimmed: Vec<(usize, Detail)>,
}

#[derive(Clone, Debug)]
pub enum Entry<'m> {
    /// The host calls `tick` or `stop`.
    Call {
        stops: bool,
    },
    /// That call ends, with these nodes as the running points.
    Return(Status, Vec<u32>),
    Told(Told<'m>),
    /// A variable is assigned. An observer is told of that if it has a node, and a name there.
    Assigned(VariableId, Slot<'m>, Option<(u32, &'m str)>),
    /// A node may have written a variable: what is found out later says whether, and what.
    Offered(VariableId, (u32, &'m str)),
    /// More is found out about a variable.
    Narrowed(VariableId, Slot<'m>),
    WoundDown(u32, Status),
    /// A node gives an `Err`.
    Erred(u32),
    /// A timer is started.
    Stamped(RegisterId),
    /// Whether so many nanoseconds have passed for a timer. For one that has periods, no means that none have.
    Timed {
        timer: RegisterId,
        time: i128,
        has_passed: bool,
        has_periods: bool,
    },
    Guess(Option<u32>, Guess),
    /// An event of this node breaks the rule.
    Broke(u32),
}

/// What an engine tells its probe.
#[derive(Clone, Copy, Debug)]
pub enum Told<'m> {
    Notes(Notes),
    Halted(Notes, u32),
    Obeyed(Notes, Stop, Order, Status),
    Fault(u32, Cause<'m>),
}

impl Told<'_> {
    pub fn to(self, probe: &mut impl Probe) {
        match self {
            Told::Notes(notes) => probe.note(notes.0),
            Told::Halted(path, from) => probe.halted(path.0, from),
            Told::Obeyed(path, before, order, status) => probe.obeyed(path.0, before, order, status),
            Told::Fault(node, cause) => probe.fault(node, cause),
        }
    }
}

/// What the model cannot know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    Value,
    Arithmetic,
    Count,
    Time,
    Scores,
    Control,
    ClockJump,
}

impl Guess {
    pub fn text(self) -> &'static str {
        match self {
            Guess::Value => "a value that is not known",
            Guess::Arithmetic => "whether arithmetic on values that are not known fails",
            Guess::Count => "a count or a list that is not known",
            Guess::Time => "a time that is not known",
            Guess::Scores => "scores or weights that are not known",
            Guess::Control => "what a control node written in Rust does",
            Guess::ClockJump => "the clock moving on within a tick",
        }
    }
}
