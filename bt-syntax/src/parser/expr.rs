//! Expressions, with Rust's precedence.

use super::cursor::{Failed, Parse, Parser};
use crate::ast::{Expr, ExprKind, Infix, Literal};
use crate::diagnostic::Diagnostic;
use crate::keyword::{Keyword, Role, is_reserved};
use crate::lexer::{Token, TokenKind};
use crate::literal;
use crate::source::Span;
use crate::types::Type;

impl Parser<'_> {
    pub fn lone_expression(&mut self) -> Expr {
        let expression = self.expression();
        if !self.at_end() {
            self.expected("the end of the value");
        }
        expression.unwrap_or(Expr { kind: ExprKind::Error, span: self.previous })
    }

    pub fn expression(&mut self) -> Parse<Expr> {
        self.expression_from(Infix::WEAKEST)
    }

    /// An expression whose operators bind at least as tightly as `weakest`.
    pub fn expression_from(&mut self, weakest: u8) -> Parse<Expr> {
        let left = self.operand()?;
        self.operators(left, weakest)
    }

    pub fn operator(&self) -> Option<Infix> {
        self.operator_at(0)
    }

    pub fn operator_at(&self, n: usize) -> Option<Infix> {
        let Token { kind: TokenKind::Punct(_), span } = self.peek(n) else { return None };
        Infix::starting(self.bytes_from(span)).filter(|_| !self.symbol_at(n, "->"))
    }

    /// The type after an `as`. Before any other word, `as` is a name.
    pub fn cast(&self) -> Option<Type> {
        (self.word_at(0) == Keyword::As.text()).then(|| Type::primitive(self.word_at(1))).flatten()
    }

    /// Extends `left` with the operators that bind at least as tightly as `weakest`.
    pub fn operators(&mut self, mut left: Expr, weakest: u8) -> Parse<Expr> {
        while let Some(ty) = self.cast() {
            self.check_depth(left.height() + 1)?;
            self.bump();
            let span = left.span.to(self.bump());
            left = Expr { kind: ExprKind::Cast(Box::new(left), Box::new(ty)), span };
        }
        let (mut compared, mut levels) = (false, None);
        while let Some(operator) = self.operator().filter(|operator| operator.precedence() >= weakest) {
            if compared && operator.is_comparison() {
                return Err(self.chained_comparison());
            }
            compared = operator.is_comparison();
            // A long chain nests to the left without any brackets.
            let left_levels = levels.unwrap_or_else(|| left.height());
            self.check_depth(left_levels + 1)?;
            self.eat(operator.symbol());
            let right = self.nested(|parser| parser.expression_from(operator.precedence() + 1))?;
            levels = Some(1 + left_levels.max(right.height()));
            left = Expr::joined(operator, left, right);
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
        } else {
            let kind = self.primary()?;
            return self.after_primary(start, kind);
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    pub fn after_primary(&mut self, start: Span, kind: ExprKind) -> Parse<Expr> {
        let kind = if let ExprKind::Path(path) = kind { self.path_or_call(path)? } else { kind };
        self.postfix(Expr { kind, span: self.since(start) })
    }

    pub fn primary(&mut self) -> Parse<ExprKind> {
        if self.eat("(").is_some() {
            let inner = self.enclosed(Self::expression)?;
            self.expect(")")?;
            Ok(ExprKind::Group(Box::new(inner)))
        } else if self.eat("[").is_some() {
            self.values("]").map(ExprKind::Array)
        } else {
            self.atom()
        }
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
