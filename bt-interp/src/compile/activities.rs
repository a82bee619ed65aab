//! Users' nodes, and the built-in nodes whose children are regions.

use super::Compiler;
use crate::code::{
    Action, Activity, Argument, BUILT_IN, Child, Control, Edge, IDLE, Op, Operand, PLAIN, UNBOUND,
};
use bracetree_compiler::ir::{self, ActivityKind};
use bracetree_compiler::model::Declaration;
use bracetree_runtime::engine::controls;

impl<'m> Compiler<'_, 'm> {
    /// Adds the ops of an activity, and returns the first.
    pub(super) fn activity(&mut self, id: ir::ActivityId, mut op: Op, preempts: bool) -> u32 {
        let ir::Activity { node, kind, children } = &self.unit.activities[id];
        let mut activity = Activity {
            control: None,
            arguments: Box::default(),
            children: Box::default(),
            words: self.words(0),
            state: None,
            memory: None,
        };
        op.node = *node;
        match kind {
            ActivityKind::Declared(declaration, values) => {
                op.callee = *declaration as u32;
                let declaration = &self.model.declarations[*declaration];
                activity.arguments = self.arguments(declaration, values);
                self.keep(declaration, &mut op, &mut activity, preempts);
            }
            ActivityKind::Control(control) => {
                let (control, words) = self.control(control, children.len());
                (activity.control, activity.words) = (Some(control), self.words(words as u32));
            }
            // Only a simulation gets this far with a `do`.
            ActivityKind::Do(_) => op.callee = self.model.declarations.len() as u32,
            ActivityKind::Call(..) | ActivityKind::Group => unreachable!("the interpreter's IR is one unit"),
        }
        activity.children = children.iter().map(|&child| self.child(child, activity.words.end)).collect();
        for (port, argument) in op.ports.iter_mut().zip(&activity.arguments) {
            *port = argument.operand.slot;
        }
        let first = self.ops.len() as u32;
        if activity.arguments.iter().any(|argument| argument.computed.is_some()) {
            self.push(Op { callee: BUILT_IN, yes: Edge::to(first + 1), ..op }, Some(Action::Prepare));
        }
        let at = self.push(op, Some(Action::Run(Box::new(activity))));
        if op.point != IDLE {
            self.points[op.point as usize].op = Some(at);
        }
        first
    }

    fn child(&mut self, region: ir::RegionId, first_word: u32) -> Child {
        let at = self.words(1 + self.regions[region].words).start;
        self.regions[region].home = Some((self.regions.len() - 1, at + 1));
        Child { start: self.regions[region].start, at: at - first_word }
    }

    fn arguments(
        &mut self,
        declaration: &'m Declaration,
        values: &[Option<ir::Expr<'m>>],
    ) -> Box<[Argument]> {
        let mut computed_so_far = 0;
        let argument = |(port, value): (&bracetree_compiler::model::Port, &Option<ir::Expr<'m>>)| {
            let (operand, computed) = match value {
                None => (Operand { slot: UNBOUND, ty: PLAIN, name: self.names.number("") }, None),
                Some(value) if value.is_fixed() || value.place().is_some() => (self.operand(value), None),
                Some(value) => {
                    computed_so_far += 1;
                    (
                        Operand { slot: self.scratch(computed_so_far - 1), ty: PLAIN, name: 0 },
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

    /// Finds slots for a node's state and memory. One node of a region runs at a time, so they share a
    /// slot for their states, but for those that start before the running one is halted.
    fn keep(&mut self, declaration: &'m Declaration, op: &mut Op, activity: &mut Activity, preempts: bool) {
        if let Some(ty) = declaration.state.as_ref().filter(|_| op.point != IDLE) {
            activity.state = Some(self.host_type(ty));
            let unused = self.states;
            op.state = if preempts { unused } else { *self.open_region().state.get_or_insert(unused) };
            self.states += u32::from(op.state == unused);
        }
        if let Some(ty) = &declaration.memory {
            (activity.memory, op.memory) = (Some(self.host_type(ty)), self.memories);
            self.memories += 1;
        }
    }

    /// A built-in node, and how many words it needs.
    fn control(&mut self, control: &ir::Control<'m>, children: usize) -> (Control, usize) {
        match control {
            ir::Control::Parallel(successes, failures) => (
                Control::Parallel(self.expr(successes), self.expr(failures)),
                controls::parallel_words(children),
            ),
            ir::Control::ParallelAll(failures) => {
                (Control::ParallelAll(self.expr(failures)), controls::parallel_words(children))
            }
            ir::Control::Race => (Control::Race, controls::race_words(children)),
            ir::Control::TryCatch(catches) => {
                (Control::TryCatch(self.expr(catches)), controls::try_catch_words(children))
            }
            ir::Control::Random { is_sequence, weights } => {
                let weights = weights.iter().map(|weight| self.expr(weight)).collect();
                (Control::Random { is_sequence: *is_sequence, weights }, controls::random_words(children))
            }
            ir::Control::Utility(margin, scores) => {
                let scores = scores.iter().map(|score| self.expr(score)).collect();
                (Control::Utility(self.expr(margin), scores), controls::utility_words(children))
            }
        }
    }
}
