//! Users' nodes, and the built-in nodes whose children are regions.

use super::Compiler;
use crate::code::{Action, Activity, Argument, Callee, Child, Control, Edge, Expr, IDLE, Op};
use crate::value::Scalar;
use bracetree_compiler::ir::{self, ActivityKind, Holding};
use bracetree_runtime::engine::rules;
use bracetree_syntax::ast::Direction;
use std::sync::Arc;

impl<'m> Compiler<'_, 'm> {
    /// Completes the op of an activity, adds it with any that must come before it, and gives the way in.
    pub(super) fn activity(&mut self, id: ir::ActivityId, mut op: Op, fault: Edge, preempts: bool) -> Edge {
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
                op.callee = Callee::host(*declaration);
                activity.arguments = self.arguments(&self.model.declarations[*declaration], values);
            }
            ActivityKind::Control(control) => {
                let mut inputs = control.inputs().any(ir::Expr::is_rich).then(Vec::new);
                activity.control = Some(Box::new(self.control(control, lowered, &mut inputs)));
                activity.arguments = inputs.unwrap_or_default().into();
            }
            // Only a simulation gets this far with a `do`.
            ActivityKind::Do(_) => op.callee = Callee::host(self.model.declarations.len()),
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
        let (point, op) =
            (op.point, op.with_ports(activity.arguments.iter().map(|argument| argument.operand.at)));
        let activity = Arc::new(activity);
        let call = self.add(Op { action: Action::Run(activity.clone()), ..op });
        self.activity_ops[id] = call.to.index() as u32;
        if point != IDLE {
            self.points[point as usize].op = Some(self.activity_ops[id]);
        }
        let prepared = self.prepare(lowered, &activity.arguments, call);
        if activity.ending.is_some() {
            self.add(Op { point, ..Op::step(Action::Linger, prepared) })
        } else {
            prepared
        }
    }

    fn child(&mut self, region: ir::RegionId, first_word: u32) -> Child {
        let at = self.words(1 + self.regions[region].words).start;
        self.regions[region].home = Some((self.regions.last_idx(), at + 1));
        Child {
            start: self.regions[region].start,
            shortcut: self.regions[region].shortcut,
            at: at - first_word,
            lingers: self.unit.regions[region].lingers,
        }
    }

    /// Finds room for a holding. One node of a region runs at a time, so they share a slot for their
    /// states, but for large ones and those that start before the running one is halted.
    fn hold(&mut self, holding: Holding<'m>, op: &mut Op, activity: &mut Activity, preempts: bool) {
        match holding {
            Holding::State(ty) => {
                let unused = self.states;
                op.state = if preempts || self.is_large(ty) {
                    unused
                } else {
                    *self.open_region().state.get_or_insert(unused)
                };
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

    fn control(
        &mut self,
        control: &ir::Control<'m>,
        activity: &ir::Activity<'m>,
        inputs: &mut Option<Vec<Argument>>,
    ) -> Control {
        let (lingers, children) = (activity.ending.is_some(), activity.children.len() as u32);
        match control {
            ir::Control::Parallel(successes, failures) => {
                let fixed = |count: &ir::Expr<'m>| rules::threshold(count.value()?.as_i64()?, children).ok();
                match fixed(successes).zip(fixed(failures)) {
                    Some((successes, failures)) => Control::FixedParallel(successes, failures),
                    None => Control::Parallel(self.input(inputs, successes), self.input(inputs, failures)),
                }
            }
            ir::Control::ParallelAll(failures) => Control::ParallelAll(self.input(inputs, failures)),
            ir::Control::ParallelWithSkips(successes, failures) => {
                Control::ParallelWithSkips(self.input(inputs, successes), self.input(inputs, failures))
            }
            ir::Control::ParallelAllWithSkips(failures) => {
                Control::ParallelAllWithSkips(self.input(inputs, failures))
            }
            ir::Control::Pipeline => Control::Pipeline,
            ir::Control::Nonblocking => Control::Nonblocking,
            ir::Control::Race => Control::Race,
            ir::Control::TryCatch(catches) => Control::TryCatch(self.input(inputs, catches)),
            ir::Control::Random { is_sequence, weights } => {
                Control::Random { is_sequence: *is_sequence, weights: self.inputs(inputs, weights) }
            }
            ir::Control::Utility { margin, falls_through: None, scores } if !lingers => {
                Control::Utility(self.input(inputs, margin), self.inputs(inputs, scores))
            }
            ir::Control::Utility { margin, falls_through, scores } => {
                let falls_through = falls_through
                    .as_ref()
                    .map_or(Expr::Scalar(Scalar::Bool(false)), |flag| self.input(inputs, flag));
                Control::ScoredUtility(self.input(inputs, margin), falls_through, self.inputs(inputs, scores))
            }
            ir::Control::Finally => Control::Finally,
            ir::Control::Reactive { is_sequence } => Control::Reactive { is_sequence: *is_sequence },
            ir::Control::WhileDoElse => Control::WhileDoElse,
        }
    }

    /// If there are `inputs`, an op before the node's own computes each into a slot, since that needs the host.
    fn input(&mut self, inputs: &mut Option<Vec<Argument>>, expr: &ir::Expr<'m>) -> Expr {
        let Some(inputs) = inputs else { return self.expr(expr) };
        let (operand, rich) =
            (self.scratch_for(inputs.len(), expr.ty), Some(Box::new((self.rich(expr), false))));
        inputs.push(Argument {
            operand,
            direction: Direction::In,
            is_required: true,
            computed: None,
            rich,
            is_copied: false,
        });
        Expr::Read(operand)
    }

    fn inputs(&mut self, inputs: &mut Option<Vec<Argument>>, exprs: &[ir::Expr<'m>]) -> Box<[Expr]> {
        exprs.iter().map(|expr| self.input(inputs, expr)).collect()
    }
}
