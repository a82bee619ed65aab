//! Writing a tick.

use super::bytes::{put_number, put_text, put_written};
use super::tick::code;
use bracetree_runtime::{Cause, Description, Event, Inspect, NodeId, Observer, Status, Value};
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
    fn put_head(&mut self, tree: &Description<'_>, head: u64) {
        self.keep_to(tree);
        put_number(&mut self.bytes, head);
    }

    #[inline(never)]
    fn put_with_details(&mut self, tree: &Description<'_>, event: &Event<'_>) {
        match *event {
            Event::Write(node, name, value) => {
                self.put_head(tree, head(node, code::WRITE));
                put_text(&mut self.bytes, name);
                put_value(&mut self.bytes, if self.values { value } else { Value::Opaque });
            }
            Event::Fault(node, Cause::Unset(name)) => {
                self.put_head(tree, head(node, code::FAULT));
                self.bytes.push(code::UNSET_CAUSE);
                put_text(&mut self.bytes, name);
            }
            Event::Fault(node, cause) => {
                if let Some(place) = code::PLAIN_CAUSES.iter().position(|&plain| plain == cause) {
                    self.put_head(tree, head(node, code::FAULT));
                    self.bytes.push(place as u8 + 1);
                }
            }
            _ => {}
        }
    }
}

impl Observer for Capture {
    /// The usual event takes no call and no branch on its length, which would be hard to predict.
    #[inline]
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        let head = match event {
            Event::Start(node) => head(node, code::START),
            Event::Resume(node) => head(node, code::RESUME),
            Event::Result(node, status) => head(node, status_code(status)),
            Event::Halt(node) => head(node, code::HALTED),
            _ => return self.put_with_details(tree, &event),
        };
        let length = self.bytes.len();
        if head >= 1 << 14 || self.bytes.capacity() - length < 2 || tree.revision() != self.revision {
            return self.put_head(tree, head);
        }
        let is_long = head >= 0x80;
        self.bytes.extend_from_slice(&[head as u8 | u8::from(is_long) << 7, (head >> 7) as u8]);
        self.bytes.truncate(length + 1 + usize::from(is_long));
    }
}

/// The number that an event starts with.
#[inline]
fn head(node: NodeId, code: u8) -> u64 {
    1 + u64::from(node.get()) * 8 + u64::from(code)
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
