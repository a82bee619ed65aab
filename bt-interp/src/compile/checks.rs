//! The ops of the IR's tests.

use super::Compiler;
use super::row::Row;
use crate::code::{Action, Edge, Op, RichTest, Test, Timer};
use bracetree_compiler::ir;
use bracetree_syntax::types::Value;
use std::sync::Arc;

impl<'m> Compiler<'_, 'm> {
    /// Adds the ops of a test, and gives the way in. `arms` is where those of a `match` lead.
    pub(super) fn test(
        &mut self,
        node: u32,
        test: &ir::Test<'m>,
        [yes, no, fault]: [Edge; 3],
        arms: &[Edge],
    ) -> Edge {
        let mut row = Row::new(node, fault);
        if let ir::Test::Holds(condition) = test {
            return self.branch(condition, row, yes, no);
        }
        if let ir::Test::Assign(place, value) = test {
            let variable = self.place(place);
            self.compute(value, variable, &mut row);
            return row.place(&mut self.ops, yes, yes);
        }
        if let ir::Test::Match(choice) = test {
            let arms = if choice.chosen.is_some() { arms } else { &vec![yes; choice.arms.len()] };
            if let Some(way_in) = self.choose(choice, row.next(), arms, no) {
                return way_in;
            }
        }
        let action = self.action(test, &row);
        self.add(Op::new(action, yes, no))
    }

    fn action(&mut self, test: &ir::Test<'m>, row: &Row) -> Action {
        if let Some(test) = self.rich_test(test) {
            return Action::Ask(row.check(test));
        }
        if let ir::Test::StartTimer(since, time) | ir::Test::HasPassed(since, time) = test
            && let Some(&Value::Duration(time)) = time.value()
        {
            let action =
                if let ir::Test::StartTimer(..) = test { Action::StartTimer } else { Action::HasPassed };
            return action(Arc::new(Timer { node: row.node, at: self.register(*since), time }));
        }
        self.asks = false;
        let test = match test {
            ir::Test::Holds(_)
            | ir::Test::Assign(..)
            | ir::Test::AssignField(..)
            | ir::Test::Unset(_)
            | ir::Test::Match(_) => unreachable!("these are rows, or only the host can do them"),
            ir::Test::Flag(register) => return Action::Flag(self.register(*register)),
            ir::Test::Waits(plan) => return Action::Waits(row.node + 1, *plan),
            ir::Test::IsNewPeriod(started, times) => {
                Test::IsNewPeriod(self.register(*started), times.each_ref().map(|time| self.expr(time)))
            }
            ir::Test::Evaluate(value) => Test::Evaluate(self.expr(value)),
            ir::Test::Bind(variable, value) => Test::Bind(self.places[*variable], self.expr(value)),
            ir::Test::ReadRounds(rounds, written) => {
                Test::ReadRounds(self.register(*rounds), self.expr(written))
            }
            ir::Test::HasRounds(count, rounds) => {
                Test::HasRounds(self.register(*count), self.register(*rounds))
            }
            ir::Test::HasTicks(count, limit) => Test::HasTicks(self.register(*count), self.expr(limit)),
            ir::Test::HasElement(count, list, place) => Test::HasElement(
                self.register(*count),
                self.operand(list),
                place.map(|place| self.place(&place)),
            ),
            ir::Test::StartTimer(since, time) => Test::StartTimer(self.register(*since), self.expr(time)),
            ir::Test::HasPassed(since, time) => Test::HasPassed(self.register(*since), self.expr(time)),
            ir::Test::HasCooled(since, time) => Test::HasCooled(self.register(*since), self.expr(time)),
        };
        if self.asks { Action::Ask(row.check(RichTest::Plain(test))) } else { Action::Test(row.check(test)) }
    }
}
