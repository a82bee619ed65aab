//! Writing a tick.

use super::bytes::{put_number, put_text, put_written};
use super::tick::code;
use bracetree_runtime::{Cause, Description, Event, Inspect, Observer, Status, Value};
use std::fmt::Write;
use std::time::Duration;

/// Tells one tree from another: its fingerprint, its revision, and a hash of its list of variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TreeKey(u64, u64, u64);

/// The observer that turns a tick into bytes.
#[derive(Debug)]
pub(crate) struct Capture {
    bytes: Vec<u8>,
    first_event: usize,
    /// That of the tree that the events so far are about.
    revision: u64,
    values: bool,
}

impl Capture {
    pub fn new(values: bool) -> Self {
        Capture { bytes: Vec::new(), first_event: 0, revision: 0, values }
    }

    pub fn values(&self) -> bool {
        self.values
    }

    pub fn begin(&mut self, number: u64, time: Duration) {
        self.bytes.clear();
        self.bytes.push(code::HALTED);
        put_number(&mut self.bytes, number);
        put_number(&mut self.bytes, time.as_secs() * 1_000_000 + u64::from(time.subsec_micros()));
        self.first_event = self.bytes.len();
    }

    /// Ends the tick, or the halt if there is no status, and says which tree it belongs to.
    pub fn end(&mut self, tree: &(impl Inspect + ?Sized), status: Option<Status>) -> TreeKey {
        let description = tree.description();
        self.keep_to(&description);
        self.bytes[0] = status.map_or(code::HALTED, status_code);
        self.bytes.push(0);
        let mut names = 0u64;
        if self.values {
            tree.variables(&mut |variable| {
                let call = variable.call().map_or(u64::MAX, |call| call.get().into());
                let parts = variable.name().bytes().map(u64::from).chain([call]);
                names = parts.fold(names, |hash, part| (hash ^ part).wrapping_mul(0x100_0000_01b3));
                put_value(&mut self.bytes, variable.value());
            });
        }
        TreeKey(description.fingerprint(), description.revision(), names)
    }

    /// The tick that last ended.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A tree may be reloaded within a tick, and the ids of the old one mean nothing in the new one.
    #[inline]
    fn keep_to(&mut self, tree: &Description<'_>) {
        if tree.revision() != self.revision {
            self.revision = tree.revision();
            self.bytes.truncate(self.first_event);
        }
    }

    #[inline(never)]
    fn put_details(&mut self, event: Event<'_>) {
        let bytes = &mut self.bytes;
        match event {
            Event::Write(_, name, value) => {
                put_text(bytes, name);
                put_value(bytes, if self.values { value } else { Value::Opaque });
            }
            Event::Fault(_, Cause::Unset(name)) => {
                bytes.push(code::UNSET_CAUSE);
                put_text(bytes, name);
            }
            Event::Fault(_, cause) => {
                let place = code::PLAIN_CAUSES.iter().position(|&plain| plain == cause);
                bytes.push(place.expect("every cause has a code") as u8 + 1);
            }
            _ => {}
        }
    }
}

impl Observer for Capture {
    #[inline]
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        self.keep_to(tree);
        let code = match event {
            Event::Result(_, status) => status_code(status),
            Event::Halt(_) => code::HALTED,
            Event::Start(_) => code::START,
            Event::Resume(_) => code::RESUME,
            Event::Write(..) => code::WRITE,
            Event::Fault(_, cause) if has_code(cause) => code::FAULT,
            _ => return,
        };
        put_number(&mut self.bytes, 1 + u64::from(event.node().get()) * 8 + u64::from(code));
        if code >= code::WRITE {
            self.put_details(event);
        }
    }
}

fn has_code(cause: Cause<'_>) -> bool {
    matches!(cause, Cause::Unset(_)) || code::PLAIN_CAUSES.contains(&cause)
}

#[inline]
fn status_code(status: Status) -> u8 {
    match status {
        Status::Success => code::SUCCESS,
        Status::Failure => code::FAILURE,
        Status::Running => code::RUNNING,
    }
}

fn put_value(bytes: &mut Vec<u8>, value: Value<'_>) {
    match value {
        Value::Unset => put_number(bytes, code::UNSET_VALUE),
        Value::Shown(value) => put_written(bytes, code::SHOWN_VALUE, |out| write!(out, "{value:?}")),
        _ => put_number(bytes, code::OPAQUE_VALUE),
    }
}
