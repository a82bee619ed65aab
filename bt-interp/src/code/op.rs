//! What the engine does at each step of a tick.

use super::operand::{Address, Expr, Operand, Rich, Source};
use super::point::{Edge, IDLE, Points, dispatch};
use bracetree_compiler::ir::{Ending, Halting};
use bracetree_runtime::engine::{Order, Plan};
use bracetree_syntax::ast::Direction;
use std::ops::Range;
use std::time::Duration;

/// The words of the stop that a lingering region has before its others.
pub(crate) const STOP_WORDS: usize = 2;
/// How many ports an [`Op`] has room for.
const NEAR_PORTS: usize = 4;

/// Who runs an op. It is one number, so that one jump finds either the host's method or the engine.
#[derive(Clone, Copy)]
pub(crate) struct Callee(u32);

impl Callee {
    pub const ENGINE: Callee = Callee(u32::MAX);

    pub fn declared(declaration: usize) -> Callee {
        Callee(declaration as u32)
    }

    /// The place of a user's node among the declarations. The engine's is past their end.
    #[inline(always)]
    pub fn place(self) -> u32 {
        self.0
    }
}

/// All that the call of a leaf reads, in one cache line. The same op starts and resumes it.
#[repr(align(64))]
pub(crate) struct Op {
    pub callee: Callee,
    pub yes: Edge,
    pub no: Edge,
    /// Where it is left running.
    pub point: u32,
    pub state: u32,
    pub memory: u32,
    /// Its first ports.
    pub ports: [Address; NEAR_PORTS],
    /// An op of the engine takes `no`, and does nothing else, unless one of these is running.
    pub guard: Points,
    /// The rest of it, unless it only jumps.
    pub action: Option<Box<Action>>,
}

impl Op {
    /// An op of the engine that only jumps.
    pub fn new(yes: Edge, no: Edge) -> Op {
        let (ports, guard) = ([Address::UNBOUND; NEAR_PORTS], Points::default());
        Op { callee: Callee::ENGINE, yes, no, point: IDLE, state: 0, memory: 0, ports, guard, action: None }
    }

    /// An op of the engine that takes no edge of its own.
    pub fn only(action: Action) -> Op {
        Op::new(Edge::default(), Edge::default()).doing(action)
    }

    pub fn doing(self, action: Action) -> Op {
        Op { action: Some(Box::new(action)), ..self }
    }

    /// Where it leads while this point is running, if it then does nothing but jump.
    pub fn jump(&self, running: u32) -> Option<Edge> {
        match self.action.as_deref() {
            _ if self.callee.0 != Callee::ENGINE.0 => None,
            _ if !self.guard.contains(running) => Some(self.no),
            Some(Action::Dispatch(arms)) => Some(dispatch(arms, running).unwrap_or(self.no)),
            Some(_) => None,
            None => Some(self.yes),
        }
    }

    /// The ports and children of an op that runs an activity.
    #[inline]
    pub fn activity(&self) -> &Activity {
        let Some(Action::Run(activity)) = self.action.as_deref() else {
            unreachable!("only an activity has ports, children or a callee")
        };
        activity
    }
}

/// What an op does. A number that is not a point is the place of a register.
#[repr(u8)]
pub(crate) enum Action {
    Run(Activity),
    /// Takes the step of the running activity if that is stopping itself, and otherwise leads to `no`.
    Linger,
    /// With the points that it applies to as the op's guard. `no` is where it leads otherwise, and once all is quiet.
    Stop {
        order: Order,
        waiting: u32,
        failed: Edge,
    },
    /// Whether the region's stop is from this id, and has this plan if one is given.
    Waits(u32, Option<Plan>),
    /// Computes the inputs of the op that it leads to.
    Prepare,
    /// The same where that needs the host, and whether any port borrows a field.
    PrepareAsking(bool),
    /// The edge of the points that hold the running one, or else no.
    Dispatch(Box<[(Points, Edge)]>),
    Select(u32, Box<[Edge]>),
    Suspend,
    Leave,
    /// With the lowest id that is told of it.
    Halt(u32),
    Set(u32, u32),
    Count(u32),
    Stamp(u32),
    Mark(u32, Points),
    Flag(u32),
    /// With its node. The time of this and the next is a literal, so they meet no fault.
    StartTimer(u32, u32, Duration),
    HasPassed(u32, u32, Duration),
    /// With its node, and the edge of a fault.
    Test(u32, Test, Edge),
    Ask(u32, Box<RichTest>, Edge),
}

/// A test that needs the host.
pub(crate) enum RichTest {
    /// Only its expressions do.
    Plain(Test),
    Assign(Operand, Rich),
    Bind(Operand, Rich),
    /// A chain of fields, its new value, and the host's type of both.
    AssignField(Rich, Rich, Option<u32>),
    Unset(Operand),
    HasElement {
        count: u32,
        list: Rich,
        ty: Option<u32>,
        variable: Option<Operand>,
    },
    Match(Match),
}

pub(crate) struct Match {
    /// With the slot in which the arms find it, unless they can find it where it lies.
    pub subject: Option<(Rich, Option<Operand>)>,
    pub arms: Box<[Pattern]>,
    pub chosen: Option<u32>,
}

pub(crate) enum Pattern {
    Holds(Expr),
    All(Box<[Pattern]>),
    Any(Box<[Pattern]>),
    Bind(Operand, Rich),
}

#[repr(u8)]
pub(crate) enum Test {
    Holds(Expr),
    Evaluate(Expr),
    Assign(Operand, Source),
    Bind(Operand, Expr),
    ReadRounds(u32, Expr),
    HasRounds(u32, u32),
    HasTicks(u32, Expr),
    HasElement(u32, Operand, Option<Operand>),
    StartTimer(u32, Expr),
    HasPassed(u32, Expr),
    HasCooled(u32, Expr),
    IsNewPeriod(u32, [Expr; 2]),
}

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
    /// What [`Action::Prepare`] puts in the operand.
    pub computed: Option<Expr>,
    /// What [`Action::PrepareAsking`] puts there; or, with `true`, the part of that variable which the port borrows.
    pub rich: Option<Box<(Rich, bool)>>,
    /// Whether an `inout` gets a copy of that part, which is written back.
    pub is_copied: bool,
}

/// A region that an activity runs.
pub(crate) struct Child {
    pub start: Edge,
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
