//! From an engine's few calls to an observer's events.
//!
//! Most nodes leave no trace in the lowered program, so each jump names a list of notes that says which
//! nodes start and end on the way.

use super::notes::{Note, Notes};
use super::stop::{Order, Phase, Stop};
use crate::{Cause, Description, Event, NodeId, Observer, Status, Value};

/// Is told what an engine does. Every method of `()` is empty, so an unobserved tick pays nothing.
///
/// Node ids count from the root of the shared subtree that was last entered.
pub trait Probe {
    /// Whether anyone listens.
    const LISTENS: bool;

    /// The engine takes a jump with these notes.
    #[inline(always)]
    fn note(&mut self, _notes: u32) {}

    /// A resume point with this path has been halted, and its ancestors with it as far up as id `from`.
    #[inline(always)]
    fn halted(&mut self, _path: u32, _from: u32) {}

    /// A lingering point with this path, whose region's stop was `before`, has followed an order and given `status`.
    #[inline(always)]
    fn obeyed(&mut self, _path: u32, _before: Stop, _order: Order, _status: Status) {}

    /// Whether a leaf that is about to be ticked succeeds, if a debugger has forced its result.
    #[inline(always)]
    fn forced(&mut self, _leaf: u32) -> Option<bool> {
        None
    }

    /// A node wrote a variable.
    #[inline(always)]
    fn wrote(&mut self, _node: u32, _variable: &str, _value: Value<'_>) {}

    /// A node is about to fail.
    #[inline(always)]
    fn fault(&mut self, _node: u32, _cause: Cause<'_>) {}

    /// The engine enters the shared subtree that is called at this node.
    #[inline(always)]
    fn enter(&mut self, _call: u32) {}

    /// The engine leaves the shared subtree that is called at this node.
    #[inline(always)]
    fn leave(&mut self, _call: u32) {}
}

impl Probe for () {
    const LISTENS: bool = false;
}

/// The probe that tells an observer.
pub struct Watcher<'a> {
    observer: &'a mut dyn Observer,
    tree: Description<'a>,
    notes: &'a [u8],
    base: u32,
    /// A path whose running results are not told yet, and its base.
    preempting: Option<(Notes, u32)>,
    last_halted: NodeId,
}

impl<'a> Watcher<'a> {
    /// A probe for the tree with this description and table of notes.
    #[inline]
    pub fn new(observer: &'a mut dyn Observer, tree: Description<'a>, notes: &'a [u8]) -> Self {
        Watcher { observer, tree, notes, base: 0, preempting: None, last_halted: NodeId::ROOT }
    }

    fn id(&self, node: u32) -> NodeId {
        NodeId::new(self.base + node)
    }

    fn tell(&mut self, event: Event<'_>) {
        if let Some((path, base)) = self.preempting.take() {
            self.tell_running(path, base, event.node(), false);
        }
        self.observer.event(&self.tree, event);
    }

    /// Tells of the running results of those nodes of a path that are above `halted`, or else of the others.
    #[cold]
    fn tell_running(&mut self, path: Notes, base: u32, halted: NodeId, above: bool) {
        for id in path.path(self.notes).map(|node| NodeId::new(base + node)) {
            if self.tree.node(id).is_some_and(|node| node.contains(halted)) == above {
                self.observer.event(&self.tree, Event::Result(id, Status::Running));
            }
        }
    }

    /// A path lists a node before its ancestors, which resume before it.
    fn resume(&mut self, path: Notes, levels: u16) {
        if let Some((Note::Running(node), parent)) = path.split(self.notes) {
            if levels > 1 {
                self.resume(parent, levels - 1);
            }
            self.tell(Event::Resume(self.id(node)));
        }
    }
}

impl Probe for Watcher<'_> {
    const LISTENS: bool = true;

    fn note(&mut self, notes: u32) {
        let mut rest = Notes(notes);
        while let Some((note, next)) = rest.split(self.notes) {
            match note {
                Note::Start(node) => self.tell(Event::Start(self.id(node))),
                Note::Success(node) => self.tell(Event::Result(self.id(node), Status::Success)),
                Note::Failure(node) => self.tell(Event::Result(self.id(node), Status::Failure)),
                Note::Running(node) => self.tell(Event::Result(self.id(node), Status::Running)),
                Note::TimedOut(node) => self.fault(node, Cause::Timeout),
                Note::Cooling(node) => self.fault(node, Cause::Cooldown),
                Note::StopFailed(node) => self.fault(node, Cause::StopFailed),
                Note::Preempting(path) => self.preempting = Some((path, self.base)),
                Note::Preempted(path) => match self.preempting.take() {
                    Some(_) => self.note(path.0),
                    None => self.tell_running(path, self.base, self.last_halted, true),
                },
                Note::Resume(path, levels) => self.resume(path, levels),
            }
            rest = next;
        }
    }

    fn halted(&mut self, path: u32, from: u32) {
        for node in Notes(path).path(self.notes).take_while(|&node| node >= from) {
            self.last_halted = self.id(node);
            self.tell(Event::Halt(self.last_halted));
        }
    }

    fn obeyed(&mut self, path: u32, before: Stop, order: Order, status: Status) {
        let (base, from) = (self.base, order.from.min(before.from()));
        for node in Notes(path).path(self.notes).map(|node| base + node).take_while(|&node| node >= from) {
            let (id, is_new) = (NodeId::new(node), node < before.from());
            if is_new {
                self.tell(Event::Halt(id));
            }
            match status {
                Status::Running if is_new || order.steps => self.tell(Event::Stopping(id)),
                Status::Running => {}
                Status::Success if is_new => {}
                _ if !is_new && before.phase() == Phase::Quiet => {}
                Status::Success | Status::Failure => self.tell(Event::Stopped(id, status)),
            }
        }
    }

    fn forced(&mut self, leaf: u32) -> Option<bool> {
        let leaf = self.id(leaf);
        self.observer.force(&self.tree, leaf).map(Status::is_success)
    }

    fn wrote(&mut self, node: u32, variable: &str, value: Value<'_>) {
        self.tell(Event::Write(self.id(node), variable, value));
    }

    fn fault(&mut self, node: u32, cause: Cause<'_>) {
        self.tell(Event::Fault(self.id(node), cause));
    }

    fn enter(&mut self, call: u32) {
        self.base += call + 1;
    }

    fn leave(&mut self, call: u32) {
        self.base -= call + 1;
    }
}
