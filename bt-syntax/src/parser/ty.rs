//! Rust types, which end as soon as they are complete.

use super::cursor::{Parse, Parser};
use crate::ast::{Type, TypeKind};
use crate::diagnostic::Diagnostic;
use crate::lexer::TokenKind;

impl Parser<'_> {
    pub fn ty(&mut self) -> Parse<Type> {
        self.count_value()?;
        let start = self.span();
        let (kind, text) = self.nested(|parser| {
            if parser.eat("[").is_some() {
                parser.array_type()
            } else if parser.eat("(").is_some() {
                parser.tuple_type()
            } else if parser.eat_word("dyn").is_some() {
                parser.dyn_debug()
            } else if parser.at("&") {
                let error = Diagnostic::error(start, "a port or variable cannot be a reference");
                Err(parser
                    .error(error.help("name the owned type, such as `String`; inputs are lent to the node")))
            } else {
                parser.path_type()
            }
        })?;
        self.check_length(start, text.len())?;
        Ok(Type { kind, text, span: self.since(start) })
    }

    fn array_type(&mut self) -> Parse<(TypeKind, String)> {
        let element = self.ty()?;
        self.expect(";")?;
        let parsed = if self.peek(0).kind == TokenKind::Number {
            let length = self.count()?;
            let text = format!("[{}; {length}]", element.text);
            (TypeKind::Array(Box::new(element), Some(length)), text)
        } else {
            let text = format!("[{}; {}]", element.text, self.path("the array's length")?.text());
            (TypeKind::Array(Box::new(element), None), text)
        };
        self.expect("]")?;
        Ok(parsed)
    }

    fn tuple_type(&mut self) -> Parse<(TypeKind, String)> {
        let mut texts = Vec::new();
        let mut comma = false;
        while self.eat(")").is_none() {
            texts.push(self.ty()?.text);
            self.check_length(self.previous, texts.len())?;
            comma = !self.at(")") && self.expect(",").map(|_| true)?;
        }
        let lone_comma = if comma && texts.len() == 1 { "," } else { "" };
        Ok((TypeKind::Other, format!("({}{lone_comma})", texts.join(", "))))
    }

    fn dyn_debug(&mut self) -> Parse<(TypeKind, String)> {
        let path = self.path("`Debug`")?;
        if path.segments.last().is_some_and(|name| name.text != "Debug") {
            let error = Diagnostic::error(path.span, "the only `dyn` type of a port is `dyn Debug`");
            return Err(self.error(error.help("put another trait object in a `Box`")));
        }
        Ok((TypeKind::DynDebug, "dyn Debug".to_owned()))
    }

    fn path_type(&mut self) -> Parse<(TypeKind, String)> {
        let path = self.path("a type")?;
        let mut text =
            format!("{}{}", if self.text(path.span).starts_with("::") { "::" } else { "" }, path.text());
        let mut arguments = Vec::new();
        if self.eat("<").is_some() {
            while self.eat(">").is_none() {
                arguments.push(self.type_argument()?);
                self.check_length(path.span, arguments.len())?;
                if !self.at(">") {
                    self.eat(",").ok_or_else(|| self.expected("`,` or `>`"))?;
                }
            }
            let texts: Vec<_> = arguments.iter().map(|argument| argument.text.as_str()).collect();
            text = format!("{text}<{}>", texts.join(", "));
        }
        Ok((TypeKind::Path(path, arguments), text))
    }

    /// Between angle brackets anything that Rust allows may stand, and rustc checks it.
    fn type_argument(&mut self) -> Parse<Type> {
        let start = self.span();
        let is_plain = match self.peek(0).kind {
            TokenKind::Word => !matches!(self.word_at(0), "dyn" | "fn"),
            TokenKind::Punct('[') => !self.symbol_at(2, "]"),
            TokenKind::Punct('(' | ':') => true,
            _ => false,
        };
        if is_plain {
            return self.ty();
        }
        let mut text = String::new();
        let mut depth = 0usize;
        while depth > 0 || !(self.at(">") || self.at(",")) {
            if self.eat("->").is_some() {
                text.push_str(" -> ");
                continue;
            }
            match self.peek(0).kind {
                TokenKind::End | TokenKind::Punct('}') => return Err(self.expected("`>`")),
                TokenKind::Punct(')' | ']') if depth == 0 => return Err(self.expected("`>`")),
                TokenKind::Punct('<' | '(' | '[') => depth += 1,
                TokenKind::Punct('>' | ')' | ']') => depth -= 1,
                TokenKind::Word if text.ends_with(crate::lexer::continues_word) => text.push(' '),
                _ => {}
            }
            let token = self.bump();
            text.push_str(self.text(token));
            self.check_length(start, text.len())?;
        }
        if text.is_empty() {
            return Err(self.expected("a type"));
        }
        Ok(Type { kind: TypeKind::Other, text, span: self.since(start) })
    }
}
