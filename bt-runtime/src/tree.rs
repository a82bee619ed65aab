//! What every tree offers, compiled or interpreted.

use crate::variable::{Lend, Variable};
use crate::{Description, Due, Node, NodeId, Observer, Status};
use core::fmt;
use core::task::Waker;

/// A tree that runs in an environment of type `E`. Both engines implement it, so a host can be generic.
pub trait Tree<E: ?Sized>: Inspect {
    /// Runs the tree until it ends or a node is left running.
    fn tick(&mut self, env: &mut E) -> Status;

    /// Like `tick`, and tells `observer` what happens.
    fn tick_with(&mut self, env: &mut E, observer: &mut dyn Observer) -> Status;

    /// Halts every running node. The variables, and what nodes remember, are kept.
    ///
    /// It only begins a stop that takes time. [`Tree::stop`] finishes one, and so does the next `tick`.
    fn halt(&mut self, env: &mut E);

    /// Like `halt`, and tells `observer` what happens.
    fn halt_with(&mut self, env: &mut E, observer: &mut dyn Observer);

    /// Halts the tree, then makes it as new. That cuts a wind-down or a cleanup short.
    fn reset(&mut self, env: &mut E);

    /// Halts the tree, gives each wind-down and cleanup a step, and starts nothing else. Call it while it gives
    /// `Running`. It then gives `Failure` if any of them failed, and otherwise `Success`, as on a quiet tree.
    fn stop(&mut self, env: &mut E) -> Status {
        self.halt(env);
        Status::Success
    }

    /// Like `stop`, and tells `observer` what happens.
    fn stop_with(&mut self, env: &mut E, observer: &mut dyn Observer) -> Status {
        self.halt_with(env, observer);
        Status::Success
    }

    /// A tick that also says when the next one is needed. Until then ticks would change nothing, unless `waker`
    /// is woken, a variable is changed, or the host has news for the agent.
    fn poll(&mut self, env: &mut E, waker: &Waker) -> (Status, Due) {
        let _ = waker;
        (self.tick(env), Due::Now)
    }

    /// Like `poll`, and tells `observer` what happens and what keeps the tree awake.
    fn poll_with(&mut self, env: &mut E, waker: &Waker, observer: &mut dyn Observer) -> (Status, Due) {
        let _ = waker;
        (self.tick_with(env, observer), Due::Now)
    }

    /// A `stop` that also says when the next one is needed.
    fn poll_stop(&mut self, env: &mut E, waker: &Waker) -> (Status, Due) {
        let _ = waker;
        (self.stop(env), Due::Now)
    }

    /// Like `poll_stop`, and tells `observer` what happens.
    fn poll_stop_with(&mut self, env: &mut E, waker: &Waker, observer: &mut dyn Observer) -> (Status, Due) {
        let _ = waker;
        (self.stop_with(env, observer), Due::Now)
    }
}

/// Looks inside a tree between ticks.
pub trait Inspect {
    /// The tree's nodes.
    fn description(&self) -> Description<'_>;

    /// Calls `visit` with each variable: the tree's own, and those of each call of a subtree.
    fn variables(&self, visit: &mut dyn FnMut(Variable<'_>));

    /// Calls `visit`, in rising order, with running nodes: all that have no running child, and perhaps others.
    #[doc(hidden)]
    fn resume_points(&self, visit: &mut dyn FnMut(u32));

    /// What [`migrate`](crate::snapshot::migrate) needs to know of this tree, once the tree has been edited. Save it
    /// once beside its snapshots. A type that wraps a tree should pass the call on, or its outline is empty.
    #[cfg(all(feature = "serde", target_has_atomic = "ptr"))]
    fn outline(&self) -> crate::outline::Outline {
        crate::outline::Outline::of(self.outline_text())
    }

    /// The text of its outline.
    #[doc(hidden)]
    fn outline_text(&self) -> &str {
        ""
    }

    /// Lends `visit` the variables that the live view's debugger may set.
    #[doc(hidden)]
    fn lend_plain(&mut self, _visit: &mut Lend<'_>) {}

    /// The running or stopping nodes that have no such child. [`Node::path`] leads from the root to each.
    fn running(&self) -> Running<'_, Self>
    where
        Self: Sized,
    {
        Running::of(self)
    }
}

/// An iterator over a tree's innermost running nodes. It displays as one path a line.
pub struct Running<'a, T: ?Sized> {
    tree: &'a T,
    next: u32,
}

impl<'a, T: Inspect + ?Sized> Running<'a, T> {
    /// The same as [`Inspect::running`], for a tree behind `dyn`.
    pub fn of(tree: &'a T) -> Self {
        Running { tree, next: 0 }
    }
}

impl<'a, T: Inspect + ?Sized> Iterator for Running<'a, T> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let description = self.tree.description();
        let mut innermost: Option<Node<'a>> = None;
        self.tree.resume_points(&mut |point| {
            let id = NodeId::new(point);
            if point >= self.next && innermost.is_none_or(|outer| outer.contains(id)) {
                innermost = description.node(id);
            }
        });
        self.next = innermost?.id().get() + 1;
        innermost
    }
}

impl<T: Inspect + ?Sized> fmt::Display for Running<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (line, innermost) in (Running { ..*self }).enumerate() {
            f.write_str(if line == 0 { "" } else { "\n" })?;
            for (depth, node) in innermost.path().enumerate() {
                write!(f, "{}{node}", if depth == 0 { "" } else { " > " })?;
            }
        }
        Ok(())
    }
}

impl<T: Inspect + ?Sized> fmt::Debug for Running<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(Running { ..*self }).finish()
    }
}
