//! Writing a tick.

use super::bytes::{put_number, put_text, put_written};
use super::tick::code;
use bracetree_runtime::{Cause, Description, Due, Event, Inspect, NodeId, Observer, Status, Value};
use std::fmt::Write;
use std::time::Duration;

/// Tells one tree from another: its fingerprint, its revision, and a hash of its list of variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TreeKey(u64, u64, u64);

/// The observer that turns a tick into bytes.
#[derive(Debug, Default)]
pub(crate) struct Capture {
    bytes: Vec<u8>,
    first_event: usize,
    /// That of the tree that the events so far are about.
    revision: u64,
    values: bool,
    /// The oldest version of the format that has all the events so far.
    version: u32,
    /// The values that the last tick left are the end of `last`.
    last: Vec<u8>,
    last_values: usize,
    last_tree: TreeKey,
    /// False after a tick that panicked.
    has_ended: bool,
    /// What a reload within this tick did to the tree before, as a halt of that tree.
    reloaded: Option<(TreeKey, Vec<u8>)>,
    /// The results to give in place of some leaves of the tree with this fingerprint.
    pub forced: (u64, Vec<(NodeId, Status)>),
}

impl Capture {
    pub fn new(values: bool) -> Self {
        Capture { values, version: 1, ..Capture::default() }
    }

    pub fn values(&self) -> bool {
        self.values
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn has_events(&self) -> bool {
        self.bytes.len() > self.first_event
    }

    pub fn begin(&mut self, number: u64, time: Duration) {
        if std::mem::take(&mut self.has_ended) {
            std::mem::swap(&mut self.bytes, &mut self.last);
        }
        self.reloaded = None;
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
        (self.last_values, self.has_ended) = (self.bytes.len(), true);
        let mut names = 0u64;
        if self.values {
            tree.variables(&mut |variable| {
                let call = variable.call().map_or(u64::MAX, |call| call.get().into());
                let parts = variable.name().bytes().map(u64::from).chain([call]);
                names = parts.fold(names, |hash, part| (hash ^ part).wrapping_mul(0x100_0000_01b3));
                put_value(&mut self.bytes, variable.value());
            });
        }
        self.last_tree = TreeKey(description.fingerprint(), description.revision(), names);
        self.last_tree
    }

    /// The tick that last ended.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The halt that comes before it, if it began with a reload that halted something, and that halt's tree.
    pub fn reloaded(&self) -> Option<(TreeKey, &[u8])> {
        self.reloaded.as_ref().map(|(tree, halt)| (*tree, &**halt))
    }

    /// Whether that halt is all that happened.
    #[inline]
    pub fn is_only_a_reload(&self) -> bool {
        self.reloaded.is_some() && self.bytes[0] == code::HALTED && self.last_values == self.first_event + 1
    }

    /// A tree may be reloaded within a tick, and the ids of the old one mean nothing in the new one.
    #[inline]
    fn keep_to(&mut self, tree: &Description<'_>) {
        if tree.revision() != self.revision {
            self.change_tree(tree.revision());
        }
    }

    #[cold]
    fn change_tree(&mut self, revision: u64) {
        if self.has_events() && self.last_tree.1 == self.revision && !self.last.is_empty() {
            let halt = [&self.bytes[..], &[0], &self.last[self.last_values..]].concat();
            self.reloaded = Some((self.last_tree, halt));
        }
        self.revision = revision;
        self.bytes.truncate(self.first_event);
    }

    fn put_rare(&mut self, tree: &Description<'_>, node: NodeId, number: u8) {
        self.put_head(tree, head(node, code::FAULT));
        self.bytes.push(number);
        if number > code::LAST_OF_VERSION_1 {
            self.version = 2;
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
                self.put_rare(tree, node, code::UNSET_CAUSE);
                put_text(&mut self.bytes, name);
            }
            Event::Fault(node, Cause::Error(error)) => {
                self.put_rare(tree, node, code::ERROR_CAUSE);
                put_text(&mut self.bytes, if self.values { error } else { "_" });
            }
            Event::Fault(node, cause) => {
                if let Some(place) = code::PLAIN_CAUSES.iter().position(|&plain| plain == cause) {
                    self.put_rare(tree, node, place as u8 + 1);
                }
            }
            Event::Skipped(node) => self.put_rare(tree, node, code::SKIPPED),
            Event::Stopping(node) => self.put_rare(tree, node, code::STOPPING),
            Event::Stopped(node, Status::Failure) => self.put_rare(tree, node, code::STUCK),
            Event::Stopped(node, _) => self.put_rare(tree, node, code::STOPPED),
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

    fn due(&mut self, tree: &Description<'_>, due: Due, node: Option<NodeId>) {
        self.put_rare(
            tree,
            node.unwrap_or(NodeId::ROOT),
            if node.is_some() { code::DUE } else { code::DUE_UNASKED },
        );
        match due {
            Due::Now => self.bytes.push(code::NOW),
            Due::At(time) => {
                self.bytes.push(code::AT);
                put_number(&mut self.bytes, time.as_secs());
                put_number(&mut self.bytes, time.subsec_nanos().into());
            }
            Due::Woken => self.bytes.push(code::WOKEN),
        }
    }

    #[inline]
    fn force(&mut self, tree: &Description<'_>, leaf: NodeId) -> Option<Status> {
        let (fingerprint, results) = &self.forced;
        let &(_, status) = results.iter().find(|&&(node, _)| node == leaf)?;
        (*fingerprint == tree.fingerprint()).then_some(status)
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
