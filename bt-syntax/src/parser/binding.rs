//! The ports in parentheses after a name.

use super::cursor::{Parse, Parser, Place};
use crate::ast::{Binding, Direction, Path, Use};
use crate::diagnostic::Diagnostic;
use crate::keyword::{Role, is_reserved};
use crate::lexer::TokenKind;

impl Parser<'_> {
    pub(super) fn ports(&mut self, path: Path, place: Place) -> Box<Use> {
        let mut used =
            Box::new(Use { path, bindings: Box::default(), parens: None, block: None, damaged: false });
        if self.at("(") && (place != Place::Child || self.ports_follow() || self.cannot_start_child()) {
            let mistakes = self.mistakes;
            let open = self.bump();
            used.bindings = self.port_list(open, ")", Self::binding).into();
            used.parens = Some(self.since(open));
            used.damaged = self.mistakes > mistakes;
        }
        used
    }

    fn ports_follow(&self) -> bool {
        let word = self.word_at(1);
        let marks_port = ["<-", "->", ",", ")"].iter().any(|symbol| self.symbol_at(2, symbol));
        let two_names = !self.word_at(2).is_empty() && !is_reserved(word);
        let is_bool = Role::Value.has(word);
        self.symbol_at(1, ")") || !word.is_empty() && !is_bool && (marks_port || two_names)
    }

    /// Whether these parentheses would be wrong as the next child too. Then faulty ports are likelier.
    fn cannot_start_child(&self) -> bool {
        const FARTHEST: usize = 64;
        let is_literal = matches!(self.peek(1).kind, TokenKind::Number | TokenKind::String);
        let is_name = self.peek(1).kind == TokenKind::Word && !is_reserved(self.word_at(1));
        if is_literal && self.symbol_at(2, ")") && self.operator_at(3).is_none()
            || self.symbol_at(1, "<-")
            || self.symbol_at(1, "->")
            || self.symbol_at(2, "=>")
            || is_name && matches!(self.peek(2).kind, TokenKind::Number | TokenKind::String)
            || self.symbol_at(2, ":") && !self.symbol_at(2, "::")
        {
            return true;
        }
        let mut tokens =
            self.tokens_from(self.span()).filter(|token| token.kind != TokenKind::Comment).take(FARTHEST);
        let mut depth = 0;
        while let Some(token) = tokens.next() {
            match self.text(token.span) {
                "(" | "[" => depth += 1,
                ")" if depth == 1 => {
                    return tokens.next().is_some_and(|next| next.kind == TokenKind::Punct('{'));
                }
                ")" | "]" => depth -= 1,
                "," if depth == 1 => return true,
                "{" | "}" => break,
                word if is_reserved(word) && !Role::Value.has(word) => break,
                _ => {}
            }
        }
        false
    }

    fn binding(&mut self) -> Parse<Binding> {
        if matches!(self.peek(0).kind, TokenKind::Number | TokenKind::String | TokenKind::Punct('-' | '[')) {
            let error = Diagnostic::error(self.span(), "this value needs the name of its port");
            return Err(self.error(error.help("write `port <- value`")));
        }
        let port = self.name("a port's name")?;
        let arrow = [Direction::InOut, Direction::In, Direction::Out]
            .into_iter()
            .find_map(|direction| Some((direction, self.eat(direction.arrow())?)));
        if arrow.is_some() {
            return Ok(Binding { port, arrow, value: self.expression()? });
        }
        if !(self.at(",") || self.at(")") || self.peek(0).kind == TokenKind::Word) {
            let help = format!("write `{0} <- value`, `{0} -> variable` or `{0} <-> variable`", port.text);
            return Err(self.expected_with("an arrow", help));
        }
        self.count_value()?;
        Ok(Binding { value: (&port).into(), port, arrow })
    }
}
