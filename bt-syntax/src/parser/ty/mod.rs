//! Rust types, which end as soon as they are complete.
//!
//! This finds where a type ends, and takes out what the checker looks at: paths, arrays and their lengths.
//! The rest is kept as text. Whether that is Rust is for the macro to say.

mod length;
mod spacing;

use super::cursor::{Parse, Parser};
use crate::ast::{Type, TypeKind};
use crate::diagnostic::Diagnostic;
use crate::lexer::TokenKind;
use crate::source::Span;

/// Where a type stands.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// A declaration, or a tree's parameters.
    Declaration,
    /// A `var`, after which `!` starts the next child.
    Tree,
    /// Another type.
    Type,
}

impl Parser<'_> {
    pub fn ty(&mut self) -> Parse<Type> {
        self.type_within(if self.depth == 0 { Within::Declaration } else { Within::Tree })
    }

    fn type_within(&mut self, within: Within) -> Parse<Type> {
        self.count_value()?;
        let start = self.span();
        let (kind, text) = self.nested(|parser| {
            if parser.eat("[").is_some() {
                parser.array_type(start, within)
            } else if parser.eat("(").is_some() {
                parser.tuple_type()
            } else if parser.eat_word("dyn").is_some() {
                parser.dyn_debug()
            } else if parser.at("&") && !(within == Within::Type && parser.symbol_at(1, "'")) {
                let error = Diagnostic::error(start, "a port or variable cannot be a reference");
                Err(parser
                    .error(error.help("name the owned type, such as `String`; inputs are lent to the node")))
            } else if parser.at("&") || parser.at("*") {
                parser.skip_pointer(within).map(|()| parser.kept_as_text(start))
            } else if parser.at_function() {
                parser.skip_function(within).map(|()| parser.kept_as_text(start))
            } else if parser.at("<") {
                parser.skip_qualified_path(within).map(|()| parser.kept_as_text(start))
            } else {
                parser.path_type(within)
            }
        })?;
        self.check_length(start, text.len())?;
        Ok(Type { kind, text, span: self.since(start) })
    }

    /// What has been read since `start`, with regular spacing.
    fn spaced_since(&self, start: Span) -> String {
        let tokens = self.tokens_from(start).take_while(|token| token.span.start < self.previous.end);
        spacing::regular(
            tokens.filter(|token| token.kind != TokenKind::Comment).map(|token| self.text(token.span)),
        )
    }

    fn kept_as_text(&self, start: Span) -> (TypeKind, String) {
        (TypeKind::Other, self.spaced_since(start))
    }

    fn array_type(&mut self, start: Span, within: Within) -> Parse<(TypeKind, String)> {
        let element = self.type_within(Within::Type)?;
        if self.eat("]").is_some() {
            if within == Within::Type {
                return Ok((TypeKind::Other, format!("[{}]", element.text)));
            }
            let error = Diagnostic::error(self.since(start), "a port or variable cannot be a slice");
            return Err(self.error(error.help(format!("write `Vec<{0}>` or `[{0}; length]`", element.text))));
        }
        self.expect(";")?;
        let (length, written) = self.array_length()?;
        self.expect("]")?;
        let text = format!("[{}; {written}]", element.text);
        Ok((TypeKind::Array(Box::new(element), length), text))
    }

    /// `&'static T`, `*const T` and the like.
    fn skip_pointer(&mut self, within: Within) -> Parse<()> {
        self.bump();
        if self.eat("'").is_some() {
            self.name("a lifetime")?;
        }
        let _ = self.eat_word("mut").or_else(|| self.eat_word("const"));
        if self.at("[") || self.at("(") {
            self.skip_group();
            return Ok(());
        }
        let is_object = self.eat_word("dyn").is_some();
        self.type_within(if is_object { Within::Type } else { within }).map(drop)
    }

    fn at_function(&self) -> bool {
        match self.word_at(0) {
            "fn" => self.symbol_at(1, "("),
            "for" => self.symbol_at(1, "<"),
            "unsafe" => matches!(self.word_at(1), "fn" | "extern"),
            "extern" => self.word_at(1) == "fn" || self.peek(1).kind == TokenKind::String,
            _ => false,
        }
    }

    /// `fn(u8) -> bool`, and what may stand before it.
    fn skip_function(&mut self, within: Within) -> Parse<()> {
        if self.eat_word("for").is_some() {
            self.type_arguments()?;
        }
        self.eat_word("unsafe");
        if self.eat_word("extern").is_some() && self.peek(0).kind == TokenKind::String {
            self.bump();
        }
        if self.eat_word("fn").is_none() || !self.at("(") {
            return Err(self.expected("`fn(...)`"));
        }
        self.skip_group();
        if self.eat("->").is_none() || self.eat("!").is_some() {
            Ok(())
        } else if self.at("&") {
            self.skip_pointer(within)
        } else {
            self.type_within(within).map(drop)
        }
    }

    /// `<T as Trait>::Name`
    fn skip_qualified_path(&mut self, within: Within) -> Parse<()> {
        self.bump();
        self.type_within(Within::Type)?;
        if self.eat_word("as").is_some() {
            self.type_within(Within::Type)?;
        }
        self.expect(">")?;
        if !self.at("::") {
            return Err(self.expected("`::`"));
        }
        self.path_type(within).map(drop)
    }

    fn tuple_type(&mut self) -> Parse<(TypeKind, String)> {
        let mut texts = Vec::new();
        let mut comma = false;
        while self.eat(")").is_none() {
            texts.push(self.type_within(Within::Type)?.text);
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

    fn path_type(&mut self, within: Within) -> Parse<(TypeKind, String)> {
        let path = self.path("a type")?;
        let start = path.span;
        if within != Within::Tree
            && self.at("!")
            && ["(", "[", "{"].iter().any(|open| self.symbol_at(1, open))
        {
            self.bump();
            self.skip_group();
            return Ok(self.kept_as_text(start));
        }
        let mut text =
            format!("{}{}", if self.text(start).starts_with("::") { "::" } else { "" }, path.text());
        if self.eat("::").is_none() && !self.at("<") {
            return Ok((TypeKind::Path(path, Vec::new()), text));
        }
        let arguments = self.type_arguments()?;
        if self.at("::") {
            self.nested(|parser| parser.path_type(within))?;
            return Ok(self.kept_as_text(start));
        }
        let texts: Vec<_> = arguments.iter().map(|argument| argument.text.as_str()).collect();
        text = format!("{text}<{}>", texts.join(", "));
        Ok((TypeKind::Path(path, arguments), text))
    }

    fn type_arguments(&mut self) -> Parse<Vec<Type>> {
        let (open, mut arguments) = (self.expect("<")?, Vec::new());
        while self.eat(">").is_none() {
            arguments.push(self.type_argument()?);
            self.check_length(open, arguments.len())?;
            if !self.at(">") {
                self.eat(",").ok_or_else(|| self.expected("`,` or `>`"))?;
            }
        }
        Ok(arguments)
    }

    /// Between angle brackets anything that Rust allows may stand.
    fn type_argument(&mut self) -> Parse<Type> {
        let start = self.span();
        let is_named = self.peek(0).kind == TokenKind::Word && !matches!(self.word_at(0), "dyn" | "fn");
        if is_named && !self.symbol_at(1, "=") || self.at("(") || self.at("[") || self.at(":") {
            return self.type_within(Within::Type);
        }
        let text = if self.at("{") {
            self.skip_group();
            self.spaced_since(start)
        } else {
            self.other_argument()?
        };
        Ok(Type { kind: TypeKind::Other, text, span: self.since(start) })
    }

    /// Fingerprints cover this text, so its spacing must stay as it is.
    fn other_argument(&mut self) -> Parse<String> {
        let start = self.span();
        let mut text = String::new();
        let mut depth = 0usize;
        while depth > 0 || !(self.at(">") || self.at(",")) {
            if self.eat("->").is_some() {
                text.push_str(" -> ");
                continue;
            }
            if self.at_end() || self.at("}") || depth == 0 && (self.at(")") || self.at("]")) {
                return Err(self.expected("`>`"));
            }
            if self.peek(0).kind == TokenKind::Word && text.ends_with(crate::lexer::continues_word) {
                text.push(' ');
            }
            let token = self.bump();
            match self.text(token) {
                "<" | "(" | "[" => depth += 1,
                ">" | ")" | "]" => depth -= 1,
                _ => {}
            }
            text.push_str(self.text(token));
            self.check_length(start, text.len())?;
        }
        if text.is_empty() { Err(self.expected("a type")) } else { Ok(text) }
    }
}
