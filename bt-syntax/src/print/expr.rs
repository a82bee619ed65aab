//! The spacing of expressions and patterns, which their tokens alone decide.

use super::writer::{Gap, Writer};
use crate::ast::Infix;
use crate::source::Span;

impl Writer<'_> {
    /// An expression that ends at a comma or a bracket.
    pub fn element(&mut self) {
        self.expression(Span { end: u32::MAX, ..Span::default() });
    }

    pub fn expression(&mut self, span: Span) {
        let mut after_operand = false;
        while self.inside(span) && !matches!(self.next(), "," | "]" | ")" | "}" | "") {
            if let Some(operator) = after_operand.then(|| Infix::starting(self.rest().as_bytes())).flatten() {
                self.operator(operator);
                after_operand = false;
                continue;
            }
            let next = self.next();
            match (next, after_operand) {
                ("[", false) | ("(", true) => self.bracketed(Self::element),
                ("[" | "(", _) => {
                    self.token().element();
                    self.token();
                }
                ("{", _) => self.space().bracketed(Self::element),
                ("#", _) => _ = self.attributes(),
                ("as", true) => _ = self.space().token().space().token(),
                (":", _) if self.at("::") => _ = self.tokens(2),
                (":", _) => _ = self.token().space(),
                // Without the space, `1. .abs()` would be a range.
                (".", _) if self.previous.ends_with('.') && self.previous != "." => _ = self.space().token(),
                _ => _ = self.token(),
            }
            after_operand = !matches!(next, "!" | "-" | ":" | "#" | "." | "=");
        }
    }

    /// A line break beside an operator is kept, and goes before it.
    pub fn operator(&mut self, operator: Infix) {
        let length = operator.symbol().len();
        let gap = if self.breaks_before(self.start(length)) { Gap::Continuation } else { Gap::Space };
        self.gap(gap).tokens(length).space();
    }
}
