//! The ops that answer yes or no.

use super::evaluate::{Evaluated, Operand};
use super::log::{Entry, Guess};
use super::{Machine, Patience, cost};
use crate::state::Cell;
use crate::value::{Known, Slot};
use bracetree_compiler::ir::{Expr, Life, Match, Pattern, Place, RegionId, RegisterId, Test};
use bracetree_runtime::Cause;
use bracetree_runtime::engine::rules;
use bracetree_syntax::types::Value;

impl<'m> Machine<'_, 'm> {
    /// `stepped` has just been counted or stamped, and `counts` says whether yes leads to the count of a register.
    pub(super) fn test(
        &mut self,
        region: RegionId,
        node: u32,
        test: &Test<'m>,
        stepped: Option<RegisterId>,
        counts: &dyn Fn(RegisterId) -> bool,
    ) -> Evaluated<'m, bool> {
        match test {
            Test::Holds(condition) => return self.truth(condition),
            Test::Evaluate(value) => drop(self.value(value)?),
            Test::Assign(place, value) => {
                let value = self.value(value)?;
                self.assign(place.variable, value, Some((node, place.name)));
            }
            Test::Bind(variable, value) => match self.value(value) {
                Err(Cause::Unset(_)) => self.write(*variable, Slot::UNSET, None),
                value => self.assign(*variable, value?, None),
            },
            Test::AssignField(field, value) => {
                self.value(value)?;
                self.value(field)?;
                if let Some(place) = field.lender() {
                    self.write(place.variable, Slot::holding(Known::Opaque), Some((node, place.name)));
                }
            }
            Test::Unset(place) => self.write(place.variable, Slot::UNSET, Some((node, place.name))),
            Test::Match(choice) => return self.choose_arm(node, choice),
            Test::Flag(register) => return Ok(self.register(*register) != Some(0)),
            Test::ReadRounds(register, written) => {
                let rounds = self.count(written, -1)?.map(rules::rounds).transpose()?;
                self.set_register(*register, rounds);
            }
            Test::HasRounds(count, rounds) => return Ok(self.has_rounds(*count, *rounds, stepped)),
            Test::HasTicks(count, limit) => {
                let limit = self.count(limit, 0)?;
                let has_more = |done| limit.is_some_and(|limit| rules::has_ticks(done, limit) == Ok(true));
                let is_finite = limit.is_some_and(|limit| limit < u32::MAX.into());
                return Ok(self.has_more(*count, limit.map(|_| &has_more as _), is_finite && counts(*count)));
            }
            Test::HasElement(count, list, place) => {
                return self.has_element(node, *count, list, *place, stepped == Some(*count));
            }
            Test::StartTimer(since, time) => {
                self.value(time)?;
                self.stamp(*since);
            }
            Test::HasPassed(since, time) => {
                let time = self.value(time)?;
                return Ok(self.has_passed(*since, time, stepped == Some(*since), false));
            }
            Test::HasCooled(since, time) => {
                let time = self.value(time)?;
                return Ok(self.has_passed(*since, time, false, false));
            }
            Test::IsNewPeriod(since, [time, offset]) => {
                let time = self.value(time)?;
                self.value(offset)?;
                return Ok(self.has_passed(*since, time, false, true));
            }
            Test::Waits(plan) => {
                let stop = self.stop_of(region);
                return Ok(stop.is_from(node + 1) && plan.is_none_or(|plan| stop.has_plan(plan)));
            }
        }
        Ok(true)
    }

    /// A count that must be at least `least`, if it is known.
    fn count(&mut self, written: &Expr<'m>, least: i128) -> Evaluated<'m, Option<i64>> {
        let mut count = self.value(written)?;
        if self.is_at_most(&mut count, least - 1) {
            return Err(Cause::OutOfRange);
        }
        Ok(self.pin(&mut count).map(|count| count.min(i64::MAX.into()) as i64))
    }

    /// One of so many ways for a register that is not known. It is a guess if following it would not help.
    pub(super) fn doubt(&mut self, register: RegisterId, ways: u32) -> u32 {
        if self.setting.precision.registers[register] {
            self.guess(ways, Guess::Count)
        } else {
            self.choices.pick(ways)
        }
    }

    fn has_rounds(&mut self, count: RegisterId, rounds: RegisterId, stepped: Option<RegisterId>) -> bool {
        let rounds = self.register(rounds);
        let has_more = |done| rounds.is_some_and(|rounds| rules::has_rounds(done, rounds));
        if has_more(u32::MAX) {
            // Counting for ever would make ever more states.
            self.set_register(count, None);
            return true;
        }
        self.has_more(count, rounds.map(|_| &has_more as _), rounds.is_some() && stepped == Some(count))
    }

    /// Whether a count is below its limit, if that is known. `nears` says that each yes brings the limit nearer.
    fn has_more(&mut self, count: RegisterId, is_below: Option<&dyn Fn(u32) -> bool>, nears: bool) -> bool {
        let has_more = match is_below {
            Some(is_below) if !is_below(0) => false,
            Some(is_below) => self.register(count).map_or_else(|| self.doubt(count, 2) == 0, is_below),
            None => {
                self.set_register(count, None);
                self.guess(2, Guess::Count) == 0
            }
        };
        if has_more && nears {
            self.mind(Patience::Waits(Cell::register(count)));
        }
        has_more
    }

    fn has_element(
        &mut self,
        node: u32,
        count: RegisterId,
        list: &Expr<'m>,
        place: Option<Place<'m>>,
        has_counted: bool,
    ) -> Evaluated<'m, bool> {
        let elements = match self.value(list)?.known.literal() {
            Some(Value::Array(elements)) => Some(elements),
            _ => None,
        };
        let is_below = |round| elements.is_some_and(|elements| rules::element(elements, round).is_some());
        // A write of the list renews the loop, but the host's is not seen.
        let is_finite =
            list.is_fixed() || list.place().is_some_and(|list| !self.setting.world.is_input(list.variable));
        let has_more = self.has_more(count, elements.map(|_| &is_below as _), is_finite && has_counted);
        if let Some(place) = place.filter(|_| has_more) {
            let element = elements.and_then(|elements| rules::element(elements, self.register(count)?));
            let known = element.map_or_else(|| self.setting.world.anything(place.variable).value, Known::of);
            self.write(place.variable, Slot::holding(known), Some((node, place.name)));
        }
        Ok(has_more)
    }

    /// The clock may do anything, so any time but zero may have passed or not.
    fn has_passed(&mut self, timer: RegisterId, time: Operand<'m>, is_new: bool, has_periods: bool) -> bool {
        let time = time.known.number();
        if time == Some(0) || self.unit.registers[timer].life == Life::Tree && self.register(timer) == Some(0)
        {
            return true;
        }
        let has_passed = match time {
            None => self.guess(2, Guess::Time) == 1,
            Some(_) => (!is_new || self.setting.clock_jumps) && self.choices.pick(2) == 1,
        };
        match time {
            Some(_) if is_new && has_passed => {
                self.stretch.cost += cost::GUESS;
                self.record(Entry::Guess(self.reader, Guess::ClockJump));
            }
            Some(time) => self.record(Entry::Timed { timer, time, has_passed, has_periods }),
            None => {}
        }
        if !has_passed {
            self.mind(Patience::Waits(Cell::register(timer)));
        }
        has_passed
    }

    fn choose_arm(&mut self, node: u32, choice: &Match<'m>) -> Evaluated<'m, bool> {
        self.subject = choice.subject.as_ref().map(|subject| self.value(subject)).transpose()?;
        for (place, arm) in (0..).zip(&choice.arms) {
            let mut bound = Vec::new();
            if self.matches(arm, &mut bound)? {
                choice.chosen.into_iter().for_each(|chosen| self.set_register(chosen, Some(place)));
                for (place, value) in bound {
                    let value = self.value(value)?;
                    self.assign(place.variable, value, Some((node, place.name)));
                }
                return Ok(true);
            }
        }
        // The arms of a `match` cover every value, so no value gives these answers.
        self.stretch.is_void |= choice.chosen.is_some();
        Ok(false)
    }

    fn matches<'p>(
        &mut self,
        pattern: &'p Pattern<'m>,
        bound: &mut Vec<(Place<'m>, &'p Expr<'m>)>,
    ) -> Evaluated<'m, bool> {
        let (parts, is_any) = match pattern {
            Pattern::Holds(condition) => return self.truth(condition),
            Pattern::Bind(place, value) => {
                bound.push((*place, value));
                return Ok(true);
            }
            Pattern::All(parts) => (parts, false),
            Pattern::Any(parts) => (parts, true),
        };
        let before = bound.len();
        for part in parts {
            let matches = self.matches(part, bound)?;
            if !matches {
                bound.truncate(before);
            }
            if matches == is_any {
                return Ok(is_any);
            }
        }
        Ok(!is_any)
    }
}
