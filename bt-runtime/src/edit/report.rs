//! What an edit halted and lost.

use super::shape::{Held, Names, Shape};
use crate::NodeId;
use crate::engine::outline::Mark;
use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;

/// What one agent went through to get to an edited tree. It displays as a line for each thing halted, started again
/// or lost, and is cheap to clone.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Report(Option<Arc<Entries>>);

#[derive(Clone, Default, PartialEq, Eq)]
struct Entries {
    halted: Vec<Halted>,
    restarts: Vec<Named>,
    lost: Vec<Lost>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Named {
    id: NodeId,
    names: Arc<Names>,
}

/// A running node that was halted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Halted {
    node: Named,
    reason: Reason,
}

/// Why a node was halted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The new tree does not have it.
    Gone,
    /// Its bindings have changed, or the type of its `state` or its `memory`.
    Changed,
    /// It has moved, or the steps that lead to it have changed.
    Steps,
    /// It lies in a branch that starts again because of another node.
    Branch,
    /// The whole tree stops, since a wind-down or a cleanup is concerned.
    Stop,
}

/// Something that the new tree did not get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lost {
    node: Option<Named>,
    kind: Loss,
    value: String,
}

/// The kinds of [`Lost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// A variable is gone, has another type, or held a variant that is gone.
    Variable,
    /// The `memory` of a user's node.
    Memory,
    /// The count, timer, place or result of a built-in node.
    Progress,
    /// A saved node was not told of its halt, since it is no longer declared with that `state`.
    Halt,
    /// A saved node's wind-down was cut short.
    WindDown,
    /// The cleanup of a saved `Finally`, or the catch of a `TryCatch`, was not run.
    Cleanup,
}

impl Named {
    fn of(tree: &Shape, node: u32) -> Named {
        Named { id: NodeId::new(node), names: tree.written(node).names.clone() }
    }
}

impl Report {
    /// Whether nothing was halted, started again or lost.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The nodes that were halted, each after those beneath it.
    #[must_use]
    pub fn halted(&self) -> &[Halted] {
        self.0.as_ref().map_or(&[], |entries| &entries.halted)
    }

    /// The nodes of the new tree that start again on the next tick. A loop that does so keeps its count.
    pub fn restarted(&self) -> impl Iterator<Item = NodeId> {
        self.restarts().iter().map(|node| node.id)
    }

    /// What was lost. A variable that is gone is listed even if it was unset.
    #[must_use]
    pub fn lost(&self) -> &[Lost] {
        self.0.as_ref().map_or(&[], |entries| &entries.lost)
    }

    fn restarts(&self) -> &[Named] {
        self.0.as_ref().map_or(&[], |entries| &entries.restarts)
    }

    fn entries(&mut self) -> &mut Entries {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    pub(super) fn add_halted(&mut self, old: &Shape, node: u32, reason: Reason) {
        self.entries().halted.push(Halted { node: Named::of(old, node), reason });
    }

    pub(super) fn add_restart(&mut self, new: &Shape, node: u32) {
        self.entries().restarts.push(Named::of(new, node));
    }

    #[doc(hidden)]
    pub fn add_lost(&mut self, old: &Shape, node: Option<u32>, kind: Loss, value: &str) {
        self.entries().lost.push(Lost {
            node: node.map(|node| Named::of(old, node)),
            kind,
            value: value.into(),
        });
    }

    #[doc(hidden)]
    pub fn add_lost_value(&mut self, old: &Shape, value: Held<'_>) {
        let kind = match value.name() {
            _ if value.is(Mark::Variable) => Loss::Variable,
            "memory" => Loss::Memory,
            _ => Loss::Progress,
        };
        self.add_lost(old, value.node, kind, &value.declared.shown);
    }
}

impl Halted {
    /// Its id in the old tree.
    #[must_use]
    pub fn node(&self) -> NodeId {
        self.node.id
    }

    /// Its name, such as `Walk`, `Sequence` or `select`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.node.names.name
    }

    /// Why it was halted.
    #[must_use]
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

impl Lost {
    /// What kind of thing it is.
    #[must_use]
    pub fn kind(&self) -> Loss {
        self.kind
    }

    /// The id in the old tree of the node that had it. For a subtree's variable that is the call, and a variable of
    /// the root has none.
    #[must_use]
    pub fn node(&self) -> Option<NodeId> {
        self.node.as_ref().map(|node| node.id)
    }

    /// The name of the variable, or else of the node.
    #[must_use]
    pub fn name(&self) -> &str {
        self.node
            .as_ref()
            .filter(|_| self.kind != Loss::Variable)
            .map_or(&self.value, |node| &node.names.name)
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Names { name, label } = &*self.names;
        if label.is_empty() { f.write_str(name) } else { write!(f, "{name} {label:?}") }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::Gone => "it is gone",
            Reason::Changed => "its bindings or its declaration changed",
            Reason::Steps => "the steps that lead to it changed",
            Reason::Branch => "its branch starts again",
            Reason::Stop => "the whole tree stops for a wind-down or a cleanup",
        })
    }
}

impl fmt::Display for Halted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.node, self.reason)
    }
}

impl fmt::Display for Lost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.value.as_str()) {
            (Loss::Variable, name) => write!(f, "the variable `{name}`"),
            (Loss::Memory, _) => f.write_str("the memory"),
            (Loss::Progress, "since" | "started" | "succeeded") => f.write_str("the timer"),
            (Loss::Progress, "index" | "next") => f.write_str("the place"),
            (Loss::Progress, name) => write!(f, "the {name}"),
            (Loss::Halt, _) => f.write_str("the halt"),
            (Loss::WindDown, _) => f.write_str("the wind-down"),
            (Loss::Cleanup, _) => f.write_str("the cleanup"),
        }?;
        self.node.iter().try_for_each(|node| write!(f, " of {node}"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("nothing was interrupted or lost");
        }
        let mut separator = "";
        let mut line = |verb, what: &dyn fmt::Display| {
            write!(f, "{}{verb} {what}", core::mem::replace(&mut separator, "\n"))
        };
        self.halted().iter().try_for_each(|halted| line("halted", halted))?;
        self.restarts().iter().try_for_each(|node| line("restarted", node))?;
        self.lost().iter().try_for_each(|lost| line("lost", lost))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Report");
        fields
            .field("halted", &self.halted())
            .field("restarted", &self.restarts())
            .field("lost", &self.lost())
            .finish()
    }
}
