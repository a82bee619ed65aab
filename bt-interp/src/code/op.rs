//! What the engine does at each step of a tick.

use super::activity::Activity;
use super::check::{Check, RichTest, Test, Touched};
use super::operand::Address;
use super::point::{Edge, IDLE, Points};
use bracetree_runtime::engine::{Order, Plan};
use bracetree_syntax::ast::Operator;
use std::sync::Arc;
use std::time::Duration;

/// The words of the stop that a lingering region has before its others.
pub(crate) const STOP_WORDS: usize = 2;
/// How many ports an [`Op`] has room for.
pub(crate) const NEAR_PORTS: usize = 4;

/// Who runs an op. It is one number, so that one jump finds either the host's method or the engine.
#[derive(Clone, Copy)]
pub(crate) struct Callee(u32);

impl Callee {
    pub const ENGINE: Callee = Callee(u32::MAX);

    /// A user's node, by its place among the declarations, or what the host does directly.
    pub fn host(place: usize) -> Callee {
        Callee(place as u32)
    }

    /// The engine's is past all of the host's.
    #[inline(always)]
    pub fn place(self) -> u32 {
        self.0
    }
}

/// All that the call of a leaf reads, in one cache line. The same op starts and resumes it.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Op {
    pub callee: Callee,
    pub yes: Edge,
    pub no: Edge,
    /// Where it is left running.
    pub point: u32,
    /// The slot of its state. A direct op has its result there, or the value that it takes apart.
    pub state: u32,
    pub memory: u32,
    /// Its first ports, or its operands.
    pub ports: [Address; NEAR_PORTS],
    pub action: Action,
}

const _: () = assert!(size_of::<Op>() == 64);

impl Op {
    /// An op of the engine.
    pub fn new(action: Action, yes: Edge, no: Edge) -> Op {
        let ports = [Address::UNBOUND; NEAR_PORTS];
        Op { callee: Callee::ENGINE, yes, no, point: IDLE, state: 0, memory: 0, ports, action }
    }

    /// One that has a single way on.
    pub fn step(action: Action, next: Edge) -> Op {
        Op::new(action, next, next)
    }

    pub fn with_ports(mut self, ports: impl IntoIterator<Item = Address>) -> Op {
        self.ports.iter_mut().zip(ports).for_each(|(port, address)| *port = address);
        self
    }

    /// The ports and children of an op that runs an activity.
    #[inline]
    pub fn activity(&self) -> &Activity {
        let Action::Run(activity) = &self.action else {
            unreachable!("only an activity has children, or is a user's node")
        };
        activity
    }

    /// Where a fault leads, if it is an op that reads values.
    pub fn fault(&self) -> Option<Edge> {
        match &self.action {
            Action::Direct(check) => Some(check.fault),
            Action::Test(check) | Action::Compare(_, check) => Some(check.fault),
            Action::Ask(check) => Some(check.fault),
            Action::Run(_)
            | Action::Jump
            | Action::Within(_)
            | Action::Dispatch(_)
            | Action::Select(..)
            | Action::Linger
            | Action::Stop(_)
            | Action::Waits(..)
            | Action::Prepare
            | Action::PrepareAsking(_)
            | Action::Fail
            | Action::Suspend
            | Action::Leave
            | Action::Halt(..)
            | Action::Set(..)
            | Action::Count(_)
            | Action::Stamp(_)
            | Action::Mark(..)
            | Action::Flag(_)
            | Action::StartTimer(_)
            | Action::HasPassed(_)
            | Action::IsSet => None,
        }
    }
}

/// What an op does. A number that is not a point is the place of a register. Copies of an op share what is large.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Action {
    Run(Arc<Activity>),
    Jump,
    /// Whether one of these is running.
    Within(Points),
    /// The edge of the points that hold the running one, or else no.
    Dispatch(Arc<Vec<(Points, Edge)>>),
    Select(u32, Arc<Vec<Edge>>),
    /// Takes the step of the activity at the op's point if that is stopping itself, and otherwise leads on.
    Linger,
    /// Leads on once all is quiet.
    Stop(Arc<Stopping>),
    /// Whether the region's stop is from this id, and has this plan if one is given.
    Waits(u32, Option<Plan>),
    /// Computes the inputs of the op that it leads to.
    Prepare,
    /// The same where that needs the host, and whether any port borrows a field.
    PrepareAsking(bool),
    /// Fails the activity that it leads to, after a fault in the ops that compute its inputs.
    Fail,
    Suspend,
    /// Becomes idle if the op's point is the running one.
    Leave,
    /// With the lowest id that is told of it, and the points that it applies to.
    Halt(u32, Points),
    Set(u32, u32),
    Count(u32),
    Stamp(u32),
    Mark(u32, Points),
    Flag(u32),
    StartTimer(Arc<Timer>),
    HasPassed(Arc<Timer>),
    /// Whether the first port has a value.
    IsSet,
    /// Compares the first two ports if both hold scalars, and otherwise makes the test.
    Compare(Operator, Arc<Check<Test>>),
    /// What the callee does. The engine only tells which of the operands is unset.
    Direct(Arc<Check<Touched>>),
    Test(Arc<Check<Test>>),
    Ask(Arc<Check<RichTest>>),
}

pub(crate) struct Stopping {
    pub order: Order,
    /// The points that it applies to.
    pub within: Points,
    pub waiting: u32,
    pub failed: Edge,
}

/// A timer whose time is a literal, so that it meets no fault.
pub(crate) struct Timer {
    pub node: u32,
    pub at: u32,
    pub time: Duration,
}
