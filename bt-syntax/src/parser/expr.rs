//! Expressions, with Rust's precedence.

use super::cursor::{Failed, Parse, Parser};
use crate::ast::{Expr, ExprKind, Literal, Operator};
use crate::diagnostic::Diagnostic;
use crate::keyword::{Role, is_reserved};
use crate::lexer::TokenKind;
use crate::literal;

impl Parser<'_> {
    pub fn lone_expression(&mut self) -> Expr {
        let expression = self.expression();
        if !self.at_end() {
            self.expected("the end of the value");
        }
        expression.unwrap_or(Expr { kind: ExprKind::Error, span: self.previous })
    }

    pub fn expression(&mut self) -> Parse<Expr> {
        let left = self.operand()?;
        self.operators(left, Operator::Or.precedence())
    }

    pub fn operator(&self) -> Option<Operator> {
        self.operator_at(0)
    }

    pub fn operator_at(&self, n: usize) -> Option<Operator> {
        let TokenKind::Punct(first) = self.peek(n).kind else { return None };
        Operator::ALL
            .into_iter()
            .filter(|operator| char::from(operator.symbol().as_bytes()[0]) == first)
            .find(|operator| self.symbol_at(n, operator.symbol()))
            .filter(|_| !self.symbol_at(n, "->"))
    }

    /// Extends `left` with the operators that bind at least as tightly as `weakest`.
    pub fn operators(&mut self, mut left: Expr, weakest: u8) -> Parse<Expr> {
        let (mut compared, mut levels) = (false, None);
        while let Some(operator) = self.operator().filter(|operator| operator.precedence() >= weakest) {
            if compared && operator.is_comparison() {
                return Err(self.chained_comparison());
            }
            compared = operator.is_comparison();
            // A long chain nests to the left without any brackets.
            let left_levels = levels.unwrap_or_else(|| height(&left));
            self.check_depth(left_levels + 1)?;
            self.eat(operator.symbol());
            let right = self.nested(|parser| {
                let first = parser.operand()?;
                parser.operators(first, operator.precedence() + 1)
            })?;
            levels = Some(1 + left_levels.max(height(&right)));
            let span = left.span.to(right.span);
            left = Expr { kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)), span };
        }
        Ok(left)
    }

    fn chained_comparison(&mut self) -> Failed {
        let error = Diagnostic::error(self.span(), "comparisons cannot be chained");
        self.error(error.help("join two comparisons with `&&`"))
    }

    pub fn operand(&mut self) -> Parse<Expr> {
        self.count_value()?;
        let start = self.span();
        let kind = if self.eat("!").is_some() {
            ExprKind::Not(Box::new(self.nested(Self::operand)?))
        } else if self.eat("-").is_some() {
            ExprKind::Negate(Box::new(self.nested(Self::operand)?))
        } else if self.eat("(").is_some() {
            let inner = self.nested(Self::expression)?;
            self.expect(")")?;
            ExprKind::Group(Box::new(inner))
        } else if self.eat("[").is_some() {
            ExprKind::Array(self.nested(Self::elements)?)
        } else {
            self.atom()?
        };
        self.refuse_postfix()?;
        Ok(Expr { kind, span: self.since(start) })
    }

    fn elements(&mut self) -> Parse<Vec<Expr>> {
        let mut elements = Vec::new();
        while self.eat("]").is_none() {
            elements.push(self.expression()?);
            if !self.at("]") {
                self.eat(",").ok_or_else(|| self.expected("`,` or `]`"))?;
            }
        }
        Ok(elements)
    }

    fn atom(&mut self) -> Parse<ExprKind> {
        let token = self.peek(0);
        let text = self.text(token.span);
        let literal = match token.kind {
            TokenKind::Number => literal::number(text),
            TokenKind::String => literal::string(text).map(Literal::String),
            TokenKind::Word if Role::Value.has(text) => Ok(Literal::Bool(text == "true")),
            TokenKind::Word if !is_reserved(text) && !self.at_item() => {
                return self.path("a value").map(ExprKind::Path);
            }
            TokenKind::Word
            | TokenKind::Char
            | TokenKind::Punct(_)
            | TokenKind::Comment
            | TokenKind::Unclosed
            | TokenKind::End => return Err(self.expected("a value")),
        };
        self.bump();
        Ok(literal.map_or_else(
            |cause| {
                self.report.error(token.span, cause);
                ExprKind::Error
            },
            ExprKind::Literal,
        ))
    }
}

fn height(expression: &Expr) -> usize {
    expression.operands().map(|operand| 1 + height(operand)).max().unwrap_or(0)
}
