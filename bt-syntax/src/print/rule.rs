//! The spacing of rules, which their tokens alone decide.

use super::writer::{Gap, Writer};
use crate::ast::{Infix, Rule};
use crate::source::Span;

impl Writer<'_> {
    /// What follows `rule` or `assume`, up to the end of the item.
    pub fn rule(&mut self, rule: &Rule, item: Span) {
        let (subjects, values) = rule.claim.parts();
        let (mut subjects, mut values) = (subjects.into_iter().peekable(), values.into_iter().peekable());
        if rule.name.is_some() {
            self.token().space();
        }
        if let Some(tree) = &rule.tree {
            self.token().space().rust(tree.span).space();
        }
        if rule.name.is_some() {
            self.token().keep_break();
        }
        while self.inside(item) && !self.at(";") {
            let at = self.start(0) as u32;
            if let Some(value) = values.next_if(|value| value.span.start == at) {
                self.expression(value.span);
            } else if let Some(subjects) = subjects.next_if(|subjects| subjects.span.start == at) {
                self.token().token();
                self.expression(subjects.span);
                self.token();
            } else if let Some(operator) = Infix::starting(self.rest().as_bytes()) {
                self.operator(operator);
            } else if matches!(self.next(), "needs" | "since" | "before") {
                self.keep_break().token().space();
            } else if matches!(self.next(), "(" | ")" | "!") {
                self.token();
            } else {
                self.token().space();
            }
        }
    }

    fn keep_break(&mut self) -> &mut Self {
        self.gap(if self.breaks_before(self.start(0)) { Gap::Continuation } else { Gap::Space })
    }
}
