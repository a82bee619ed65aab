//! How a tool answers for the leaves.

use bracetree_runtime::{NodeId, Status};

/// A user's leaf in a simulation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Leaf<'a> {
    /// Its id.
    pub node: NodeId,
    /// The name that it is declared with, or `do`.
    pub name: &'a str,
    /// Whether it is running.
    pub resumes: bool,
}

/// Answers for the leaves of a [`Simulation`](super::Simulation). A closure is one.
pub trait Script {
    /// A leaf's result. One that is declared `-> ()` succeeds whatever this gives, and one that is declared
    /// `-> bool` fails unless this gives success.
    fn tick(&mut self, leaf: Leaf<'_>) -> Status;

    /// Is told that a running leaf is halted.
    fn halt(&mut self, _leaf: Leaf<'_>) {}

    /// The step of a halted node that is declared `winds_down`. It is asked again while it gives running.
    fn wind_down(&mut self, _leaf: Leaf<'_>) -> Status {
        Status::Success
    }
}

impl<F: FnMut(Leaf<'_>) -> Status> Script for F {
    fn tick(&mut self, leaf: Leaf<'_>) -> Status {
        self(leaf)
    }
}
