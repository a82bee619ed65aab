//! Users' nodes, and the built-in nodes whose children are regions.

use super::Compiler;
use crate::code::{
    Action, Activity, Address, Argument, Callee, Child, Control, Edge, Expr, IDLE, Op, Operand, Points,
    Target,
};
use crate::value::Scalar;
use bracetree_compiler::ir::{self, ActivityKind, Holding};
use bracetree_compiler::model::Declaration;

impl<'m> Compiler<'_, 'm> {
    /// Completes the op of an activity, and adds any that must come before it.
    pub(super) fn activity(&mut self, id: ir::ActivityId, mut op: Op, fault: Edge, preempts: bool) -> Op {
        let lowered = &self.unit.activities[id];
        let mut activity = Activity {
            node: lowered.node,
            control: None,
            arguments: Box::default(),
            children: Box::default(),
            words: self.words(0),
            progress_words: 0,
            fault,
            ending: lowered.ending,
            waits_for_children: lowered.waits_for_children(),
            strands: lowered.strands,
            has_state: false,
            halting: lowered.halting(),
            leaves_children: lowered.leaves_children(),
        };
        match &lowered.kind {
            ActivityKind::Declared(declaration, values) => {
                op.callee = Callee::declared(*declaration);
                activity.arguments = self.arguments(&self.model.declarations[*declaration], values);
            }
            ActivityKind::Control(control) => {
                activity.control = Some(Box::new(self.control(control, lowered.ending.is_some())))
            }
            // Only a simulation gets this far with a `do`.
            ActivityKind::Do(_) => op.callee = Callee::declared(self.model.declarations.len()),
            ActivityKind::Call(..) | ActivityKind::Group => unreachable!("the interpreter's IR is one unit"),
        }
        for &holding in &lowered.holdings {
            self.hold(holding, &mut op, &mut activity, preempts);
        }
        activity.progress_words = activity.words.len() as u32;
        let count = lowered.children.len() as u32;
        let scores =
            if let Some(Control::ScoredUtility(..)) = activity.control.as_deref() { 2 * count } else { 0 };
        activity.words.end = self.words(scores + if activity.waits_for_children { count + 1 } else { 0 }).end;
        activity.children =
            lowered.children.iter().map(|&child| self.child(child, activity.words.end)).collect();
        for (port, argument) in op.ports.iter_mut().zip(&activity.arguments) {
            *port = argument.operand.at;
        }
        if activity.ending.is_some() {
            let (next, guard) =
                (Edge::to(Target::op(self.ops.len() as u32 + 1)), Points { first: op.point, count: 1 });
            self.ops.push(Op { guard, ..Op::new(next, next) }.doing(Action::Linger));
        }
        if activity.arguments.iter().any(|argument| argument.computed.is_some()) {
            let call = Edge::to(Target::op(self.ops.len() as u32 + 1));
            self.ops.push(Op::new(call, op.no).doing(Action::Prepare));
        }
        self.activity_ops[id] = self.ops.len() as u32;
        if op.point != IDLE {
            self.points[op.point as usize].op = Some(self.activity_ops[id]);
        }
        op.doing(Action::Run(activity))
    }

    fn child(&mut self, region: ir::RegionId, first_word: u32) -> Child {
        let at = self.words(1 + self.regions[region].words).start;
        self.regions[region].home = Some((self.regions.last_idx(), at + 1));
        Child {
            start: self.regions[region].start,
            at: at - first_word,
            lingers: self.unit.regions[region].lingers,
        }
    }

    fn arguments(
        &mut self,
        declaration: &'m Declaration,
        values: &[Option<ir::Expr<'m>>],
    ) -> Box<[Argument]> {
        let mut computed_so_far = 0;
        let argument = |(port, value): (&bracetree_compiler::model::Port, &Option<ir::Expr<'m>>)| {
            let (operand, computed) = match value {
                None => (Operand { at: Address::UNBOUND, ty: None, name: self.names.number("") }, None),
                Some(value) if value.is_fixed() || value.place().is_some() => (self.operand(value), None),
                Some(value) => {
                    computed_so_far += 1;
                    (
                        Operand {
                            at: Address::of_slot(self.scratch(computed_so_far - 1)),
                            ty: None,
                            name: 0,
                        },
                        Some(self.expr(value)),
                    )
                }
            };
            Argument {
                operand,
                direction: port.direction,
                is_required: !port.optional && value.is_some(),
                computed,
            }
        };
        declaration.ports.iter().zip(values).map(argument).collect()
    }

    fn scratch(&mut self, index: usize) -> u32 {
        if index == self.scratch.len() {
            self.scratch.push(self.slots);
            self.slots += 1;
        }
        self.scratch[index]
    }

    /// Finds room for a holding. One node of a region runs at a time, so they share a slot for their
    /// states, but for those that start before the running one is halted.
    fn hold(&mut self, holding: Holding<'m>, op: &mut Op, activity: &mut Activity, preempts: bool) {
        match holding {
            Holding::State(_) => {
                let unused = self.states;
                op.state = if preempts { unused } else { *self.open_region().state.get_or_insert(unused) };
                self.states += u32::from(op.state == unused);
                activity.has_state = true;
            }
            Holding::Memory(_) => {
                op.memory = self.memories;
                self.memories += 1;
            }
            Holding::Progress(_, words) => activity.words = self.words(words as u32),
        }
    }

    fn control(&mut self, control: &ir::Control<'m>, lingers: bool) -> Control {
        match control {
            ir::Control::Parallel(successes, failures) => {
                Control::Parallel(self.expr(successes), self.expr(failures))
            }
            ir::Control::ParallelAll(failures) => Control::ParallelAll(self.expr(failures)),
            ir::Control::Race => Control::Race,
            ir::Control::TryCatch(catches) => Control::TryCatch(self.expr(catches)),
            ir::Control::Random { is_sequence, weights } => {
                Control::Random { is_sequence: *is_sequence, weights: self.exprs(weights) }
            }
            ir::Control::Utility { margin, falls_through: None, scores } if !lingers => {
                Control::Utility(self.expr(margin), self.exprs(scores))
            }
            ir::Control::Utility { margin, falls_through, scores } => {
                let falls_through =
                    falls_through.as_ref().map_or(Expr::Scalar(Scalar::Bool(false)), |flag| self.expr(flag));
                Control::ScoredUtility(self.expr(margin), falls_through, self.exprs(scores))
            }
            ir::Control::Finally => Control::Finally,
            ir::Control::Reactive { is_sequence } => Control::Reactive { is_sequence: *is_sequence },
            ir::Control::WhileDoElse => Control::WhileDoElse,
        }
    }

    fn exprs(&mut self, exprs: &[ir::Expr<'m>]) -> Box<[Expr]> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }
}
