//! Reading, narrowing and writing variables.

use super::evaluate::Operand;
use super::log::{Entry, Guess};
use super::{Machine, Patience};
use crate::precision::Detail;
use crate::state::Cell;
use crate::value::{Known, Slot};
use bracetree_compiler::ir::{Place, VariableId};
use bracetree_syntax::ast::EventKind;

impl<'m> Machine<'_, 'm> {
    /// What a variable holds while its cell is zero.
    fn untouched(&self, variable: VariableId) -> Slot<'m> {
        let world = self.setting.world;
        if world.is_input(variable) { world.anything(variable) } else { world.initial(variable) }
    }

    pub(super) fn slot(&mut self, variable: VariableId) -> Slot<'m> {
        if !self.setting.precision.variables[variable] {
            self.skim(Detail::Variable(variable));
            let glimpsed = self.glimpsed.iter().rev().find(|entry| entry.0 == variable);
            return glimpsed.map_or_else(|| self.setting.world.anything(variable), |entry| entry.1);
        }
        match self.state.get(Cell::variable(variable)).checked_sub(1) {
            Some(number) => self.slots[number as usize],
            None => self.untouched(variable),
        }
    }

    fn store(&mut self, variable: VariableId, slot: Slot<'m>) {
        if !self.setting.precision.variables[variable] {
            return self.glimpsed.push((variable, slot));
        }
        let number = if slot == self.untouched(variable) {
            0
        } else {
            *self.slot_numbers.entry(slot).or_insert_with(|| {
                self.slots.push(slot);
                self.slots.len() as u32
            })
        };
        self.state.set(Cell::variable(variable), number);
    }

    fn narrow(&mut self, variable: VariableId, slot: Slot<'m>) {
        self.record(Entry::Narrowed(variable, slot));
        self.store(variable, slot);
    }

    pub(super) fn is_set(&mut self, variable: VariableId) -> bool {
        let slot = self.slot(variable);
        slot.is_set.unwrap_or_else(|| {
            let is_set = self.choices.pick(2) == 0;
            self.narrow(variable, if is_set { Slot { is_set: Some(true), ..slot } } else { Slot::UNSET });
            is_set
        })
    }

    /// Settles whether a number is at most `limit`.
    pub(super) fn is_at_most(&mut self, operand: &mut Operand<'m>, limit: i128) -> bool {
        let slot = operand.variable.map_or(Slot::holding(operand.known), |variable| self.slot(variable));
        operand.known = slot.value;
        let Known::Range(low, high) = slot.value else { return self.guess(2, Guess::Value) == 0 };
        if high <= limit || low > limit {
            return high <= limit;
        }
        let is_at_most = 0 == if slot.is_free { self.choices.pick(2) } else { self.guess(2, Guess::Value) };
        operand.known = if is_at_most { Known::Range(low, limit) } else { Known::Range(limit + 1, high) };
        if let Some(variable) = operand.variable {
            self.narrow(variable, Slot { value: operand.known, ..slot });
        }
        is_at_most
    }

    /// Settles which number it is, if it is one of few.
    pub(super) fn pin(&mut self, operand: &mut Operand<'m>) -> Option<i128> {
        const FEW: u128 = 16;
        let Known::Range(low, high) = operand.known else { return None };
        (high.abs_diff(low) < FEW)
            .then(|| (low..high).find(|&number| self.is_at_most(operand, number)).unwrap_or(high))
    }

    /// `told` is the node and the name that an observer hears.
    pub(super) fn assign(
        &mut self,
        variable: VariableId,
        mut value: Operand<'m>,
        told: Option<(u32, &'m str)>,
    ) {
        if self.setting.precision.variables[variable] && value.variable.is_some() {
            value.known = self.pin(&mut value).map_or(value.known, Known::exactly);
        }
        self.write(variable, Slot::holding(value.known), told);
    }

    pub(super) fn write(&mut self, variable: VariableId, slot: Slot<'m>, told: Option<(u32, &'m str)>) {
        self.record(Entry::Assigned(variable, slot, told));
        self.change(variable, slot);
        if let Some((node, _)) = told.filter(|_| self.setting.claims.watched.contains(&variable)) {
            self.happen(EventKind::Write, variable.raw(), node);
        }
    }

    fn change(&mut self, variable: VariableId, slot: Slot<'m>) {
        for &count in &self.setting.world.loops[variable] {
            self.mind(Patience::Renews(Cell::register(count)));
        }
        self.store(variable, slot);
    }

    /// Lets a user's node write any value to a variable. It need not write one unless it `must`.
    pub(super) fn offer(&mut self, node: u32, place: Place<'m>, must: bool) {
        let (variable, told) = (place.variable, (node, place.name));
        let any = Slot { is_set: Some(true), ..self.setting.world.anything(variable) };
        if must || self.setting.claims.watched.contains(&variable) {
            if must || self.choices.pick(2) == 0 {
                self.write(variable, any, Some(told));
            }
            return;
        }
        let was_set = self.setting.precision.variables[variable] && self.slot(variable).is_set == Some(true);
        let slot = if was_set { any } else { self.setting.world.anything(variable) };
        self.record(Entry::Offered(variable, told));
        self.change(variable, slot);
    }
}
