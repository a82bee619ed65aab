//! From an engine's few calls to an observer's events.

use super::hints::Hints;
use super::notes::{Note, Notes};
use super::probe::Probe;
use super::sleeper::Sleeper;
use super::stop::{Order, Phase, Stop};
use crate::alarm::Alarm;
use crate::wake::Wake;
use crate::{Cause, Description, Event, NodeId, Observer, Status, Value};
use core::task::Waker;
use core::time::Duration;

/// The probe that tells an observer.
pub struct Watcher<'a> {
    observer: &'a mut dyn Observer,
    tree: Description<'a>,
    notes: &'a [u8],
    base: u32,
    /// A path whose running results are not told yet, and its base.
    preempting: Option<(Notes, u32)>,
    last_halted: NodeId,
    /// Set in a poll. It is here, and not a probe of its own around this, so that no tree is compiled once more.
    sleeper: Option<Sleeper<'a, Hints<'a>>>,
}

impl<'a> Watcher<'a> {
    /// A probe for the tree with this description and table of notes.
    #[inline]
    pub fn new(observer: &'a mut dyn Observer, tree: Description<'a>, notes: &'a [u8]) -> Self {
        Watcher { observer, tree, notes, base: 0, preempting: None, last_halted: NodeId::ROOT, sleeper: None }
    }

    /// The same, for a poll.
    #[inline]
    #[must_use]
    pub fn polling(self, waker: &'a Waker, alarm: &'a Alarm, hints: Hints<'a>) -> Self {
        Watcher { sleeper: Some(Sleeper::new(waker, alarm, hints)), ..self }
    }

    fn tell_notes(&mut self, notes: Notes) {
        let mut rest = notes;
        while let Some((note, next)) = rest.split(self.notes) {
            match note {
                Note::Start(node) => self.tell(Event::Start(self.id(node))),
                Note::Success(node) => self.tell(Event::Result(self.id(node), Status::Success)),
                Note::Failure(node) => self.tell(Event::Result(self.id(node), Status::Failure)),
                Note::Running(node) => self.tell(Event::Result(self.id(node), Status::Running)),
                Note::Skipped(node) => {
                    self.tell(Event::Skipped(self.id(node)));
                    self.tell(Event::Result(self.id(node), Status::Success));
                }
                Note::TimedOut(node) => self.fault(node, Cause::Timeout),
                Note::Cooling(node) => self.fault(node, Cause::Cooldown),
                Note::StopFailed(node) => self.fault(node, Cause::StopFailed),
                Note::Yields(_) => {}
                Note::Preempting(path) => self.preempting = Some((path, self.base)),
                Note::Preempted(path) => match self.preempting.take() {
                    Some(_) => self.tell_notes(path),
                    None => self.tell_running(path, self.base, self.last_halted, true),
                },
                Note::Resume(path, levels) => self.resume(path, levels),
            }
            rest = next;
        }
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

impl<'a> Probe for Watcher<'a> {
    const LISTENS: bool = true;
    const SLEEPS: bool = true;
    type Wake = Wake<'a>;

    fn note(&mut self, notes: u32) {
        self.sleeper.iter_mut().for_each(|sleeper| sleeper.note(notes));
        self.tell_notes(Notes(notes));
    }

    fn halted(&mut self, path: u32, from: u32) {
        self.sleeper.iter_mut().for_each(|sleeper| sleeper.halted(path, from));
        for node in Notes(path).path(self.notes).take_while(|&node| node >= from) {
            self.last_halted = self.id(node);
            self.tell(Event::Halt(self.last_halted));
        }
    }

    fn obeyed(&mut self, path: u32, before: Stop, order: Order, status: Status) {
        self.sleeper.iter_mut().for_each(|sleeper| sleeper.obeyed(path, before, order, status));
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
        self.sleeper.iter_mut().for_each(|sleeper| sleeper.changed(node));
        self.tell(Event::Write(self.id(node), variable, value));
    }

    fn fault(&mut self, node: u32, cause: Cause<'_>) {
        self.tell(Event::Fault(self.id(node), cause));
    }

    fn enter(&mut self, call: u32) {
        self.sleeper.iter_mut().for_each(|sleeper| sleeper.enter(call));
        self.base += call + 1;
    }

    fn leave(&mut self, call: u32) {
        self.sleeper.iter_mut().for_each(|sleeper| sleeper.leave(call));
        self.base -= call + 1;
    }

    fn timer(&mut self, node: u32, deadline: Option<Duration>) {
        self.sleeper.iter_mut().for_each(|sleeper| sleeper.timer(node, deadline));
    }

    fn wake(&self, node: u32) -> Wake<'a> {
        self.sleeper.as_ref().map(|sleeper| sleeper.wake(node)).unwrap_or_default()
    }
}
