//! Reading a tick.

use super::bytes::{Flaw, Reader};
use super::outline::Outline;
use bracetree_runtime::{Cause, Event, NodeId, Status, Value};
use std::fmt;
use std::time::Duration;

/// The numbers that stand for things in a file. None may ever change.
pub(super) mod code {
    use bracetree_runtime::Cause;

    pub const SUCCESS: u8 = 0;
    pub const FAILURE: u8 = 1;
    pub const RUNNING: u8 = 2;
    pub const HALTED: u8 = 3;
    pub const START: u8 = 4;
    pub const RESUME: u8 = 5;
    pub const WRITE: u8 = 6;
    pub const FAULT: u8 = 7;

    pub const UNSET_VALUE: u64 = 0;
    pub const OPAQUE_VALUE: u64 = 1;
    pub const SHOWN_VALUE: u64 = 2;

    pub const UNSET_CAUSE: u8 = 0;
    /// Numbered from 1.
    pub const PLAIN_CAUSES: [Cause<'static>; 7] = [
        Cause::Timeout,
        Cause::Cooldown,
        Cause::Overflow,
        Cause::DivisionByZero,
        Cause::OutOfRange,
        Cause::StopFailed,
        Cause::NoElement,
    ];
    /// The highest number that may follow `FAULT` in version 1.
    pub const LAST_OF_VERSION_1: u8 = 5;

    // Version 1 took all eight codes, so later events follow `FAULT` in place of a cause.
    pub const STOPPING: u8 = 64;
    pub const STOPPED: u8 = 65;
    pub const STUCK: u8 = 66;
    pub const SKIPPED: u8 = 68;
    pub const ERROR_CAUSE: u8 = 67;
}

/// A value as it was recorded. It displays as [`Value`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordedValue<'a> {
    /// The variable had no value.
    Unset,
    /// It had a value whose type is not `Debug`.
    Opaque,
    /// What the value's `Debug` wrote, cut to 1,024 bytes.
    Text(&'a str),
}

impl<'a> RecordedValue<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self, Flaw> {
        Ok(match reader.number()? {
            code::UNSET_VALUE => RecordedValue::Unset,
            code::OPAQUE_VALUE => RecordedValue::Opaque,
            length => RecordedValue::Text(reader.text_of(length - code::SHOWN_VALUE)?),
        })
    }

    fn lend<R>(self, take: impl FnOnce(Value<'_>) -> R) -> R {
        match self {
            RecordedValue::Unset => take(Value::Unset),
            RecordedValue::Opaque => take(Value::Opaque),
            RecordedValue::Text(text) => take(Value::Shown(&format_args!("{text}"))),
        }
    }
}

impl fmt::Display for RecordedValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lend(|value| value.fmt(f))
    }
}

/// A tick whose events and values have not been read yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    /// `None` for a halt.
    pub status: Option<Status>,
    pub number: u64,
    pub time: Duration,
    rest: Reader<'a>,
}

impl<'a> Body<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Flaw> {
        let mut rest = Reader(bytes);
        let status = match rest.byte()? {
            code::HALTED => None,
            other => Some(status(other).ok_or("a tick has an unknown result")?),
        };
        Ok(Body { status, number: rest.number()?, time: Duration::from_micros(rest.number()?), rest })
    }

    /// For a tick that [`Body::check`] has passed, or that this process has just written.
    pub fn of_checked(bytes: &'a [u8]) -> Self {
        Body::read(bytes).expect("the tick has been checked")
    }

    pub fn check(&self, tree: &Outline) -> Result<(), Flaw> {
        let mut rest = self.read_events(tree, |_| {})?;
        for _ in &tree.variables {
            RecordedValue::read(&mut rest)?;
        }
        rest.end()
    }

    pub fn events(&self, tree: &Outline, take: impl FnMut(Event<'_>)) {
        _ = self.read_events(tree, take);
    }

    /// The value of each of the tree's variables after the tick.
    pub fn values(&self, tree: &Outline) -> impl Iterator<Item = RecordedValue<'a>> + use<'a> {
        let mut rest = self.read_events(tree, |_| {}).unwrap_or(Reader(&[]));
        std::iter::from_fn(move || RecordedValue::read(&mut rest).ok())
    }

    /// Gives what follows the events.
    fn read_events(&self, tree: &Outline, mut take: impl FnMut(Event<'_>)) -> Result<Reader<'a>, Flaw> {
        let (mut reader, limit) = (self.rest, 1 + tree.description().node_count() * 8);
        while let Some(event) =
            reader.below(limit, "an event is about a node that its tree lacks")?.checked_sub(1)
        {
            let node = NodeId::new((event / 8) as u32);
            match (event % 8) as u8 {
                code::START => take(Event::Start(node)),
                code::RESUME => take(Event::Resume(node)),
                code::WRITE => {
                    let name = reader.text()?;
                    RecordedValue::read(&mut reader)?.lend(|value| take(Event::Write(node, name, value)));
                }
                code::FAULT => take(rare_event(node, &mut reader)?),
                other => take(status(other).map_or(Event::Halt(node), |status| Event::Result(node, status))),
            }
        }
        Ok(reader)
    }
}

fn status(code: u8) -> Option<Status> {
    match code {
        code::SUCCESS => Some(Status::Success),
        code::FAILURE => Some(Status::Failure),
        code::RUNNING => Some(Status::Running),
        _ => None,
    }
}

fn rare_event<'a>(node: NodeId, reader: &mut Reader<'a>) -> Result<Event<'a>, Flaw> {
    Ok(match reader.byte()? {
        code::STOPPING => Event::Stopping(node),
        code::SKIPPED => Event::Skipped(node),
        code::STOPPED => Event::Stopped(node, Status::Success),
        code::STUCK => Event::Stopped(node, Status::Failure),
        code::UNSET_CAUSE => Event::Fault(node, Cause::Unset(reader.text()?)),
        code::ERROR_CAUSE => Event::Fault(node, Cause::Error(reader.text()?)),
        plain => {
            let cause =
                code::PLAIN_CAUSES.get(usize::from(plain) - 1).ok_or("a failure has an unknown cause")?;
            Event::Fault(node, *cause)
        }
    })
}
