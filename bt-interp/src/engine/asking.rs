//! The ops whose expressions need the host. They are apart from the others, so that those pay nothing for them.

use super::evaluate::{Fault, Reader};
use super::rich::{self, Asking, Operations};
use super::{Call, Host, Outcome, Region};
use crate::code::{Argument, Check, Control, Edge, Match, Op, Operand, Pattern, Rich, RichTest};
use crate::value::{Operands, Plain, Slot, Val, Values};
use bracetree_runtime::engine::Probe;
use bracetree_syntax::ast::Direction;

/// The operations of a host, with its environment for the queries.
pub(super) struct InEnvironment<'e, E: ?Sized>(pub &'e E);

impl<V: Host<E>, E: ?Sized> Operations<V> for InEnvironment<'_, E> {
    fn apply<'a>(&'a self, operation: u32, operands: Operands<'_, 'a, V>) -> Option<Val<'a, V>> {
        V::ask(operation, operands, self.0)
    }

    fn part<'a>(&self, variant: u32, field: Option<usize>, of: Val<'a, V>) -> Option<Val<'a, V>> {
        V::ask_part(variant, field, of, self.0)
    }
}

impl<V: Values, P: Probe> Region<'_, V, P> {
    fn asking<'a>(&'a self, ask: &'a dyn Operations<V>) -> Asking<'a, V> {
        Reader { code: self.code, slots: self.slots, ask }
    }

    #[inline(never)]
    pub(super) fn answer_asking<E: ?Sized>(&mut self, op: &Op, check: &Check<RichTest>, env: &E) -> Edge
    where
        V: Host<E>,
    {
        let (node, ask): (_, &dyn Operations<V>) = (check.node, &InEnvironment(env));
        let answer = match &check.test {
            RichTest::Plain(test) => self.test(node, test, ask, env),
            RichTest::Assign(variable, value) => self.write(node, *variable, value, ask).map(|()| true),
            RichTest::Bind(variable, value) => self.bind(*variable, value, ask).map(|()| true),
            RichTest::AssignField(field, value, ty) => {
                self.write_field(node, field, value, *ty, ask).map(|()| true)
            }
            RichTest::Unset(variable) => {
                self.slots[variable.at.slot()].clear();
                self.tell_of_write(node, *variable);
                Ok(true)
            }
            RichTest::HasElement { count, list, ty, variable } => {
                self.next_element(node, *count, (list, *ty), *variable, ask)
            }
            RichTest::Match(choice) => self.choose(node, choice, ask),
        };
        self.edge_for(answer, op, check)
    }

    fn keep(&mut self, slot: Operand, value: &Rich, ask: &dyn Operations<V>) -> Result<(), Fault> {
        let value = self.asking(ask).value(value)?;
        if let (&Val::Scalar(scalar), None) = (&value, slot.ty) {
            drop(value);
            self.slots[slot.at.slot()] = Slot::Plain(Plain::Scalar(scalar));
            return Ok(());
        }
        let value = rich::own(value, slot.ty)?;
        rich::store(&mut self.slots[slot.at.slot()], value, slot.ty);
        Ok(())
    }

    fn write(
        &mut self,
        node: u32,
        variable: Operand,
        value: &Rich,
        ask: &dyn Operations<V>,
    ) -> Result<(), Fault> {
        self.keep(variable, value, ask)?;
        self.tell_of_write(node, variable);
        Ok(())
    }

    fn bind(&mut self, variable: Operand, value: &Rich, ask: &dyn Operations<V>) -> Result<(), Fault> {
        let kept = self.keep(variable, value, ask);
        if let Err(Fault::Unset(_)) = kept {
            self.slots[variable.at.slot()].clear();
            return Ok(());
        }
        kept
    }

    fn write_field(
        &mut self,
        node: u32,
        field: &Rich,
        value: &Rich,
        ty: Option<u32>,
        ask: &dyn Operations<V>,
    ) -> Result<(), Fault> {
        let value = rich::own(self.asking(ask).value(value)?, ty)?;
        let Some(variable) = field.variable() else { return Ok(()) };
        self.reader().require(variable)?;
        if let Some(field) = rich::lend_field(field, &mut self.slots[variable.at.slot()], ask) {
            rich::assign(field, value, ty);
        }
        self.tell_of_write(node, variable);
        Ok(())
    }

    fn next_element(
        &mut self,
        node: u32,
        count: u32,
        (list, ty): (&Rich, Option<u32>),
        variable: Option<Operand>,
        ask: &dyn Operations<V>,
    ) -> Result<bool, Fault> {
        let round = self.words[count as usize] as usize;
        let Some(variable) = variable else {
            return Ok(rich::length(self.asking(ask).value(list)?, ty) > round);
        };
        let element = rich::element(self.asking(ask).value(list)?, ty, round)
            .map(|element| rich::own(element, variable.ty));
        let Some(element) = element.transpose()? else { return Ok(false) };
        rich::store(&mut self.slots[variable.at.slot()], element, variable.ty);
        self.tell_of_write(node, variable);
        Ok(true)
    }

    fn choose(&mut self, node: u32, choice: &Match, ask: &dyn Operations<V>) -> Result<bool, Fault> {
        match &choice.subject {
            Some((value, Some(scratch))) => self.keep(*scratch, value, ask)?,
            Some((value, None)) => drop(self.asking(ask).value(value)?),
            None => {}
        }
        let Some(arm) = choice.arms.iter().position(|arm| self.asking(ask).matches(arm)) else {
            return Ok(false);
        };
        if let Some(chosen) = choice.chosen {
            self.words[chosen as usize] = arm as u32;
        }
        self.bind_names(node, &choice.arms[arm], ask).map(|()| true)
    }

    fn bind_names(&mut self, node: u32, pattern: &Pattern, ask: &dyn Operations<V>) -> Result<(), Fault> {
        match pattern {
            Pattern::Holds(_) => Ok(()),
            Pattern::All(parts) => (parts.iter().filter(|part| !matches!(part, Pattern::Holds(_))))
                .try_for_each(|part| self.bind_names(node, part, ask)),
            Pattern::Any(parts) => match parts.iter().find(|part| self.asking(ask).matches(part)) {
                Some(part) => self.bind_names(node, part, ask),
                None => Ok(()),
            },
            Pattern::Bind(variable, value) => self.write(node, *variable, value, ask),
        }
    }

    /// Readies the ports of the user's node that `op` leads to, and calls it here if any is a field.
    #[inline(never)]
    pub(super) fn prepare_asking<E: ?Sized>(&mut self, op: &Op, lends: bool, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        let call = &self.code.ops[op.yes.to.index()];
        // Weights are read only when their node starts.
        if matches!(call.activity().control.as_deref(), Some(Control::Random { .. }))
            && self.is_resuming(call)
        {
            return op.yes;
        }
        let arguments = call.activity().arguments.iter();
        let mut in_order = (arguments.clone().filter(|argument| argument.direction == Direction::In))
            .chain(arguments.filter(|argument| argument.direction != Direction::In));
        if let Err(fault) =
            in_order.try_for_each(|argument| self.ready_argument(argument, &InEnvironment(&*env)))
        {
            return self.fail(call, Some(fault), env);
        }
        if !lends {
            return op.yes;
        }
        match V::call_lending(call.callee.place(), Call::new(self, call), env) {
            Outcome::Yes | Outcome::Success => self.end(call, call.yes),
            Outcome::No | Outcome::Failure => self.end(call, call.no),
            Outcome::Erred => self.end(call, call.activity().fault),
            Outcome::Running => {
                self.suspend(call, env);
                Edge::RUNNING
            }
            Outcome::Wrote | Outcome::Unset | Outcome::BuiltIn => self.refuse(call, env),
        }
    }

    fn ready_argument(&mut self, argument: &Argument, ask: &dyn Operations<V>) -> Result<(), Fault> {
        match argument.rich.as_deref() {
            Some((value, true)) => self.asking(ask).value(value).map(drop),
            Some((value, false)) => self.keep(argument.operand, value, ask),
            None if argument.is_required && argument.direction != Direction::Out => {
                self.reader().require(argument.operand)
            }
            None => Ok(()),
        }
    }
}
