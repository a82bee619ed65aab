//! What a tree tells an observer.

use crate::{Description, Due, NodeId, Status};
use core::fmt;

/// Is told what a tree does during `tick_with` and `halt_with`.
///
/// A pair of observers is an observer, and so is an `Option` of one.
pub trait Observer {
    /// Takes one event. `tree` says what each node id stands for.
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>);

    /// Is told, at the end of a `poll_with`, when the next tick is needed and which node needs it. There is no
    /// such node if the tree waits to be woken, or has ended.
    #[inline]
    fn due(&mut self, _tree: &Description<'_>, _due: Due, _node: Option<NodeId>) {}

    /// The result to give in place of a leaf that is about to be ticked. It serves the live view's debugger, and
    /// a compiled tree asks only with the feature `live`.
    #[doc(hidden)]
    #[inline]
    fn force(&mut self, _tree: &Description<'_>, _leaf: NodeId) -> Option<Status> {
        None
    }
}

/// One thing that happened in a tree.
///
/// A node's tick opens with `Start` or `Resume` and closes with `Result`, and the ticks of its children
/// lie between. So a tree's tick opens and closes with the events of [`NodeId::ROOT`], unless the host has
/// halted it and it is still stopping. A cleanup is ticked also while the nodes above it are stopping.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A node that was not running is ticked.
    Start(NodeId),
    /// A running node is ticked again.
    Resume(NodeId),
    /// A node's tick ends.
    Result(NodeId, Status),
    /// A running node is halted, after the nodes beneath it. If a sibling pre-empts it, this follows that
    /// sibling's `Result`.
    Halt(NodeId),
    /// A halted node is not yet quiet. This follows its `Halt`, and then its step in each later call.
    Stopping(NodeId),
    /// A node that was stopping is quiet, and has failed if a wind-down or a cleanup has. This also follows the
    /// `Halt` of a node whose stop fails at once.
    Stopped(NodeId, Status),
    /// A node wrote a variable, named as that node names it. An `inout` port counts as written by every call.
    Write(NodeId, &'a str, Value<'a>),
    /// A node is about to fail for a reason other than its own answer or a child's.
    Fault(NodeId, Cause<'a>),
    /// A node is skipped. The `Result` that follows says success, but its parent goes on as if it were not there.
    Skipped(NodeId),
}

impl Event<'_> {
    /// The node that the event is about.
    #[must_use]
    pub fn node(&self) -> NodeId {
        let (Event::Start(node)
        | Event::Resume(node)
        | Event::Result(node, _)
        | Event::Halt(node)
        | Event::Stopping(node)
        | Event::Skipped(node)
        | Event::Stopped(node, _)
        | Event::Write(node, ..)
        | Event::Fault(node, _)) = *self;
        node
    }
}

/// Why the engine failed a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// It needs the variable of this name, which has no value.
    Unset(&'a str),
    /// It is a `Timeout` whose time has passed.
    Timeout,
    /// It is a `Cooldown` whose time has not passed.
    Cooldown,
    /// The result of its arithmetic does not fit its type.
    Overflow,
    /// It divided a whole number or a `Duration` by zero.
    DivisionByZero,
    /// It was given a count, a threshold or a time that it does not take.
    OutOfRange,
    /// It halted a node whose wind-down or cleanup failed.
    StopFailed,
    /// It asked a list for an element past its end.
    NoElement,
    /// Its method gave an `Err`. This is the error's `Debug` text, cut short if it is long.
    Error(&'a str),
}

impl fmt::Display for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Cause::Unset(variable) => return write!(f, "`{variable}` is unset"),
            Cause::Error(error) => return write!(f, "it gave the error {error}"),
            Cause::NoElement => "an index is out of range",
            Cause::Timeout => "its time ran out",
            Cause::Cooldown => "it is cooling down",
            Cause::Overflow => "arithmetic overflowed",
            Cause::DivisionByZero => "it divided by zero",
            Cause::OutOfRange => "a count, threshold or time is out of range",
            Cause::StopFailed => "a wind-down or a cleanup failed",
        })
    }
}

/// A variable's value, as far as it can be shown.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Value<'a> {
    /// It has no value.
    Unset,
    /// It has a value whose type is not `Debug`.
    Opaque,
    /// It has this value.
    Shown(&'a dyn fmt::Debug),
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Unset => f.write_str("(unset)"),
            Value::Opaque => f.write_str("(no Debug)"),
            Value::Shown(value) => value.fmt(f),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl<O: Observer + ?Sized> Observer for &mut O {
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        O::event(self, tree, event);
    }

    fn due(&mut self, tree: &Description<'_>, due: Due, node: Option<NodeId>) {
        O::due(self, tree, due, node);
    }

    fn force(&mut self, tree: &Description<'_>, leaf: NodeId) -> Option<Status> {
        O::force(self, tree, leaf)
    }
}

impl<O: Observer> Observer for Option<O> {
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        if let Some(observer) = self {
            observer.event(tree, event);
        }
    }

    fn due(&mut self, tree: &Description<'_>, due: Due, node: Option<NodeId>) {
        if let Some(observer) = self {
            observer.due(tree, due, node);
        }
    }

    fn force(&mut self, tree: &Description<'_>, leaf: NodeId) -> Option<Status> {
        self.as_mut()?.force(tree, leaf)
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        self.0.event(tree, event);
        self.1.event(tree, event);
    }

    fn due(&mut self, tree: &Description<'_>, due: Due, node: Option<NodeId>) {
        self.0.due(tree, due, node);
        self.1.due(tree, due, node);
    }

    fn force(&mut self, tree: &Description<'_>, leaf: NodeId) -> Option<Status> {
        self.0.force(tree, leaf).or_else(|| self.1.force(tree, leaf))
    }
}
