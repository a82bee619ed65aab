//! Jumps, and the places where a region is left running.

use bracetree_runtime::Status;
use bracetree_runtime::engine::Probe;
use bracetree_runtime::engine::controls::Progress;

/// The point of a region in which nothing runs. The others are numbered in order of node id.
pub(crate) const IDLE: u32 = 0;

/// An op, or a way out of the region.
///
/// The ways out lie past every op, so the check of an op's bounds also finds the end of the tick.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Target(u32);

impl Target {
    const FIRST_EXIT: u32 = u32::MAX - 3;

    pub const fn op(index: u32) -> Target {
        Target(index)
    }

    pub const fn exit(status: Status) -> Target {
        Target(
            Target::FIRST_EXIT
                + match status {
                    Status::Success => 0,
                    Status::Failure => 1,
                    Status::Running => 2,
                },
        )
    }

    /// Its place among the ops. That of a way out is past their end.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The result of a way out.
    #[inline(always)]
    pub fn status(self) -> Status {
        [Status::Success, Status::Failure, Status::Running, Status::Running][self.0 as usize % 4]
    }
}

/// A jump.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Edge {
    pub to: Target,
    pub notes: u32,
}

impl Edge {
    /// The region gives running.
    pub const RUNNING: Edge = Edge::to(Target::exit(Status::Running));

    pub const fn to(to: Target) -> Edge {
        Edge { to, notes: 0 }
    }
}

/// Some consecutive points.
#[derive(Clone, Copy)]
pub(crate) struct Points {
    pub first: u32,
    pub count: u32,
}

impl Points {
    pub const RUNNING: Points = Points { first: IDLE + 1, count: u32::MAX - 1 };

    #[inline]
    pub fn contains(self, point: u32) -> bool {
        point.wrapping_sub(self.first) < self.count
    }
}

/// The edge of the points that hold the running one. The arms are in order.
#[inline]
pub(crate) fn dispatch(arms: &[(Points, Edge)], running: u32) -> Option<Edge> {
    const SCANNED_ARMS: usize = 8;
    let is_before = |(points, _): &(Points, Edge)| points.first + points.count <= running;
    let (points, edge) = match arms.len() {
        ..=SCANNED_ARMS => arms.iter().find(|arm| !is_before(arm))?,
        _ => arms.get(arms.partition_point(is_before))?,
    };
    points.contains(running).then_some(*edge)
}

#[derive(Default)]
pub(crate) struct Point {
    /// Where a tick of its region goes first while it is running.
    pub entry: Edge,
    /// The notes on the way to the op that has its number, which is the entry of a tick that nobody observes.
    pub shortcut_notes: u32,
    pub node: u32,
    /// The op of its activity.
    pub op: Option<u32>,
    /// What its activity keeps in its words, if that is built in.
    pub progress: Option<Progress>,
    /// Whether it lies before its node, which an edit has left about to start.
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only a snapshot has to say so"))]
    pub is_threshold: bool,
    pub path: u32,
    /// The notes before and after the halt of a point that it displaces.
    pub notes: [u32; 2],
    /// The place of its region's words among all. The word before them holds a child region's running point.
    pub base: u32,
}

/// Where a tick with this probe goes first while a point is running.
#[inline(always)]
pub(crate) fn entry<P: Probe>(points: &[Point], running: u32) -> Edge {
    let point = || &points[running as usize];
    let notes = if P::SLEEPS { point().shortcut_notes } else { 0 };
    if P::LISTENS { point().entry } else { Edge { to: Target::op(running), notes } }
}
