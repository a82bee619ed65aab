//! The program that both engines run: a graph of jumps between a few kinds of operation.
//!
//! A [`Program`] has a [`Unit`] for its root and for each shared subtree. A unit has [`Region`]s, and in
//! each region at most one [`Point`] is running at a time, so a region's state is one enum. A tick
//! enters the region, dispatches on that state, and jumps from leaf to leaf until it ends or suspends.
//! Sequences, fallbacks, inverters and `if`s leave only their jumps. So in
//!
//! ```text
//! Sequence { See  !Walk  Shoot }
//! ```
//!
//! `See`'s success jumps to the start of `Walk`, whose failure jumps to `Shoot`, and a running `Walk`
//! resumes in one step however deep it is.
//!
//! Node ids count from the unit's root. They are the model's, with inlined subtrees moved up.

mod data;
mod notes;

use crate::model::{DeclarationId, TreeId};
use bracetree_syntax::ast;
use std::ops::Range;
use std::rc::Rc;

pub use data::{Expr, ExprKind, Home, Life, Place, Register, RegisterKind, Variable};
pub use notes::{NoteTable, Notes};

pub(crate) use notes::Note;

/// An index into [`Program::units`].
pub type UnitId = usize;
/// An index into [`Unit::regions`].
pub type RegionId = usize;
/// An index into [`Unit::activities`].
pub type ActivityId = usize;
/// An index into [`Unit::variables`].
pub type VariableId = usize;
/// An index into [`Unit::registers`].
pub type RegisterId = usize;
/// An index into [`Region::ops`].
pub type OpId = usize;
/// An index into [`Region::points`].
pub type PointId = usize;

/// One tree, ready to run.
#[derive(Clone, Debug)]
pub struct Program<'m> {
    /// The shared subtrees, callees first, and then the root.
    pub units: Vec<Unit<'m>>,
    /// What each [`Notes`] stands for.
    pub notes: NoteTable,
}

impl<'m> Program<'m> {
    /// The root's unit.
    pub fn root(&self) -> &Unit<'m> {
        &self.units[self.units.len() - 1]
    }
}

/// A tree with the subtrees that are inlined in it.
#[derive(Clone, Debug, Default)]
pub struct Unit<'m> {
    /// The tree.
    pub tree: TreeId,
    /// Its variables. The root's own come first, in the model's order.
    pub variables: Vec<Variable<'m>>,
    /// The counters and timers of built-in nodes.
    pub registers: Vec<Register>,
    /// What its ops run.
    pub activities: Vec<Activity<'m>>,
    /// Its regions, inner ones first. The last is the whole unit.
    pub regions: Vec<Region<'m>>,
}

impl Unit<'_> {
    /// The region of the whole unit.
    pub fn top(&self) -> RegionId {
        self.regions.len() - 1
    }
}

/// A part of a tree in which one thing runs at a time.
///
/// To halt it, if a point is running: halt the point's activity, tell the probe with the point's
/// `path`, and become idle.
#[derive(Clone, Debug, Default)]
pub struct Region<'m> {
    /// Where each tick goes first.
    pub entry: Edge,
    /// Its operations. An edge leads only to an earlier one, except through [`Op::Again`].
    pub ops: Vec<Op<'m>>,
    /// Where it can be left running.
    pub points: Vec<Point<'m>>,
}

/// A place where a region can be left running. A node has at most one.
#[derive(Clone, Debug)]
pub struct Point<'m> {
    /// The node's id; for a group, that of its first node.
    pub node: u32,
    /// The node's name.
    pub name: &'m str,
    /// What runs here, unless a built-in node is only waiting for the next tick.
    pub activity: Option<ActivityId>,
    /// The registers that it keeps, its ancestors' first.
    pub registers: Rc<[RegisterId]>,
    /// The node and its ancestors in the region.
    pub path: Notes,
}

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

/// An operation. One that meets a fault tells the probe the cause, and takes its `fault` or `failure` edge.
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
    },
    /// Ticks the activity of the running point. It is reached only by an arm of a `Dispatch`.
    ///
    /// If the activity gives running, the probe is told the point's `path` and the region gives running.
    /// If it ends the region becomes idle. After a fault the region is halted from the next id on.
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
    /// been resumed and has ended, so a tick stays bounded.
    Again(OpId),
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
    /// Halts the region from id `from` on.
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
    /// `rules::has_passed`, for a moment and a `Duration`.
    HasPassed(RegisterId, Expr<'m>),
    /// `rules::has_cooled`, for a moment and a `Duration`.
    HasCooled(RegisterId, Expr<'m>),
}

/// Something that is started, may be resumed, and is halted.
#[derive(Clone, Debug)]
pub struct Activity<'m> {
    /// The node's id; for a group, that of its first node.
    pub node: u32,
    /// What it is.
    pub kind: ActivityKind<'m>,
    /// The regions that it runs. When it ends or is halted they are halted, in order, before it is told.
    pub children: Vec<RegionId>,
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
    /// `Utility`, with its `margin` and each child's score.
    Utility(Expr<'m>, Vec<Expr<'m>>),
}
