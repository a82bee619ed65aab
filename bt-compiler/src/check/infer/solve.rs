//! Rules that depend on a type which may not be known yet, applied until nothing changes.
//!
//! A rule first concludes only what is certain, and is woken when more is known of its terms, so their
//! order cannot matter. What is still open then is guessed, in an order that the text's layout has no part in.

use super::unify::{Table, Term};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// `left * right` or `left / right`: numbers of one type, or a `Duration` and a `u32`.
    Product(Product),
    /// The `n` of `1ms * n`: any integer, and a `u32` unless something says which.
    Milliseconds(Term, Span),
}

#[derive(Clone, Copy)]
pub(super) struct Product {
    pub left: Term,
    pub right: Term,
    pub result: Term,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Solver {
    pub table: Table,
    /// The first type wins, and a place that disagrees is blamed. Outputs are heard at once, then
    /// these, and then the `equalities` of expressions and calls.
    pub inputs: Vec<(Term, Term)>,
    pub equalities: Vec<(Term, Term)>,
    /// Each with the rank of its tree among the guesses.
    pub rules: Vec<(usize, Rule)>,
}

impl Solver {
    pub fn solve(&mut self) {
        for (first, second) in
            std::mem::take(&mut self.inputs).into_iter().chain(std::mem::take(&mut self.equalities))
        {
            self.table.unify(first, second);
        }
        let mut rules = std::mem::take(&mut self.rules);
        rules.retain(|&(_, rule)| !self.conclude(rule));
        rules.sort_by_key(|&(rank, _)| rank);
        for (index, &(_, rule)) in rules.iter().enumerate() {
            match rule {
                Rule::Product(product) => {
                    product.terms().into_iter().for_each(|term| self.table.watch(term, index))
                }
                Rule::Milliseconds(..) => {}
            }
        }
        self.table.woken.extend((0..rules.len()).rev());
        let mut open = BTreeSet::new();
        loop {
            while let Some(index) = self.table.woken.pop() {
                if self.conclude(rules[index].1) {
                    open.remove(&index)
                } else {
                    open.insert(index)
                };
            }
            let Some(index) = open.pop_first() else { break };
            self.guess(rules[index].1);
        }
        self.close(&rules);
    }

    /// Applies what is certain. Returns whether the rule has no more to say.
    fn conclude(&mut self, rule: Rule) -> bool {
        match rule {
            Rule::Product(product) => self.conclude_product(product),
            Rule::Milliseconds(count, _) => self.table.firm_type(count).is_some(),
        }
    }

    /// Makes a choice that other rules may follow from.
    fn guess(&mut self, rule: Rule) {
        match rule {
            Rule::Product(product) => self.guess_product(product),
            Rule::Milliseconds(..) => {}
        }
    }

    /// Gives what nothing has decided its usual type.
    fn close(&mut self, rules: &[(usize, Rule)]) {
        let mut counts = Vec::new();
        for &(_, rule) in rules {
            match rule {
                Rule::Product(product) if self.conclude_product(product) => {}
                Rule::Product(product) => self.of_one_type(product),
                Rule::Milliseconds(count, span) => counts.push((count, span)),
            }
        }
        counts.into_iter().for_each(|(count, span)| self.make_factor(count, span));
    }

    fn is_time(&mut self, term: Term) -> bool {
        self.table.firm_type(term) == Some(&Type::Duration)
    }

    fn conclude_product(&mut self, product @ Product { left, right, result, .. }: Product) -> bool {
        for (side, other) in [(left, right), (right, left)] {
            if self.is_time(side) {
                self.scale(side, other, product);
                return true;
            }
        }
        if self.table.is_number(result) || self.table.is_number(left) && self.table.is_number(right) {
            self.of_one_type(product);
            return true;
        }
        for (side, other) in [(left, right), (right, left)] {
            if self.table.is_number(side) && self.is_time(result) {
                self.scale(other, side, product);
                return true;
            } else if self.table.is_number(side) {
                self.table.unify(other, result);
            }
        }
        false
    }

    /// If the result is a time, so is the left side, unless that looks like a number.
    fn guess_product(&mut self, product @ Product { left, right, result, span }: Product) {
        if self.is_time(result) {
            let (time, factor) = if self.table.seems_number(left) { (right, left) } else { (left, right) };
            self.scale(time, factor, product);
        } else if product.terms().into_iter().any(|term| self.table.seems_number(term)) {
            for term in product.terms() {
                let number = self.table.preferred(Type::Int(IntType::I32), span);
                self.table.unify(term, number);
            }
        }
    }

    fn scale(&mut self, time: Term, factor: Term, product: Product) {
        self.make_factor(factor, product.span);
        self.table.unify(time, product.result);
    }

    fn make_factor(&mut self, factor: Term, span: Span) {
        let whole = self.table.firm(&Type::Int(IntType::U32), span);
        self.table.unify(whole, factor);
    }

    fn of_one_type(&mut self, Product { left, right, result, .. }: Product) {
        self.table.unify(left, right);
        self.table.unify(left, result);
    }
}

impl Product {
    fn terms(self) -> [Term; 3] {
        [self.left, self.right, self.result]
    }
}
