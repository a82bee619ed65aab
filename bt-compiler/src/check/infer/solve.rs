//! Applying the rules until nothing changes.
//!
//! A rule first concludes only what is certain, and is woken when more is known of its terms, so their
//! order cannot matter. What is still open then is guessed, in an order that the text's layout has no part in.

use super::members::Listed;
use super::solver::{Operands, Rule, Solver};
use super::unify::Term;
use bracetree_syntax::ast::Infix;
use bracetree_syntax::types::{IntType, Type};
use std::collections::BTreeSet;
use std::mem::take;

impl Rule {
    /// The terms that it waits for.
    fn terms(&self) -> Vec<Term> {
        match self {
            Rule::Assignment { variable, value } => vec![*variable, *value],
            Rule::Some { outer, .. } => vec![*outer],
            Rule::Access(access) => vec![access.operands[0]],
            Rule::Operation(_, operands) => operands.terms().into(),
        }
    }

    /// The safer guesses come first.
    fn risk(&self) -> u8 {
        match self {
            Rule::Assignment { .. } => 0,
            Rule::Access(_) => 1,
            Rule::Some { .. } => 2,
            Rule::Operation(..) => 3,
        }
    }
}

impl Solver<'_, '_> {
    pub fn solve(&mut self) {
        for (first, second) in take(&mut self.inputs).into_iter().chain(take(&mut self.equalities)) {
            self.table.unify(first, second);
        }
        let mut rules = take(&mut self.rules);
        rules.retain(|(_, rule)| !self.conclude(rule, false));
        rules.sort_by_key(|(rank, rule)| (rule.risk(), *rank));
        for (index, (_, rule)) in rules.iter().enumerate() {
            rule.terms().into_iter().for_each(|term| self.table.watch(term, index));
        }
        self.table.woken.extend((0..rules.len()).rev());
        let (mut is_done, mut unguessed) = (vec![false; rules.len()], BTreeSet::new());
        loop {
            while let Some(index) = self.table.woken.pop() {
                is_done[index] = is_done[index] || self.conclude(&rules[index].1, false);
                unguessed.insert(index);
            }
            let Some(index) = unguessed.pop_first() else { break };
            is_done[index] = is_done[index] || self.conclude(&rules[index].1, true);
        }
        for ((_, rule), is_done) in rules.iter().zip(is_done) {
            if let (Rule::Operation(_, operands), false) = (rule, is_done) {
                self.of_one_type(*operands);
            }
        }
        self.settle_factors();
    }

    /// Applies what is certain, or with `is_guess` what is likely. Returns whether the rule has no more to say.
    fn conclude(&mut self, rule: &Rule, is_guess: bool) -> bool {
        match *rule {
            Rule::Assignment { variable, value } => self.conclude_assignment(variable, value, is_guess),
            Rule::Some { outer, inner, span } => self.conclude_some(outer, inner, span, is_guess),
            Rule::Access(ref access) => self.conclude_access(access, is_guess),
            Rule::Operation(infix, operands) => {
                let is_mixed = self.checker.catalog.is_mixed(infix);
                match if is_mixed { self.conclude_listed(infix, operands, is_guess) } else { Listed::Absent }
                {
                    Listed::Applied => true,
                    Listed::Undecided => false,
                    Listed::Absent if matches!(infix, Infix::Plain(operator) if operator.may_scale()) => {
                        self.conclude_product(operands) || is_guess && self.guess_product(operands)
                    }
                    Listed::Absent => {
                        self.of_one_type(operands);
                        true
                    }
                }
            }
        }
    }

    fn is_time(&mut self, term: Term) -> bool {
        self.table.firm_type(term) == Some(&Type::Duration)
    }

    /// Numbers of one type, or a `Duration` and a number.
    fn conclude_product(&mut self, operands @ Operands { left, right, result, .. }: Operands) -> bool {
        for (side, other) in [(left, right), (right, left)] {
            if self.is_time(side) {
                self.scale(side, other, operands);
                return true;
            }
        }
        let is_other = |ty: &Type| *ty != Type::Duration;
        if self.table.is_number(result)
            || self.table.firm_type(result).is_some_and(is_other)
            || self.table.is_number(left) && self.table.is_number(right)
        {
            self.of_one_type(operands);
            return true;
        }
        for (side, other) in [(left, right), (right, left)] {
            if self.table.is_number(side) && self.is_time(result) {
                self.scale(other, side, operands);
                return true;
            } else if self.table.is_number(side) {
                self.table.unify(other, result);
            } else if self.table.firm_type(side).is_some() {
                self.of_one_type(operands);
                return true;
            }
        }
        false
    }

    /// If the result is a time, so is the left side, unless that looks like a number.
    fn guess_product(&mut self, operands @ Operands { left, right, result, span }: Operands) -> bool {
        if self.is_time(result) {
            let (time, factor) = if self.table.seems_number(left) { (right, left) } else { (left, right) };
            self.scale(time, factor, operands);
            return true;
        }
        if operands.terms().into_iter().any(|term| self.table.seems_number(term)) {
            for term in operands.terms() {
                let number = self.table.preferred(Type::Int(IntType::I32), span);
                self.table.unify(term, number);
            }
        }
        false
    }

    fn scale(&mut self, time: Term, factor: Term, Operands { result, span, .. }: Operands) {
        let number = self.table.literal(Type::Int(IntType::I32), span);
        self.table.unify(factor, number);
        self.table.unify(time, result);
        self.factors.push((factor, span));
    }

    /// A factor that nothing types, and that has no fraction, is a `u32`.
    fn settle_factors(&mut self) {
        for (factor, span) in take(&mut self.factors) {
            if self.table.type_of(factor).0 != Type::F64 {
                let whole = self.table.firm(&Type::Int(IntType::U32), span);
                self.table.unify(whole, factor);
            }
        }
    }

    fn of_one_type(&mut self, Operands { left, right, result, .. }: Operands) {
        self.table.unify(left, right);
        self.table.unify(left, result);
    }
}
