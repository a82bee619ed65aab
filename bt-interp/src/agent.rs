//! One running copy of a loaded tree.

use crate::declarations::AnyProgram;
use crate::engine::{self, Audience, Host, Machine};
use bracetree_runtime::engine::{Alarm, polled, polled_stop};
use bracetree_runtime::{Description, Due, Inspect, Observer, Running, Status, Tree, Variable};
use std::fmt;
use std::task::Waker;

/// One running copy of a loaded tree, with the same methods as a compiled one.
///
/// It owns its variables and shares its code. It is `Send` when the declared types are, and `Clone` when
/// they all are.
pub struct Agent<P: AnyProgram> {
    pub(crate) machine: Machine<P::Values>,
}

impl<P: AnyProgram> Agent<P> {
    /// Runs the tree until it ends or a node is left running.
    #[inline]
    pub fn tick<E: ?Sized>(&mut self, env: &mut E) -> Status
    where
        P::Values: Host<E>,
    {
        self.machine.tick(env)
    }

    /// Like `tick`, and tells `observer` what happens.
    pub fn tick_with<E: ?Sized>(&mut self, env: &mut E, observer: &mut dyn Observer) -> Status
    where
        P::Values: Host<E>,
    {
        self.tick_before(env, Audience::observed(observer))
    }

    /// Halts every running node. The variables, and what nodes remember, are kept.
    ///
    /// It only begins a stop that takes time. [`Tree::stop`] finishes one, and so does the next `tick`.
    pub fn halt<E: ?Sized>(&mut self, env: &mut E)
    where
        P::Values: Host<E>,
    {
        self.machine.stop(env, Audience::none());
    }

    /// Like `halt`, and tells `observer` what happens.
    pub fn halt_with<E: ?Sized>(&mut self, env: &mut E, observer: &mut dyn Observer)
    where
        P::Values: Host<E>,
    {
        self.machine.stop(env, Audience::observed(observer));
    }

    fn tick_before<E: ?Sized>(&mut self, env: &mut E, audience: Audience<'_>) -> Status
    where
        P::Values: Host<E>,
    {
        self.machine.tick_before(env, audience)
    }

    #[inline]
    fn poll_unobserved<E: ?Sized>(&mut self, env: &mut E, waker: &Waker) -> (Status, Due)
    where
        P::Values: Host<E>,
    {
        self.machine.poll(env, waker)
    }

    fn stop_before<E: ?Sized>(&mut self, env: &mut E, audience: Audience<'_>) -> Status
    where
        P::Values: Host<E>,
    {
        self.machine.stop(env, audience)
    }

    /// Halts the tree, then makes it as new. That cuts a wind-down or a cleanup short.
    pub fn reset<E: ?Sized>(&mut self, env: &mut E)
    where
        P::Values: Host<E>,
    {
        self.machine.stop(env, Audience::none());
        self.machine.clear();
    }

    /// The tree's nodes.
    #[must_use]
    pub fn description(&self) -> Description<'_> {
        self.machine.description()
    }

    /// The running nodes that have no running child.
    #[must_use]
    pub fn running(&self) -> Running<'_, Self> {
        Running::of(self)
    }
}

impl<P: AnyProgram<Values: Host<E>>, E: ?Sized> Tree<E> for Agent<P> {
    crate::forward::forward_tree!(E);
}

impl<P: AnyProgram> Inspect for Agent<P> {
    crate::forward::forward_inspect!();
}

impl<P: AnyProgram<Values: Clone>> Clone for Agent<P> {
    fn clone(&self) -> Self {
        Agent { machine: self.machine.clone() }
    }

    /// Rolls back without allocating, if both are agents of one tree.
    fn clone_from(&mut self, source: &Self) {
        let (to, from) = (&mut self.machine, &source.machine);
        to.code.clone_from(&from.code);
        to.slots.clone_from(&from.slots);
        to.words.clone_from(&from.words);
        (to.resumes_at, to.successor) = (from.resumes_at, from.successor);
    }
}

impl<P: AnyProgram> fmt::Debug for Agent<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        engine::debug("Agent", self, f)
    }
}
