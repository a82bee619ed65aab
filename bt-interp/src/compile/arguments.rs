//! What the ports of a user's node are bound to, and the ops that compute its inputs.

use super::Compiler;
use super::direct::is_computed;
use super::row::Row;
use crate::code::{Action, Address, Argument, Edge, Op, Operand};
use bracetree_compiler::ir::{self, ActivityKind};
use bracetree_compiler::model::{Declaration, Port};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::types::Type;

type Values<'v, 'm> = &'v [Option<ir::Expr<'m>>];

fn needs_the_host(values: Values<'_, '_>) -> bool {
    values.iter().flatten().any(|value| is_computed(value) && value.is_rich())
}

impl<'m> Compiler<'_, 'm> {
    pub(super) fn arguments(
        &mut self,
        declaration: &'m Declaration,
        values: Values<'_, 'm>,
    ) -> Box<[Argument]> {
        let is_rich = needs_the_host(values);
        let is_copied = |position| is_rich && declaration.copies_part(values, position);
        let lender = |(position, (port, value)): (usize, (&Port, &Option<ir::Expr<'m>>))| {
            let part = value.as_ref().filter(|value| is_computed(value))?;
            part.lender().filter(|_| self.is_lent(declaration, port, part, is_copied(position)))
        };
        let lenders: Vec<_> = declaration.ports.iter().zip(values).enumerate().map(lender).collect();
        let (lends, mut scratches) = (lenders.iter().any(Option::is_some), 0..);
        let argument = |(position, (port, value)): (usize, (&Port, &Option<ir::Expr<'m>>))| {
            let (lender, computed) = (lenders[position], value.as_ref().filter(|value| is_computed(value)));
            let operand = match (value, lender) {
                (None, _) => Operand { at: Address::UNBOUND, ty: None, name: self.names.number("") },
                (Some(_), Some(variable)) => self.place(&variable),
                (Some(value), None) if computed.is_none() => self.operand(value),
                (Some(value), None) => self.scratch_for(scratches.next().unwrap_or_default(), value.ty),
            };
            Argument {
                operand,
                direction: port.direction,
                is_required: !port.optional && value.is_some(),
                computed: computed.filter(|_| !is_rich).map(|value| self.expr(value)),
                rich: computed.filter(|_| lends).map(|value| Box::new((self.rich(value), lender.is_some()))),
                is_copied: is_copied(position),
            }
        };
        declaration.ports.iter().zip(values).enumerate().map(argument).collect()
    }

    /// Whether a port that is bound to a part of a variable borrows it, and gets no copy.
    fn is_lent(
        &mut self,
        declaration: &Declaration,
        port: &Port,
        part: &ir::Expr<'m>,
        is_copied: bool,
    ) -> bool {
        let is_read_in_place =
            declaration.children.is_none() && port.ty != Type::DynDebug && !self.is_light(part.ty);
        port.direction != Direction::In
            || self.catalog.lends && is_read_in_place && !is_copied && !part.asks()
    }

    /// Adds the ops that compute the inputs of a call, and gives the way in.
    pub(super) fn prepare(&mut self, lowered: &ir::Activity<'m>, arguments: &[Argument], call: Edge) -> Edge {
        let mut walked = arguments.iter().filter_map(|argument| argument.rich.as_deref()).peekable();
        if walked.peek().is_some() {
            let lends = self.catalog.lends && walked.any(|&(_, is_lent)| is_lent);
            return self.add(Op::step(Action::PrepareAsking(lends), call));
        }
        if let ActivityKind::Declared(_, values) = &lowered.kind
            && needs_the_host(values)
        {
            let mut row = Row::new(lowered.node, self.add(Op::step(Action::Fail, call)));
            self.compute_inputs(values, arguments, &mut row);
            return row.place(&mut self.ops, call, call);
        }
        let computes = arguments.iter().any(|argument| argument.computed.is_some());
        if computes { self.add(Op::step(Action::Prepare, call)) } else { call }
    }

    /// The call itself finds out whether the variables after the last computed input are set.
    fn compute_inputs(&mut self, values: Values<'_, 'm>, arguments: &[Argument], row: &mut Row) {
        row.free = values.iter().flatten().filter(|value| is_computed(value)).count();
        let last =
            values.iter().rposition(|value| value.as_ref().is_some_and(is_computed)).unwrap_or_default();
        for (value, argument) in values.iter().zip(&arguments[..=last]) {
            if let Some(value) = value.as_ref().filter(|value| is_computed(value)) {
                self.compute(value, argument.operand, row);
            } else if argument.is_required && argument.direction == Direction::In {
                self.require(argument.operand, row);
            }
        }
    }
}
