//! The operations of a region, and the jumps between them.

use super::data::{Expr, Place};
use super::ids::{ActivityId, OpId, PointId, RegisterId, VariableId};
use super::pattern::Match;
use bracetree_runtime::engine::{Notes, Plan};
use std::ops::Range;

/// A jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    /// Where it leads.
    pub to: Target,
    /// What the probe is told on the way.
    pub notes: Notes,
}

/// Where an [`Edge`] leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    /// An operation of the same region.
    Op(OpId),
    /// The region's tick gives success.
    #[default]
    Success,
    /// The region's tick gives failure.
    Failure,
}

/// An operation. One that meets a fault tells the probe the cause, and takes its `fault` edge.
#[derive(Clone, Debug)]
pub enum Op<'m> {
    /// Takes the arm whose ids hold the running point's node, or else `otherwise`. Arms are in order of id.
    Dispatch {
        /// The ways to resume.
        arms: Vec<(Range<u32>, Edge)>,
        /// The way to start.
        otherwise: Edge,
    },
    /// Starts an activity. If that gives running, the region suspends.
    Start {
        /// What to start.
        activity: ActivityId,
        /// How to suspend, if the activity can run.
        suspend: Option<Suspend>,
        /// Where success leads.
        success: Edge,
        /// Where failure leads.
        failure: Edge,
        /// Where a fault in its inputs leads.
        fault: Edge,
    },
    /// Ticks the activity of the running point. It is reached only by an arm of a `Dispatch`.
    ///
    /// If the activity gives running, the probe is told the point's `path` and the region gives running.
    /// If it ends the region becomes idle. After a fault the region is halted from the next id on. An activity
    /// that lingers waits for that, and while it is stopping itself it only takes its step.
    Resume {
        /// The running point.
        point: PointId,
        /// Where success leads.
        success: Edge,
        /// Where failure leads.
        failure: Edge,
    },
    /// Suspends at a point that has no activity.
    Suspend(Suspend),
    /// Halts the region where that may take time, and gives what is stopping its step. The region gives running
    /// until all is quiet.
    Stop {
        /// What to halt, and what its issuer does afterwards.
        order: Box<StopOrder>,
        /// Where it leads once all is quiet.
        quiet: Edge,
        /// Where it leads instead if a wind-down or a cleanup has failed.
        failed: Edge,
    },
    /// Does something that cannot fail.
    Step(Step, Edge),
    /// Does something for a node that answers yes or no, or meets a fault.
    Test {
        /// The node's id.
        node: u32,
        /// What to do.
        test: Box<Test<'m>>,
        /// Where yes leads.
        yes: Edge,
        /// Where no leads.
        no: Edge,
        /// Where a fault leads.
        fault: Edge,
    },
    /// Takes the edge that a count indexes, or the last edge if it is past them.
    Select(RegisterId, Vec<Edge>),
    /// Goes back to a later op, which every way here has passed. It is taken only after something has
    /// been resumed and has ended, or a count has come nearer to its limit, so a tick stays bounded.
    Again(OpId),
}

/// The particulars of an [`Op::Stop`].
#[derive(Clone, Debug)]
pub struct StopOrder {
    /// One more than the id of the node that issues it.
    pub from: u32,
    /// Where set, it applies only if the running point's node has one of these ids.
    pub within: Option<Range<u32>>,
    /// What that node does once all is quiet.
    pub plan: Plan,
    /// What the probe is told when the region gives running.
    pub waiting: Notes,
}

/// How a region is left running.
#[derive(Clone, Copy, Debug)]
pub struct Suspend {
    /// The point that becomes the running one.
    pub point: PointId,
    /// What the probe is told first.
    pub notes: Notes,
    /// Set where a later point may still be running. The region is then halted, from the id after the new
    /// point's on, and the probe is told these notes.
    pub preempts: Option<Notes>,
}

/// What an [`Op::Step`] does.
#[derive(Clone, Debug)]
pub enum Step {
    /// Sets a count or a flag.
    Set(RegisterId, u32),
    /// Adds one to a count.
    Count(RegisterId),
    /// Sets a moment to the time now.
    Stamp(RegisterId),
    /// Takes a register from the running point. An engine that keeps registers between ticks does nothing.
    Recall(RegisterId),
    /// Sets a flag to whether the running point's node has one of these ids.
    Mark(RegisterId, Range<u32>),
    /// Becomes idle if this point, which has no activity, is the running one.
    Leave(PointId),
    /// Halts the region from id `from` on. The running point does not linger.
    Halt {
        /// The lowest id that is told to have been halted.
        from: u32,
        /// Where set, the halt happens only if the running point's node has one of these ids.
        within: Option<Range<u32>>,
    },
}

/// What an [`Op::Test`] does.
#[derive(Clone, Debug)]
pub enum Test<'m> {
    /// Whether a `bool` is true.
    Holds(Expr<'m>),
    /// Evaluates an expression for its faults alone. Yes.
    Evaluate(Expr<'m>),
    /// Writes a variable and tells the probe. Yes.
    Assign(Place<'m>, Expr<'m>),
    /// Keeps a subtree's argument in a variable, or unsets that if the argument reads an unset
    /// one, which is no fault. Yes.
    Bind(VariableId, Expr<'m>),
    /// Writes a chain of fields, whose variable must be set, and tells the probe of that variable. Yes.
    AssignField(Expr<'m>, Expr<'m>),
    /// Unsets a variable and tells the probe. Yes.
    Unset(Place<'m>),
    /// Whether any arm matches.
    Match(Match<'m>),
    /// Whether a flag is set.
    Flag(RegisterId),
    /// Sets a count to `rules::rounds` of an integer. Yes.
    ReadRounds(RegisterId, Expr<'m>),
    /// `rules::has_rounds`, for two counts.
    HasRounds(RegisterId, RegisterId),
    /// `rules::has_ticks`, for a count and an integer.
    HasTicks(RegisterId, Expr<'m>),
    /// Whether a list has the element that a count indexes. If so, it is cloned to the variable, if there
    /// is one, and the probe is told.
    HasElement(RegisterId, Expr<'m>, Option<Place<'m>>),
    /// Evaluates a `Duration`, which a poll is told, and sets a moment to the time now. Yes.
    StartTimer(RegisterId, Expr<'m>),
    /// `rules::has_passed`, for a moment and a `Duration`.
    HasPassed(RegisterId, Expr<'m>),
    /// `timers::has_cooled`, for a moment and a `Duration`.
    HasCooled(RegisterId, Expr<'m>),
    /// `rules::is_new_period`, for a moment, a period and an offset.
    IsNewPeriod(RegisterId, [Expr<'m>; 2]),
    /// Whether the node waits for the running point to stop, and has this plan if one is given.
    Waits(Option<Plan>),
}

impl Op<'_> {
    /// Its edges.
    pub fn edges(&self) -> Vec<Edge> {
        match self {
            Op::Dispatch { arms, otherwise } => arms.iter().map(|(_, to)| *to).chain([*otherwise]).collect(),
            Op::Start { success, failure, fault, .. } => vec![*success, *failure, *fault],
            Op::Resume { success, failure, .. } => vec![*success, *failure],
            Op::Stop { quiet, failed, .. } => vec![*quiet, *failed],
            Op::Suspend(_) | Op::Again(_) => Vec::new(),
            Op::Step(_, next) => vec![*next],
            Op::Test { yes, no, fault, .. } => vec![*yes, *no, *fault],
            Op::Select(_, edges) => edges.clone(),
        }
    }
}
