//! Copies of a region's ops for each point that can be running, in which all that asks what runs is left out.
//!
//! A tick that nobody observes takes these. They lead back into the ops that they were copied from wherever nothing is
//! left to gain, or the limits here are reached, so those are only a matter of speed.

use crate::code::{Action, Edge, IDLE, Op, Point, Target, dispatch};

/// How many ops are looked at for one point. It also bounds the recursion.
const REACH: u32 = 96;
/// How many copies are tried in a tree, beyond one for each of its ops. So a load's time and memory stay linear.
const SPARE_COPIES: usize = 4096;

pub(super) struct Shortcuts {
    /// For each op, what has been found for the idle region and for the last point. It is kept with that point.
    found: Vec<[Option<(u32, Edge)>; 2]>,
    /// What is left of each limit.
    reach: u32,
    copies: usize,
    /// Each joins two lists of notes, for a poll. They are numbered on from the IR's lists.
    pub joins: Vec<[u32; 2]>,
    first_join: u32,
}

impl Shortcuts {
    pub fn new(ops: usize, lists_of_notes: u32) -> Shortcuts {
        let (found, joins) = Default::default();
        Shortcuts { found, reach: 0, copies: ops + SPARE_COPIES, joins, first_join: lists_of_notes }
    }

    /// What does the same as `edge` while this point is running and nothing is stopping.
    pub fn find(&mut self, edge: Edge, running: u32, ops: &mut Vec<Op>, points: &[Point]) -> Edge {
        self.found.resize(ops.len(), [None; 2]);
        self.reach = REACH;
        self.follow(edge, running, ops, points)
    }

    fn follow(&mut self, edge: Edge, running: u32, ops: &mut Vec<Op>, points: &[Point]) -> Edge {
        let (at, kind) = (edge.to.index(), usize::from(running != IDLE));
        let rest = match self.found.get(at).map(|found| found[kind]) {
            Some(Some((point, rest))) if point == running => rest,
            Some(_) if self.reach > 0 => {
                self.reach -= 1;
                // A loop that comes back here goes on in the original.
                self.found[at][kind] = Some((running, Edge::to(edge.to)));
                let rest = self.shorten(edge.to, running, ops, points);
                self.found[at][kind] = Some((running, rest));
                rest
            }
            _ => return edge,
        };
        Edge { to: rest.to, notes: self.join(edge.notes, rest.notes) }
    }

    fn shorten(&mut self, at: Target, running: u32, ops: &mut Vec<Op>, points: &[Point]) -> Edge {
        let op = &ops[at.index()];
        let (yes, no) = (op.yes, op.no);
        let after = match effect(op, running) {
            Effect::Jumps(edge) => return self.follow(edge, running, ops, points),
            Effect::Rests => {
                let [before, after] = points[running as usize].notes;
                return Edge { notes: self.join(before, after), ..Edge::RUNNING };
            }
            Effect::Leaves(after) if self.copies > 0 => after,
            Effect::Leaves(_) | Effect::Unknown => return Edge::to(at),
        };
        self.copies -= 1;
        // Guards lead on by `no`, so most ticks go that way.
        let [short_no, short_yes] = [no, yes].map(|edge| self.follow(edge, after, ops, points));
        if (short_yes, short_no) == (yes, no) {
            return Edge::to(at);
        }
        ops.push(Op { yes: short_yes, no: short_no, ..ops[at.index()].clone() });
        Edge::to(Target::op(ops.len() as u32 - 1))
    }

    fn join(&mut self, first: u32, second: u32) -> u32 {
        if first == 0 || second == 0 {
            return first.max(second);
        }
        self.joins.push([first, second]);
        self.first_join + self.joins.len() as u32 - 1
    }
}

/// What an op does, as far as the running point tells.
enum Effect {
    /// Nothing but take this edge.
    Jumps(Edge),
    /// Nothing but give running.
    Rests,
    /// If it takes `yes` or `no`, this point is running then.
    Leaves(u32),
    /// It takes neither.
    Unknown,
}

fn effect(op: &Op, running: u32) -> Effect {
    let ends_if = |applies: bool| if applies { Effect::Leaves(IDLE) } else { Effect::Jumps(op.no) };
    match &op.action {
        Action::Jump => Effect::Jumps(op.yes),
        Action::Within(points) => Effect::Jumps(if points.contains(running) { op.yes } else { op.no }),
        Action::Dispatch(arms) => Effect::Jumps(dispatch(arms, running).unwrap_or(op.no)),
        Action::Linger | Action::Waits(..) => Effect::Jumps(op.no),
        Action::Leave => ends_if(op.point == running),
        Action::Halt(_, within) => ends_if(within.contains(running)),
        Action::Stop(stop) => ends_if(stop.within.contains(running)),
        Action::Suspend if op.point == running => Effect::Rests,
        Action::Suspend | Action::Select(..) | Action::Fail => Effect::Unknown,
        Action::Run(_) if op.point == running => Effect::Leaves(IDLE),
        Action::Run(_)
        | Action::Prepare
        | Action::PrepareAsking(_)
        | Action::Set(..)
        | Action::Count(_)
        | Action::Stamp(_)
        | Action::Mark(..)
        | Action::Flag(_)
        | Action::StartTimer(_)
        | Action::HasPassed(_)
        | Action::IsSet
        | Action::Compare(..)
        | Action::Direct(_)
        | Action::Test(_)
        | Action::Ask(_) => Effect::Leaves(running),
    }
}
