//! Counts and time for each node.

use super::opens_tick;
use super::text::{Heading, OneLine, draw};
use crate::description::kept::Kept;
use crate::{Description, Event, Node, Observer, Status};
use alloc::{boxed::Box, format, vec, vec::Vec};
use core::{fmt, time::Duration};

/// Counts what each node does and times its ticks. It displays as a table.
///
/// One profile may watch many agents and many trees. Agents of one tree add up, and a tree that a reload
/// has changed gets a table of its own.
pub struct Profile {
    now: Box<dyn FnMut() -> Duration + Send + Sync>,
    /// The tree that was seen last comes last.
    tables: Vec<Table>,
    /// The nodes whose ticks have opened and not closed, outermost first.
    open: Vec<Open>,
}

struct Table {
    tree: Kept,
    tallies: Vec<Tally>,
}

struct Open {
    since: Duration,
    in_children: Duration,
}

/// What one node has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How often it was started or resumed.
    pub ticks: u64,
    /// How often it was started.
    pub starts: u64,
    /// How often it succeeded.
    pub successes: u64,
    /// How often it failed.
    pub failures: u64,
    /// How often it was halted.
    pub halts: u64,
    /// The time in its ticks.
    pub time: Duration,
    /// The time in its ticks, less that in its children's.
    pub own_time: Duration,
}

impl Profile {
    /// A profile that reads the real time. Needs the feature `std`.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn new() -> Self {
        let start = std::time::Instant::now();
        Profile::with_clock(move || start.elapsed())
    }

    /// A profile that reads `now`, twice for each tick of a node. With `|| Duration::ZERO` it only counts.
    pub fn with_clock(now: impl FnMut() -> Duration + Send + Sync + 'static) -> Self {
        Profile { now: Box::new(now), tables: Vec::new(), open: Vec::new() }
    }

    /// Each node of the tree that was seen last, in order of id, with what it has done.
    pub fn nodes(&self) -> impl Iterator<Item = (Node<'_>, Tally)> {
        self.tables.last().into_iter().flat_map(Table::nodes)
    }

    /// The same as [`nodes`](Self::nodes), for any tree that has been seen.
    pub fn nodes_of(&self, tree: &Description<'_>) -> impl Iterator<Item = (Node<'_>, Tally)> + use<'_> {
        self.place_of(tree).into_iter().flat_map(|place| self.tables[place].nodes())
    }

    /// Forgets every tree.
    pub fn clear(&mut self) {
        self.tables.clear();
    }

    fn place_of(&self, tree: &Description<'_>) -> Option<usize> {
        self.tables.iter().rposition(|table| table.tree.get().fingerprint() == tree.fingerprint())
    }
}

impl Table {
    fn nodes(&self) -> impl Iterator<Item = (Node<'_>, Tally)> {
        self.tree.get().nodes().zip(self.tallies.iter().copied())
    }
}

#[cfg(feature = "std")]
impl Default for Profile {
    fn default() -> Self {
        Profile::new()
    }
}

impl Observer for Profile {
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        match self.place_of(tree) {
            Some(place) => self.tables[place..].rotate_left(1),
            None => {
                let tallies = vec![Tally::default(); tree.node_count()];
                self.tables.push(Table { tree: Kept::default(), tallies });
            }
        }
        let Some(table) = self.tables.last_mut() else { return };
        table.tree.follow(tree);
        let Some(tally) = table.tallies.get_mut(event.node().index()) else { return };
        if opens_tick(&event) {
            // A leaf's panic may have left ticks open.
            self.open.clear();
        }
        match event {
            Event::Start(_) | Event::Resume(_) => {
                tally.ticks += 1;
                tally.starts += u64::from(matches!(event, Event::Start(_)));
                self.open.push(Open { since: (self.now)(), in_children: Duration::ZERO });
            }
            Event::Result(_, status) => {
                tally.successes += u64::from(status == Status::Success);
                tally.failures += u64::from(status == Status::Failure);
                let Some(Open { since, in_children }) = self.open.pop() else { return };
                let time = (self.now)().saturating_sub(since);
                tally.time = tally.time.saturating_add(time);
                tally.own_time = tally.own_time.saturating_add(time.saturating_sub(in_children));
                if let Some(parent) = self.open.last_mut() {
                    parent.in_children = parent.in_children.saturating_add(time);
                }
            }
            Event::Halt(_) => tally.halts += 1,
            Event::Stopping(_)
            | Event::Stopped(..)
            | Event::Skipped(_)
            | Event::Write(..)
            | Event::Fault(..) => {}
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tables.is_empty() {
            return f.write_str("(no tick yet)");
        }
        for (place, Table { tree, tallies }) in self.tables.iter().enumerate() {
            let tree = tree.get();
            f.write_str(if place == 0 { "" } else { "\n\n" })?;
            for column in ["ticks", "starts", "success", "failure", "halts", "time", "own time"] {
                write!(f, "{column:>8} ")?;
            }
            write!(f, " tree {}", OneLine(tree.name()))?;
            draw(tree.root(), |node, branches| {
                let tally = tallies[node.id().index()];
                f.write_str("\n")?;
                for count in [tally.ticks, tally.starts, tally.successes, tally.failures, tally.halts] {
                    write!(f, "{count:>8} ")?;
                }
                for time in [tally.time, tally.own_time] {
                    write!(f, "{:>8} ", format!("{time:.1?}"))?;
                }
                write!(f, " {branches}{}", Heading(node))?;
                let opens = tally.ticks + tally.halts > 0;
                f.write_str(if !opens && node.children().next().is_some() { " …" } else { "" })?;
                Ok(opens)
            })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.tables.iter().flat_map(Table::nodes)).finish()
    }
}
