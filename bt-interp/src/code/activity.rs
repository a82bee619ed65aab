//! Users' nodes, and the built-in nodes whose children are regions.

use super::operand::{Expr, Operand, Rich};
use super::point::Edge;
use bracetree_compiler::ir::{Ending, Halting};
use bracetree_syntax::ast::Direction;
use std::ops::Range;

pub(crate) struct Activity {
    pub node: u32,
    /// Unless it is a user's node.
    pub control: Option<Box<Control>>,
    pub arguments: Box<[Argument]>,
    pub children: Box<[Child]>,
    /// Its own words, which those of its children follow: its progress, and then any that last only for a tick.
    pub words: Range<u32>,
    pub progress_words: u32,
    /// Where a fault in its inputs leads when it starts.
    pub fault: Edge,
    pub ending: Option<Ending>,
    pub waits_for_children: bool,
    pub strands: bool,
    pub has_state: bool,
    pub halting: &'static [Halting],
    pub leaves_children: bool,
}

pub(crate) struct Argument {
    pub operand: Operand,
    pub direction: Direction,
    pub is_required: bool,
    /// What `Action::Prepare` puts in the operand.
    pub computed: Option<Expr>,
    /// What `Action::PrepareAsking` puts there; or, with `true`, the part of that variable which the port
    /// borrows. Where no port of a user's node borrows one, a row of ops computes its inputs instead.
    pub rich: Option<Box<(Rich, bool)>>,
    /// Whether an `inout` gets a copy of that part, which is written back.
    pub is_copied: bool,
}

/// A region that an activity runs.
pub(crate) struct Child {
    pub start: Edge,
    /// The same for a tick that nobody observes.
    pub shortcut: Edge,
    /// The word that holds its running point, counted from the end of the activity's own. Its words follow.
    pub at: u32,
    /// Whether the first of those are its stop.
    pub lingers: bool,
}

#[repr(u8)]
pub(crate) enum Control {
    Parallel(Expr, Expr),
    /// With thresholds that are literals, and in range.
    FixedParallel(u32, u32),
    ParallelAll(Expr),
    ParallelWithSkips(Expr, Expr),
    ParallelAllWithSkips(Expr),
    Pipeline,
    Nonblocking,
    Race,
    TryCatch(Expr),
    Random {
        is_sequence: bool,
        weights: Box<[Expr]>,
    },
    Utility(Expr, Box<[Expr]>),
    /// With its `fall_through`. It keeps its scores in its words for the tick.
    ScoredUtility(Expr, Expr, Box<[Expr]>),
    Finally,
    Reactive {
        is_sequence: bool,
    },
    WhileDoElse,
}
