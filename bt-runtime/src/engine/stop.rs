//! How far the halt of a region has got, where that may take time.
//!
//! A node *lingers* if it winds down, is a `Finally`, or has such a node beneath it. Only a region with such a
//! node has a [`Stop`]. Its point stays the running one until all is quiet, and the stop says who waits for it.

use crate::Status;

/// The words of a [`Stop`], as an engine stores them. Zeros say that nothing is stopping.
pub type StopWords = [u32; 2];

/// The `from` of a halt by the region's parent, or by the host.
pub const WHOLE: u32 = 0;
/// The `from` of an order that halts nothing.
const NOTHING: u32 = u32::MAX;

/// What the node that issued a halt does once all is quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// It chooses anew.
    Open,
    /// It succeeds.
    Succeed,
    /// It fails.
    Fail,
    /// It is a `select` that has chosen this `if` arm.
    Arm(u32),
}

impl Plan {
    /// Its number, in the words and in snapshots.
    #[inline]
    pub const fn number(self) -> u32 {
        match self {
            Plan::Open => 0,
            Plan::Succeed => 1,
            Plan::Fail => 2,
            Plan::Arm(arm) => 3 + arm,
        }
    }

    /// The plan with that number.
    #[inline]
    pub const fn numbered(number: u32) -> Plan {
        match number {
            0 => Plan::Open,
            1 => Plan::Succeed,
            2 => Plan::Fail,
            _ => Plan::Arm(number - 3),
        }
    }

    /// Whether the node has its result, which it keeps.
    #[inline]
    pub const fn is_result(self) -> bool {
        matches!(self, Plan::Succeed | Plan::Fail)
    }
}

/// How far the running activity has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// It waits for its children, and has its own part to do after them.
    Children,
    /// It only waits for its children.
    Leftovers,
    /// It winds down, or runs its cleanup.
    Own,
    /// It is quiet, but whoever halted it has not been ticked since.
    Quiet,
}

impl Phase {
    #[inline]
    pub(crate) const fn numbered(number: u32) -> Option<Phase> {
        Some(match number {
            0 => Phase::Children,
            1 => Phase::Leftovers,
            2 => Phase::Own,
            3 => Phase::Quiet,
            _ => return None,
        })
    }
}

/// What a region is asked to do about stopping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// The lowest id that is halted, in the whole tree: one more than that of the node that issues the halt.
    pub from: u32,
    /// What that node does afterwards, unless it already has a result.
    pub plan: Plan,
    /// Whether what was already stopping gets its step. It does not if it has had one in this call.
    pub steps: bool,
}

impl Order {
    /// The host's halt.
    pub const HOST: Order = Order::whole(true);

    /// A halt by the node before `from`, in a region that has had no step in this call.
    #[inline]
    pub const fn new(from: u32, plan: Plan) -> Order {
        Order { from, plan, steps: true }
    }

    #[inline]
    pub(crate) const fn whole(steps: bool) -> Order {
        Order { from: WHOLE, plan: Plan::Open, steps }
    }

    /// Halts nothing, and gives running if something is stopping, however deep.
    #[inline]
    pub(crate) const fn look(steps: bool) -> Order {
        Order { from: NOTHING, plan: Plan::Open, steps }
    }

    /// Whether it halts what runs.
    #[inline]
    pub const fn halts(self) -> bool {
        self.from != NOTHING
    }

    /// Whether the region becomes idle, given its stop before this order and what the order gave.
    #[inline]
    pub fn releases(self, before: Stop, status: Status) -> bool {
        self.halts() && self.from <= before.from() && !status.is_running()
    }
}

/// A copy of a region's stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop(pub StopWords);

impl Stop {
    /// Nothing is stopping.
    pub const NONE: Stop = Stop([0; 2]);

    const FAILED: u32 = 4;
    const PLAN_SHIFT: u32 = 3;
    /// The most that a plan's number can be.
    #[cfg(feature = "serde")]
    pub(crate) const LAST_PLAN: u32 = u32::MAX >> Stop::PLAN_SHIFT;

    #[inline]
    pub(crate) const fn new(from: u32, plan: Plan, phase: Phase, has_failed: bool) -> Stop {
        let failed = if has_failed { Stop::FAILED } else { 0 };
        Stop([from.wrapping_add(1), plan.number() << Stop::PLAN_SHIFT | failed | phase as u32])
    }

    /// Whether the running point is stopping.
    #[inline]
    pub const fn is_set(self) -> bool {
        self.0[0] != 0
    }

    /// Whether the point was halted from this id on, and by no node further up.
    #[inline]
    pub const fn is_from(self, from: u32) -> bool {
        self.0[0] == from + 1
    }

    /// The lowest id that has been halted, or else more than any id.
    #[inline]
    pub const fn from(self) -> u32 {
        self.0[0].wrapping_sub(1)
    }

    /// What the node that waits will do.
    #[inline]
    pub const fn plan(self) -> Plan {
        Plan::numbered(self.0[1] >> Stop::PLAN_SHIFT)
    }

    /// Whether that is this plan.
    #[inline]
    pub const fn has_plan(self, plan: Plan) -> bool {
        self.0[1] >> Stop::PLAN_SHIFT == plan.number()
    }

    /// The order by which the running activity goes on with its own stop, or begins one and then fails.
    #[inline]
    pub fn own_order(self, node: u32) -> Order {
        let plan = if self.is_set() && self.plan() == Plan::Succeed { Plan::Succeed } else { Plan::Fail };
        Order::new(self.from().min(node + 1), plan)
    }

    /// The same for a leaf, which succeeds after a stop that it begins because a success was forced on it.
    #[inline]
    pub fn forced_order(self, node: u32, succeeds: Option<bool>) -> Order {
        if succeeds == Some(true) && !self.is_set() {
            Order::new(node + 1, Plan::Succeed)
        } else {
            self.own_order(node)
        }
    }

    #[inline]
    pub(crate) fn phase(self) -> Phase {
        Phase::numbered(self.0[1] % Stop::FAILED).unwrap_or(Phase::Quiet)
    }

    #[inline]
    pub(crate) const fn has_failed(self) -> bool {
        self.0[1] & Stop::FAILED != 0
    }

    #[inline]
    pub(crate) const fn in_phase(self, phase: Phase) -> Stop {
        Stop([self.0[0], self.0[1] - self.0[1] % Stop::FAILED + phase as u32])
    }

    #[inline]
    pub(crate) const fn failed(self) -> Stop {
        Stop([self.0[0], self.0[1] | Stop::FAILED])
    }
}
