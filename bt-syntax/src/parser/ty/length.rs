//! The length of an array.

use crate::ast::{Expr, ExprKind, Literal, Magnitude};
use crate::diagnostic::Diagnostic;
use crate::lexer::{Token, TokenKind};
use crate::parser::cursor::{Parse, Parser};

impl Parser<'_> {
    /// The length, if it is arithmetic on numbers, and its text. Any other is for rustc to work out.
    pub(super) fn array_length(&mut self) -> Parse<(Option<usize>, String)> {
        let start = self.span();
        if self.peek(0).kind == TokenKind::Number && self.symbol_at(1, "]") {
            return self.count().map(|length| (Some(length), length.to_string()));
        }
        if self.length_has_only(TokenKind::Word, ":") {
            return Ok((None, self.path("the array's length")?.text()));
        }
        if self.length_has_only(TokenKind::Number, "+-*/%()") {
            let length = value(&self.expression()?).ok_or_else(|| {
                let message = "this length is not a whole number that a `usize` can hold";
                self.error(Diagnostic::error(self.since(start), message))
            })?;
            return Ok((Some(length), self.spaced_since(start)));
        }
        while !self.at_end() && !["]", ")", "}", ",", ";"].iter().any(|end| self.at(end)) {
            self.skip_group();
        }
        if self.span() == start {
            return Err(self.expected("the array's length"));
        }
        Ok((None, self.spaced_since(start)))
    }

    /// Whether all up to the `]` is of one kind, or among `marks`.
    fn length_has_only(&self, kind: TokenKind, marks: &str) -> bool {
        let fits = |token: &Token| {
            token.kind == kind || token.kind == TokenKind::Comment || marks.contains(self.text(token.span))
        };
        self.tokens_from(self.span()).find(|token| !fits(token)).is_some_and(|end| self.text(end.span) == "]")
    }
}

fn value(expression: &Expr) -> Option<usize> {
    if let ExprKind::Literal(Literal::Integer(Magnitude(value), _)) = expression.kind {
        return value.try_into().ok();
    }
    if let ExprKind::Group(inner) = &expression.kind {
        return value(inner);
    }
    let ExprKind::Binary(operator, left, right) = &expression.kind else { return None };
    let apply = match operator.symbol() {
        "+" => usize::checked_add,
        "-" => usize::checked_sub,
        "*" => usize::checked_mul,
        "/" => usize::checked_div,
        "%" => usize::checked_rem,
        _ => return None,
    };
    apply(value(left)?, value(right)?)
}
