//! Reading a tick.

use super::bytes::{Flaw, Reader};
use super::outline::Outline;
use bracetree_runtime::{Cause, Due, Event, NodeId, Status, Value};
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

    pub const NOW: u8 = 0;
    pub const AT: u8 = 1;
    pub const WOKEN: u8 = 2;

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
    pub const ERROR_CAUSE: u8 = 67;
    pub const SKIPPED: u8 = 68;
    /// A poll's last event, about the node that needs the next tick or, for `DUE_UNASKED`, about none.
    pub const DUE: u8 = 69;
    pub const DUE_UNASKED: u8 = 70;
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

/// When the next tick is due, and the node that needs it.
pub(crate) type Needed = (Due, Option<NodeId>);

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
        let (mut rest, _) = self.read_events(tree, |_| {})?;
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
        let mut rest = self.read_events(tree, |_| {}).map_or(Reader(&[]), |(rest, _)| rest);
        std::iter::from_fn(move || RecordedValue::read(&mut rest).ok())
    }

    /// What a poll said of the next tick.
    pub fn due(&self, tree: &Outline) -> Option<Needed> {
        self.read_events(tree, |_| {}).ok()?.1
    }

    /// Gives what follows the events, and what is due.
    fn read_events(
        &self,
        tree: &Outline,
        mut take: impl FnMut(Event<'_>),
    ) -> Result<(Reader<'a>, Option<Needed>), Flaw> {
        let mut needed = None;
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
                code::FAULT => match reader.byte()? {
                    kind @ (code::DUE | code::DUE_UNASKED) => {
                        needed = Some((due(&mut reader)?, (kind == code::DUE).then_some(node)))
                    }
                    kind => take(rare_event(node, kind, &mut reader)?),
                },
                other => take(status(other).map_or(Event::Halt(node), |status| Event::Result(node, status))),
            }
        }
        Ok((reader, needed))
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

fn due(reader: &mut Reader) -> Result<Due, Flaw> {
    Ok(match reader.byte()? {
        code::NOW => Due::Now,
        code::AT => {
            let (seconds, nanos) =
                (reader.number()?, reader.below(1_000_000_000, "a time has too many nanoseconds")?);
            Due::At(Duration::new(seconds, nanos as u32))
        }
        code::WOKEN => Due::Woken,
        _ => return Err("a poll is due in an unknown way"),
    })
}

fn rare_event<'a>(node: NodeId, kind: u8, reader: &mut Reader<'a>) -> Result<Event<'a>, Flaw> {
    Ok(match kind {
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
