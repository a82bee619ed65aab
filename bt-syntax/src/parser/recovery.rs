//! Going on after a mistake: skipping what cannot be read, and finding the bracket at fault.

use super::cursor::{Failed, Follows, Parse, Parser};
use crate::diagnostic::Diagnostic;
use crate::lexer::TokenKind;
use crate::limits;
use crate::source::Span;

impl Parser<'_> {
    /// Skips one token, or a whole bracketed group. Returns whether the group was closed.
    pub fn skip_group(&mut self) -> bool {
        let mut depth = 0usize;
        while !self.at_end() {
            match self.text(self.span()) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            self.bump();
            if depth == 0 {
                return true;
            }
        }
        false
    }

    /// Parses entries up to `close`, with optional commas, skipping those that fail.
    pub fn list<T>(
        &mut self,
        open: Span,
        close: &str,
        mut entry: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Vec<T> {
        let reported = self.report.count();
        // Most lists are short, and a large tree has many.
        let mut entries = Vec::with_capacity(2);
        self.brackets += 1;
        let (mut lost, outer) = (false, std::mem::replace(&mut self.follows, Follows::Nothing));
        while !self.at_list_end(close) {
            let before = self.report.count();
            match entry(self) {
                Ok(entry) => {
                    entries.push(entry);
                    lost = false;
                }
                Err(Failed) => {
                    // A comma inside a faulty type or arm does not start an entry.
                    if lost && close == "}" {
                        self.retract(before, |_| true);
                    }
                    lost = true;
                    self.skip_entry(close);
                }
            }
            self.separator(lost);
        }
        self.follows = outer;
        self.brackets -= 1;
        if !self.at(close) {
            // What seemed to be faulty entries was the text after the list.
            self.retract(reported, |_| true);
        }
        self.close(open, close);
        entries
    }

    pub fn at_list_end(&self, close: &str) -> bool {
        self.at_end() || close == ")" && self.at("{") || self.at("}") || self.at(close) || self.at_item()
    }

    fn skip_entry(&mut self, close: &str) {
        while !self.at_list_end(close) && !self.at(",") && !self.at(";") {
            let is_block = self.at("{");
            self.skip_group();
            if is_block {
                break;
            }
        }
    }

    fn separator(&mut self, after_mistake: bool) {
        if self.at(";") && !after_mistake {
            let mut error = Diagnostic::error(self.span(), "expected `,`, found `;`");
            error.replacement = Some(",".to_owned());
            self.error(error);
            self.bump();
        } else if self.eat(",").is_none() {
            self.eat(";");
        }
    }

    pub fn close(&mut self, open: Span, close: &str) {
        if self.eat(close).is_some() {
            return;
        }
        let suspect = (close == "}" && self.would_report()).then(|| self.misaligned_brace(open)).flatten();
        let (open, before) = match suspect {
            Some((open, closer)) => (open, Some(closer)),
            None => (open, (!self.at_end()).then(|| self.span())),
        };
        let mut error = Diagnostic::error(open, format!("this `{}` is never closed", self.text(open)));
        if let Some(before) = before {
            error = error.related(before, format!("expected `{close}` before this"));
        }
        self.error(error.help(format!("add the missing `{close}`")));
    }

    /// The first `{` from `open` on whose `}` is indented less than its own line, with that `}`.
    /// By count the outermost brace is the unclosed one, but this is the one that the writer forgot.
    fn misaligned_brace(&self, open: Span) -> Option<(Span, Span)> {
        let indent_after_break = |text: &str| {
            let line = &text[text.rfind('\n')? + 1..];
            Some(line.len() - line.trim_start().len())
        };
        let mut indent = indent_after_break(self.text(Span { start: 0, ..open })).unwrap_or(0);
        let (mut unclosed, mut end) = (Vec::new(), open.start);
        for token in self.tokens_from(open).take_while(|token| token.span.start < self.span().start) {
            let gap = Span { start: end, end: token.span.start, ..open };
            indent = indent_after_break(self.text(gap)).unwrap_or(indent);
            end = token.span.end;
            match self.text(token.span) {
                "{" if unclosed.len() > limits::NESTING => break,
                "{" => unclosed.push((token.span, indent)),
                "}" => match unclosed.pop() {
                    Some((opener, opener_indent)) if indent < opener_indent => {
                        return Some((opener, token.span));
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        None
    }

    /// The error for a string or a comment that the text ends inside.
    pub fn unclosed_token(&self) -> Diagnostic {
        let first_character = |span: Span| Span { end: span.start + 1, ..span };
        if self.text(self.span()).starts_with('/') {
            return Diagnostic::error(first_character(self.span()), "this comment is never closed");
        }
        // A missing quote turns every later string inside out.
        let first_long = self
            .all_tokens()
            .find(|token| token.kind == TokenKind::String && self.text(token.span).contains('\n'));
        let error = Diagnostic::error(first_character(self.span()), "this string is never closed");
        match first_long {
            Some(token) => error.related(
                first_character(token.span),
                "this string goes on past its line, so it may be the one that lacks a `\"`",
            ),
            None => error,
        }
    }

    /// Whether the text lacks a `}` or a `)`. If not, no item starts inside brackets.
    pub fn lacks_closer(&self) -> bool {
        *self.lacks_closer.get_or_init(|| {
            let balance = |(braces, parens): (i32, i32), text| match text {
                "{" => (braces + 1, parens),
                "}" => (braces - 1, parens),
                "(" => (braces, parens + 1),
                ")" => (braces, parens - 1),
                _ => (braces, parens),
            };
            let (braces, parens) = self.all_tokens().map(|token| self.text(token.span)).fold((0, 0), balance);
            braces > 0 || parens > 0
        })
    }
}
