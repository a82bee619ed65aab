//! What each node did on the last tick.

use super::text::{Heading, OneLine, draw};
use super::{HaltCause, Halts, KeptCause, opens_tick};
use crate::description::kept::Kept;
use crate::{Cause, Description, Event, Node, NodeId, Observer, Status, Value};
use alloc::collections::BTreeMap;
use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
use core::fmt;

/// Keeps the last tick, or the last `halt_with` or `stop_with` that did something, and displays it as a tree.
///
/// ```text
/// Running  ReactiveFallback
/// Running  ├─ Sequence
/// Success  │  ├─ SeeEnemy (at -> enemy)  [enemy = Spot(4)]
/// Running  │  ├─ Walk (to <- enemy)
///          │  └─ Shoot
/// halted   └─ Patrol
/// ```
///
/// What lies beneath a node that was not reached is left out. `{:#}` shows it, what caused each halt, and where each
/// node is written.
#[derive(Clone, Default)]
pub struct LastTick {
    tree: Kept,
    entries: Vec<Entry>,
    halts: Halts,
}

#[derive(Clone)]
enum Entry {
    Plain(Event<'static>),
    Halt(NodeId, HaltCause),
    Write(NodeId, Box<str>, Written),
    Fault(NodeId, KeptCause),
}

#[derive(Clone)]
enum Written {
    Unset,
    Opaque,
    Shown(Verbatim),
}

/// What a value's `Debug` wrote.
#[derive(Clone)]
struct Verbatim(String);

impl fmt::Debug for Verbatim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Entry {
    fn new(event: Event<'_>, halt: Option<HaltCause>) -> Entry {
        if let Some(cause) = halt {
            return Entry::Halt(event.node(), cause);
        }
        match event {
            Event::Start(node) => Entry::Plain(Event::Start(node)),
            Event::Resume(node) => Entry::Plain(Event::Resume(node)),
            Event::Result(node, status) => Entry::Plain(Event::Result(node, status)),
            Event::Halt(node) => Entry::Plain(Event::Halt(node)),
            Event::Skipped(node) => Entry::Plain(Event::Skipped(node)),
            Event::Stopping(node) => Entry::Plain(Event::Stopping(node)),
            Event::Stopped(node, status) => Entry::Plain(Event::Stopped(node, status)),
            Event::Fault(node, cause) => Entry::Fault(node, KeptCause::new(cause)),
            Event::Write(node, name, value) => {
                let value = match value {
                    Value::Unset => Written::Unset,
                    Value::Opaque => Written::Opaque,
                    Value::Shown(value) => Written::Shown(Verbatim(format!("{value:?}"))),
                };
                Entry::Write(node, name.into(), value)
            }
        }
    }

    fn event(&self) -> Event<'_> {
        match self {
            Entry::Plain(event) => *event,
            Entry::Halt(node, _) => Event::Halt(*node),
            Entry::Fault(node, cause) => Event::Fault(*node, cause.get()),
            Entry::Write(node, name, Written::Unset) => Event::Write(*node, name, Value::Unset),
            Entry::Write(node, name, Written::Opaque) => Event::Write(*node, name, Value::Opaque),
            Entry::Write(node, name, Written::Shown(text)) => Event::Write(*node, name, Value::Shown(text)),
        }
    }
}

impl Observer for LastTick {
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        let was_closed =
            match self.entries.last().map(Entry::event).filter(|last| last.node() == NodeId::ROOT) {
                Some(Event::Halt(_)) => {
                    !matches!(event, Event::Stopping(NodeId::ROOT) | Event::Stopped(NodeId::ROOT, _))
                }
                Some(Event::Result(..) | Event::Stopping(_) | Event::Stopped(..)) => true,
                _ => false,
            };
        if self.tree.follow(tree) || was_closed || opens_tick(&event) {
            self.entries.clear();
        }
        self.entries.push(Entry::new(event, self.halts.follow(tree, event)));
    }
}

impl LastTick {
    /// An observer that has seen no tick.
    #[must_use]
    pub fn new() -> Self {
        LastTick::default()
    }

    /// What the tree gave, or `None` if it was halted, is stopping or has not been ticked.
    #[must_use]
    pub fn status(&self) -> Option<Status> {
        if let Entry::Plain(Event::Result(NodeId::ROOT, status)) = self.entries.last()? {
            Some(*status)
        } else {
            None
        }
    }

    /// The events, in order.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.entries.iter().map(Entry::event)
    }

    /// Each node that was ticked, halted or given a step of its stop, once, in the order in which they were first reached.
    #[must_use]
    pub fn visits(&self) -> Vec<Visit<'_>> {
        let (tree, mut places, mut visits) = (self.tree.get(), BTreeMap::new(), Vec::new());
        for entry in &self.entries {
            let event = entry.event();
            let Some(node) = tree.node(event.node()) else { continue };
            let place = *places.entry(node.id()).or_insert(visits.len());
            if place == visits.len() {
                visits.push(Visit { node, events: Vec::new(), halt: None });
            }
            visits[place].events.push(event);
            if let Entry::Halt(_, cause) = entry {
                visits[place].halt = Some(cause);
            }
        }
        visits
    }
}

/// What happened to one node on a tick. A loop may tick a node twice, and a parent may tick it and then halt it.
#[derive(Clone, Debug)]
pub struct Visit<'a> {
    node: Node<'a>,
    events: Vec<Event<'a>>,
    halt: Option<&'a HaltCause>,
}

impl<'a> Visit<'a> {
    /// The node.
    #[must_use]
    pub fn node(&self) -> Node<'a> {
        self.node
    }

    /// Its events, in order.
    #[must_use]
    pub fn events(&self) -> &[Event<'a>] {
        &self.events
    }

    /// The last result that it gave, or `None` if it was only halted.
    #[must_use]
    pub fn status(&self) -> Option<Status> {
        self.events
            .iter()
            .rev()
            .find_map(|event| if let Event::Result(_, status) = event { Some(*status) } else { None })
    }

    /// Whether the last thing that happened to it was a halt, or a step of the stop that follows one.
    #[must_use]
    pub fn was_halted(&self) -> bool {
        matches!(self.events.last(), Some(Event::Halt(_) | Event::Stopping(_) | Event::Stopped(..)))
    }

    /// Whether it was left stopping: halted, and not yet quiet.
    #[must_use]
    pub fn is_stopping(&self) -> bool {
        matches!(self.events.last(), Some(Event::Stopping(_)))
    }

    /// Whether it was skipped. Its [`status`](Visit::status) is then a success.
    #[must_use]
    pub fn was_skipped(&self) -> bool {
        matches!(self.events[..], [.., Event::Skipped(_), _])
    }

    /// What caused its last halt, if it was halted in this tick.
    #[must_use]
    pub fn halt_cause(&self) -> Option<&'a HaltCause> {
        self.halt
    }

    /// Why the engine last failed it, if it did.
    #[must_use]
    pub fn cause(&self) -> Option<Cause<'a>> {
        self.events
            .iter()
            .rev()
            .find_map(|event| if let Event::Fault(_, cause) = event { Some(*cause) } else { None })
    }

    /// How it was left, and the remarks that follow its heading.
    fn texts(&self) -> (String, Vec<String>) {
        let (mut ends, mut remarks) = (Vec::new(), Vec::new());
        let mut events = self.events.iter();
        while let Some(event) = events.next() {
            match event {
                Event::Skipped(_) => {
                    events.next();
                    ends.push("skipped".into());
                }
                Event::Result(_, status) => ends.push(status.to_string()),
                Event::Halt(_) => ends.push("halted".into()),
                Event::Stopping(_) => ends.push("stopping".into()),
                Event::Stopped(_, Status::Failure) => ends.push("stuck".into()),
                Event::Stopped(..) => ends.push("stopped".into()),
                Event::Write(_, name, value) => remarks.push(format!("{name} = {value}")),
                Event::Fault(_, cause) => remarks.push(cause.to_string()),
                Event::Start(_) | Event::Resume(_) => {}
            }
        }
        if ends.len() > 1 {
            remarks.insert(0, ends.join(", then "));
        }
        (ends.pop().unwrap_or_default(), remarks)
    }
}

impl fmt::Display for LastTick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let visits: BTreeMap<_, _> =
            self.visits().into_iter().map(|visit| (visit.node.id(), visit)).collect();
        if visits.is_empty() {
            return f.write_str("(no tick yet)");
        }
        let tree = self.tree.get();
        draw(tree.root(), |node, branches| {
            let visit = visits.get(&node.id());
            let (end, mut remarks) = visit.map(Visit::texts).unwrap_or_default();
            let halt_of = |node: Node<'_>| visits.get(&node.id())?.halt;
            let first_halt = halt_of(node).filter(|&cause| node.parent().and_then(halt_of) != Some(cause));
            if let Some(cause) = first_halt.filter(|_| f.alternate()) {
                remarks.push(format!("halted {}", cause.describe(&tree)));
            }
            // A cleanup is ticked beneath nodes that are not.
            let opens =
                f.alternate() || visits.range(node.id()..).next().is_some_and(|(&id, _)| node.contains(id));
            let newline = if node.id() == NodeId::ROOT { "" } else { "\n" };
            write!(f, "{newline}{end:9}{branches}{}", Heading(node))?;
            if !opens && node.children().next().is_some() {
                f.write_str(" …")?;
            }
            if !remarks.is_empty() {
                write!(f, "  [{}]", OneLine(remarks.join("; ")))?;
            }
            if f.alternate() {
                write!(f, "  at {}", OneLine(node.position()))?;
            }
            Ok(opens)
        })
    }
}

impl fmt::Debug for LastTick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.events()).finish()
    }
}
