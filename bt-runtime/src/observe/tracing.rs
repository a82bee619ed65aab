//! A tree's events as spans and events of the `tracing` crate.

use super::{Halts, opens_tick};
use crate::{Cause, Description, Event, NodeId, Observer, Status};
use alloc::vec::Vec;
use tracing::field::display;
use tracing::{Span, debug, debug_span, trace, warn};

/// Tells the `tracing` crate what a tree does, with the target `bracetree`. Needs the feature `tracing`.
///
/// Each tick of a node is a `DEBUG` span named `node`, which is entered, so whatever a leaf logs lies within it.
/// The spans and the events have the fields `id` and `node`, which is the node's label or name.
///
/// | Level | Message | More fields |
/// |---|---|---|
/// | `WARN` | `fault`: an overflow, a division by zero, a count out of range | `cause`, `at` |
/// | `WARN` | `fault` of a node that issued a halt, and `failed to stop`: a wind-down or a cleanup failed | |
/// | `DEBUG` | `fault`: an unset variable, a timeout, a cooldown | `cause`, `at` |
/// | `DEBUG` | `started`, `succeeded`, `failed`, `halted`, `stopped` | |
/// | `TRACE` | `running`, `stopping` | |
/// | `TRACE` | `wrote` | `variable`, `value` |
///
/// `halted` lies in a span named `halt`, whose field `cause` says who halted the node and why.
#[derive(Debug, Default)]
pub struct Tracing {
    /// The entered spans, outermost first. `EnteredSpan` would tie the observer to one thread between ticks too.
    open: Vec<Span>,
    halts: Halts,
}

impl Tracing {
    /// An observer for any number of agents, one tick at a time.
    #[must_use]
    pub fn new() -> Self {
        Tracing::default()
    }

    fn exit(&mut self) {
        if let Some(span) = self.open.pop() {
            span.with_subscriber(|(id, subscriber)| subscriber.exit(id));
        }
    }

    /// Closes what a leaf's panic left open.
    fn exit_all(&mut self) {
        while !self.open.is_empty() {
            self.exit();
        }
    }
}

impl Drop for Tracing {
    fn drop(&mut self) {
        self.exit_all();
    }
}

impl Observer for Tracing {
    fn event(&mut self, tree: &Description<'_>, event: Event<'_>) {
        let id = event.node().get();
        // The macros evaluate their fields only if someone listens.
        let node = || tree.node(NodeId::new(id)).map(display);
        let at = || tree.node(NodeId::new(id)).map(|node| display(node.position()));
        if opens_tick(&event) {
            self.exit_all();
        }
        if let Event::Start(_) | Event::Resume(_) = event {
            let span = debug_span!(target: "bracetree", "node", id, node = node());
            span.with_subscriber(|(id, subscriber)| subscriber.enter(id));
            self.open.push(span);
        }
        if let Some(cause) = self.halts.follow(tree, event) {
            let halt = debug_span!(target: "bracetree", "halt", cause = %cause.describe(tree));
            debug!(target: "bracetree", parent: &halt, id, node = node(), "halted");
        }
        match event {
            Event::Start(_) => debug!(target: "bracetree", id, node = node(), "started"),
            Event::Resume(_) | Event::Halt(_) => {}
            Event::Result(_, Status::Success) => debug!(target: "bracetree", id, node = node(), "succeeded"),
            Event::Result(_, Status::Failure) => debug!(target: "bracetree", id, node = node(), "failed"),
            Event::Result(_, Status::Running) => trace!(target: "bracetree", id, node = node(), "running"),
            Event::Skipped(_) => debug!(target: "bracetree", id, node = node(), "skipped"),
            Event::Stopping(_) => trace!(target: "bracetree", id, node = node(), "stopping"),
            Event::Stopped(_, Status::Failure) => {
                warn!(target: "bracetree", id, node = node(), "failed to stop")
            }
            Event::Stopped(..) => debug!(target: "bracetree", id, node = node(), "stopped"),
            Event::Write(_, variable, value) => {
                trace!(target: "bracetree", id, node = node(), variable, ?value, "wrote");
            }
            Event::Fault(_, cause @ (Cause::Unset(_) | Cause::Timeout | Cause::Cooldown)) => {
                debug!(target: "bracetree", id, node = node(), %cause, at = at(), "fault");
            }
            Event::Fault(_, cause) => {
                warn!(target: "bracetree", id, node = node(), %cause, at = at(), "fault")
            }
        }
        if let Event::Result(..) = event {
            self.exit();
        }
    }
}
