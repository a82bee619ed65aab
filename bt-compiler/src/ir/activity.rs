//! What a region starts, what that holds, and how it is halted.

use super::data::{Expr, Life};
use super::ids::{RegionId, UnitId};
use crate::model::{Declaration, DeclarationId};
use bracetree_runtime::engine::controls::Progress;
use bracetree_runtime::engine::stopping::Ending;
use bracetree_syntax::ast::{self, Direction};
use bracetree_syntax::types::Type;

/// Something that is started, may be resumed, and is halted.
#[derive(Clone, Debug)]
pub struct Activity<'m> {
    /// The node's id; for a group, that of its first node.
    pub node: u32,
    /// What it is.
    pub kind: ActivityKind<'m>,
    /// The regions that it runs.
    pub children: Vec<RegionId>,
    /// What it has between ticks.
    pub holdings: Vec<Holding<'m>>,
    /// Set if it is a node that lingers. Its halt is then the runtime's `Lingering`, with this ending.
    pub ending: Option<Ending>,
    /// Whether a panic in its first tick can leave something running that only it knows of. It is then left
    /// running itself, or if it has no point its regions are halted.
    pub strands: bool,
}

/// The kinds of [`Activity`].
#[derive(Clone, Debug)]
pub enum ActivityKind<'m> {
    /// A user's node, with what is bound to each port, defaults included.
    ///
    /// Inputs are read in order of port, and then `inout`s. An optional one that is an unset variable is
    /// `None`. After the call the probe is told, in order of port, of each `inout` and each output that was set.
    Declared(DeclarationId, Vec<Option<Expr<'m>>>),
    /// A built-in node of `controls`.
    Control(Box<Control<'m>>),
    /// A leaf written in Rust.
    Do(&'m ast::Do),
    /// A shared subtree, with a variable or a fixed value for each of that unit's lent variables.
    Call(UnitId, Vec<Expr<'m>>),
    /// Some nodes that are a region of their own only to keep generated functions small.
    Group,
}

/// A built-in node that runs its children as regions. Its expressions are read in order on each tick.
#[derive(Clone, Debug)]
pub enum Control<'m> {
    /// `Parallel`, with its `success_count` and `failure_count`.
    Parallel(Expr<'m>, Expr<'m>),
    /// `ParallelAll`, with its `max_failures`.
    ParallelAll(Expr<'m>),
    /// A `Parallel` or a `Race` with a child that can be skipped. Its last two regions are no children, but the
    /// helpers that `controls::parallel_with_skips` ticks.
    ParallelWithSkips(Expr<'m>, Expr<'m>),
    /// The same for a `ParallelAll`.
    ParallelAllWithSkips(Expr<'m>),
    /// `PipelineSequence`
    Pipeline,
    /// `NonblockingSequence`
    Nonblocking,
    /// `Race`
    Race,
    /// `TryCatch`, with its `catch_on_halt`.
    TryCatch(Expr<'m>),
    /// `RandomSequence` or `RandomFallback`.
    Random {
        /// Whether success goes on to the next child.
        is_sequence: bool,
        /// Each child's weight, or none if no child has one. They are read only when it starts.
        weights: Vec<Expr<'m>>,
    },
    /// `Utility`
    Utility {
        /// Its `margin`.
        margin: Expr<'m>,
        /// Its `fall_through`, unless that is always false.
        falls_through: Option<Expr<'m>>,
        /// Each child's score.
        scores: Vec<Expr<'m>>,
    },
    /// `Finally`
    Finally,
    /// A reactive node whose later children linger, so that they may stop while an earlier one runs.
    Reactive {
        /// Whether success goes on to the next child.
        is_sequence: bool,
    },
    /// A `WhileDoElse` whose branches linger.
    WhileDoElse,
}

impl Control<'_> {
    /// What it keeps in its words.
    pub fn progress(&self) -> Progress {
        match self {
            Control::Parallel(..) | Control::ParallelAll(_) => Progress::Parallel,
            Control::ParallelWithSkips(..) | Control::ParallelAllWithSkips(_) => Progress::ParallelWithSkips,
            Control::Pipeline => Progress::Pipeline,
            Control::Race => Progress::Race,
            Control::TryCatch(_) => Progress::TryCatch,
            Control::Random { .. } => Progress::Random,
            Control::Utility { falls_through: None, .. } => Progress::Utility,
            Control::Utility { falls_through: Some(_), .. } => Progress::FallThrough,
            Control::Finally => Progress::Finally,
            Control::Reactive { .. } | Control::WhileDoElse | Control::Nonblocking => Progress::Reactive,
        }
    }
}

/// Something that an activity has between ticks, besides the states of its regions.
#[derive(Clone, Copy, Debug)]
pub enum Holding<'m> {
    /// The `state` of a user's node that can run. That of another lasts only for the call.
    State(&'m Type),
    /// The `memory` of a user's node.
    Memory(&'m Type),
    /// So many words of a built-in node, which are zero when it starts.
    Progress(Progress, usize),
}

impl Holding<'_> {
    /// Its name, in generated code and in snapshots.
    pub fn name(self) -> &'static str {
        match self {
            Holding::State(_) => "state",
            Holding::Memory(_) => "memory",
            Holding::Progress(..) => "progress",
        }
    }

    /// How long it lasts.
    pub fn life(self) -> Life {
        match self {
            Holding::State(_) | Holding::Progress(..) => Life::Run,
            Holding::Memory(_) => Life::Tree,
        }
    }
}

/// One step of the halt of an activity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halting {
    /// Halts its regions, first to last; for a call, the shared subtree's.
    Children,
    /// `controls::try_catch_halted`.
    Catch,
    /// Calls the node's `halt_` method.
    Tell,
}

impl Activity<'_> {
    /// The steps of its halt, unless it lingers. What it holds for the run is dropped after them.
    pub fn halting(&self) -> &'static [Halting] {
        match &self.kind {
            ActivityKind::Declared(..) if self.children.is_empty() => &[Halting::Tell],
            ActivityKind::Declared(..) => &[Halting::Children, Halting::Tell],
            ActivityKind::Control(control) if matches!(**control, Control::TryCatch(_)) => {
                &[Halting::Children, Halting::Catch]
            }
            ActivityKind::Control(_) | ActivityKind::Call(..) | ActivityKind::Group => &[Halting::Children],
            ActivityKind::Do(_) => &[],
        }
    }

    /// Whether it halts children that linger. It then runs them as `Patient`, and each of its ticks is concluded.
    pub fn waits_for_children(&self) -> bool {
        let chooses = matches!(&self.kind, ActivityKind::Control(control) if matches!(**control, Control::Utility { .. }));
        self.ending.is_some() && (self.leaves_children() || chooses)
    }

    /// Whether it may end while some of its regions run. They are then halted, first to last.
    pub fn leaves_children(&self) -> bool {
        match &self.kind {
            ActivityKind::Declared(..) => !self.children.is_empty(),
            ActivityKind::Control(control) => match **control {
                Control::Parallel(..)
                | Control::ParallelWithSkips(..)
                | Control::Pipeline
                | Control::Nonblocking
                | Control::Race
                | Control::Reactive { .. }
                | Control::WhileDoElse => true,
                Control::ParallelAll(_)
                | Control::ParallelAllWithSkips(_)
                | Control::TryCatch(_)
                | Control::Random { .. }
                | Control::Utility { .. }
                | Control::Finally => false,
            },
            ActivityKind::Do(_) | ActivityKind::Call(..) | ActivityKind::Group => false,
        }
    }
}

impl<'m> Control<'m> {
    /// The expressions that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &Expr<'m>> {
        let (first, second, rest): (_, _, &[Expr<'m>]) = match self {
            Control::Parallel(successes, failures) | Control::ParallelWithSkips(successes, failures) => {
                (Some(successes), Some(failures), &[])
            }
            Control::ParallelAll(input) | Control::ParallelAllWithSkips(input) | Control::TryCatch(input) => {
                (Some(input), None, &[])
            }
            Control::Random { weights, .. } => (None, None, weights),
            Control::Utility { margin, falls_through, scores } => {
                (Some(margin), falls_through.as_ref(), scores)
            }
            Control::Race
            | Control::Pipeline
            | Control::Nonblocking
            | Control::Finally
            | Control::Reactive { .. }
            | Control::WhileDoElse => (None, None, &[]),
        };
        first.into_iter().chain(second).chain(rest)
    }
}

impl Declaration {
    /// Whether a port gets a copy of the field that it is bound to, which an `inout` writes back after the call.
    /// It does if its variable is lent in several parts, and one of them to be changed.
    pub fn copies_part(&self, arguments: &[Option<Expr<'_>>], port: usize) -> bool {
        let whole = |port: usize| {
            let part = arguments[port].as_ref().filter(|part| part.place().is_none())?;
            let is_value = self.ports[port].direction == Direction::In && part.ty.is_scalar();
            Some(part.lender().filter(|_| !is_value)?.variable)
        };
        let is_changed = |port: usize| self.ports[port].direction == Direction::InOut;
        let shares =
            |other| other != port && whole(other) == whole(port) && (is_changed(port) || is_changed(other));
        whole(port).is_some() && (0..arguments.len()).any(shares)
    }
}
