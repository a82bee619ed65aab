//! Ops that follow one another, and are yet to be placed.

use crate::code::{Action, Callee, Check, Edge, Op, Operand, Target, Touched};
use std::sync::Arc;

pub(super) struct Row {
    pub node: u32,
    fault: Edge,
    /// With `true` for one whose `yes` skips the next, which is there to meet a fault.
    ops: Vec<(Op, bool)>,
    /// The first index of a scratch slot that holds nothing that is still needed.
    pub free: usize,
    /// The variables that an op so far has found set.
    found_set: Vec<usize>,
}

impl Row {
    pub fn new(node: u32, fault: Edge) -> Row {
        Row { node, fault, ops: Vec::new(), free: 0, found_set: Vec::new() }
    }

    /// An empty row that comes after this one.
    pub fn next(&self) -> Row {
        Row { ops: Vec::new(), found_set: self.found_set.clone(), ..*self }
    }

    pub fn check<T>(&self, test: T) -> Arc<Check<T>> {
        Arc::new(Check { node: self.node, fault: self.fault, test })
    }

    pub fn push(&mut self, op: Op) {
        self.ops.push((op, false));
    }

    pub fn push_action(&mut self, action: Action) {
        self.push(Op::step(action, Edge::default()));
    }

    /// An op of the host's, to be added next.
    pub fn direct(&mut self, callee: Callee, reads: &[Operand], writes: &[Operand]) -> Op {
        let action = Action::Direct(self.check(Touched { reads: reads.into(), writes: writes.into() }));
        self.found_set.extend(reads.iter().map(|read| read.at.slot()));
        Op { callee, ..Op::step(action, Edge::default()) }
    }

    /// Adds the test that a variable is set, unless an op so far has made it.
    pub fn require(&mut self, variable: Operand) {
        if !self.found_set.contains(&variable.at.slot()) {
            self.ops.push((Op::step(Action::IsSet, Edge::default()).with_ports([variable.at]), true));
            let refusal = self.direct(Callee::ENGINE, &[variable], &[]);
            self.push(refusal);
        }
    }

    pub fn len(&self) -> usize {
        self.ops.len()
    }

    /// Adds its ops to `placed`, of which the last leads to `yes` or `no`, and gives the way in.
    pub fn place(self, placed: &mut Vec<Op>, yes: Edge, no: Edge) -> Edge {
        let (first, count) = (placed.len(), self.ops.len());
        let to =
            |place: usize| if place < count { Edge::to(Target::op((first + place) as u32)) } else { yes };
        for (place, (op, guards)) in self.ops.into_iter().enumerate() {
            let (yes, no) = match place + 1 {
                next if guards => (to(next + 1), to(next)),
                next if next == count => (yes, no),
                next => (to(next), to(next)),
            };
            placed.push(Op { yes, no, ..op });
        }
        to(0)
    }
}
