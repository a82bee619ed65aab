//! Looking at tokens, taking them, and recovering from mistakes.

use crate::ast::{Name, Path};
use crate::diagnostic::{Diagnostic, Report};
use crate::lexer::{Lexer, Token, TokenKind};
use crate::limits;
use crate::source::Span;

/// A rule gave up; the mistake has been reported.
pub(super) struct Failed;

pub(super) type Parse<T> = Result<T, Failed>;

const LOOKAHEAD: usize = 6;

pub(super) struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    /// Tokens are lexed on demand, so input past a limit is refused without being read.
    ahead: [Token; LOOKAHEAD],
    pub previous: Span,
    pub comments: Vec<Span>,
    pub report: Report,
    /// Counts the mistakes met, reported or not.
    pub mistakes: usize,
    pub depth: usize,
    nodes: usize,
    /// Where the last mistake was, so that one token is not blamed twice.
    blamed: Option<u32>,
    /// Set once the rest of the input is lost, after which more errors would only be echoes.
    pub stopped: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, lexer: Lexer<'a>, start: Span, report: Report) -> Self {
        let mut parser = Parser {
            text,
            lexer,
            ahead: [Token { kind: TokenKind::End, span: start }; LOOKAHEAD],
            previous: start,
            comments: Vec::new(),
            report,
            mistakes: 0,
            depth: 0,
            nodes: 0,
            blamed: None,
            stopped: false,
        };
        for _ in 0..LOOKAHEAD {
            parser.bump();
        }
        parser
    }

    pub fn peek(&self, n: usize) -> Token {
        self.ahead[n]
    }

    pub fn span(&self) -> Span {
        self.ahead[0].span
    }

    pub fn since(&self, start: Span) -> Span {
        start.to(self.previous)
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn at_end(&self) -> bool {
        self.ahead[0].kind == TokenKind::End
    }

    pub fn bump(&mut self) -> Span {
        self.previous = self.span();
        let last = self.ahead[LOOKAHEAD - 1].span;
        let mut next = Token { kind: TokenKind::End, span: Span { start: last.end, ..last } };
        while !self.stopped
            && let Some(token) = self.lexer.next()
        {
            if token.kind != TokenKind::Comment {
                next = token;
                break;
            }
            self.comments.push(token.span);
        }
        self.ahead.copy_within(1.., 0);
        self.ahead[LOOKAHEAD - 1] = next;
        if self.ahead[0].kind == TokenKind::Unclosed {
            let span = self.span();
            let what = if self.text(span).starts_with('/') { "comment" } else { "string" };
            self.stop(Diagnostic::error(
                Span { end: span.start + 1, ..span },
                format!("this {what} is never closed"),
            ));
        }
        self.previous
    }

    /// Whether the tokens from the `n`th on spell `symbol` with no space inside.
    pub fn symbol_at(&self, n: usize, symbol: &str) -> bool {
        let start = self.ahead[n].span.start;
        symbol.bytes().zip(0u32..).all(|(byte, i)| {
            let token = self.ahead[n + i as usize];
            token.kind == TokenKind::Punct(byte.into()) && token.span.start == start + i
        })
    }

    pub fn at(&self, symbol: &str) -> bool {
        self.symbol_at(0, symbol)
    }

    pub fn eat(&mut self, symbol: &str) -> Option<Span> {
        let start = self.span();
        self.at(symbol).then(|| {
            for _ in 0..symbol.len() {
                self.bump();
            }
            self.since(start)
        })
    }

    pub fn expect(&mut self, symbol: &str) -> Parse<Span> {
        self.eat(symbol).ok_or_else(|| self.expected(&format!("`{symbol}`")))
    }

    /// The `n`th token if it is a word, or else the empty string.
    pub fn word_at(&self, n: usize) -> &'a str {
        if self.ahead[n].kind == TokenKind::Word { self.text(self.ahead[n].span) } else { "" }
    }

    pub fn eat_word(&mut self, word: &str) -> Option<Span> {
        (self.word_at(0) == word).then(|| self.bump())
    }

    pub fn name(&mut self, what: &str) -> Parse<Name> {
        let word = self.word_at(0);
        if word.is_empty() || word == "_" {
            return Err(self.expected(what));
        }
        Ok(Name { text: word.strip_prefix("r#").unwrap_or(word).to_owned(), span: self.bump() })
    }

    pub fn path(&mut self, what: &str) -> Parse<Path> {
        let start = self.span();
        self.eat("::");
        let mut segments = vec![self.name(what)?];
        while self.eat("::").is_some() {
            segments.push(self.name("a name after `::`")?);
        }
        Ok(Path { segments, span: self.since(start) })
    }

    pub fn error(&mut self, diagnostic: Diagnostic) -> Failed {
        self.mistakes += 1;
        let here = Some(self.span().start);
        if !self.stopped && self.blamed != here {
            self.report.push(diagnostic);
        }
        self.blamed = here;
        if self.report.is_full() {
            self.skip_rest();
        }
        Failed
    }

    /// The error that says `what` should have come next.
    pub fn expectation(&self, what: &str) -> Diagnostic {
        if self.at_end() {
            return Diagnostic::error(
                self.previous,
                format!("expected {what} after this, but the text ends"),
            );
        }
        let found: String = self.text(self.span()).chars().take(40).collect();
        let found = match self.ahead[0].kind {
            TokenKind::Punct(c) if !c.is_ascii_graphic() => {
                format!("`{}` (U+{:04X})", c.escape_debug(), c as u32)
            }
            _ => format!("`{found}`"),
        };
        Diagnostic::error(self.span(), format!("expected {what}, found {found}"))
    }

    pub fn expected(&mut self, what: &str) -> Failed {
        self.error(self.expectation(what))
    }

    fn stop(&mut self, diagnostic: Diagnostic) -> Failed {
        self.blamed = None;
        self.error(diagnostic);
        self.skip_rest();
        Failed
    }

    fn skip_rest(&mut self) {
        self.stopped = true;
        self.ahead = [Token { kind: TokenKind::End, span: self.previous }; LOOKAHEAD];
    }

    /// Refuses to go `extra` levels deeper than now if that passes the limit.
    pub fn check_depth(&mut self, extra: usize) -> Parse<()> {
        if self.depth + extra <= limits::NESTING {
            return Ok(());
        }
        let message = format!("this is nested deeper than the limit of {} levels", limits::NESTING);
        Err(self.stop(Diagnostic::error(self.span(), message)))
    }

    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.check_depth(1)?;
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    pub fn count_node(&mut self) -> Parse<()> {
        self.nodes += 1;
        if self.nodes <= limits::EXPANDED_NODES {
            return Ok(());
        }
        Err(self.stop(Diagnostic::error(self.span(), "there are more nodes than the limit of 1,000,000")))
    }

    /// Skips one token, or a whole bracketed group. Returns whether the group was closed.
    pub fn skip_group(&mut self) -> bool {
        let mut depth = 0usize;
        while !self.at_end() {
            match self.ahead[0].kind {
                TokenKind::Punct('(' | '[' | '{') => depth += 1,
                TokenKind::Punct(')' | ']' | '}') => depth = depth.saturating_sub(1),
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
        let ends = |parser: &Self| {
            parser.at_end() || parser.at_item() || ["{", "}", close].iter().any(|symbol| parser.at(symbol))
        };
        let mut entries = Vec::new();
        while !ends(self) {
            match entry(self) {
                Ok(entry) => entries.push(entry),
                Err(Failed) => {
                    while !ends(self) && !self.at(",") {
                        self.skip_group();
                    }
                }
            }
            self.eat(",");
        }
        self.close(open, close);
        entries
    }

    pub fn close(&mut self, open: Span, close: &str) {
        if self.eat(close).is_none() {
            let mut error = Diagnostic::error(open, format!("this `{}` is never closed", self.text(open)));
            if !self.at_end() {
                error = error.related(self.span(), format!("expected `{close}` before this"));
            }
            self.error(error.help(format!("add the missing `{close}`")));
        }
    }

    /// The doc comments between the previous token and the next.
    pub fn docs(&self) -> Vec<String> {
        let first = self.comments.partition_point(|comment| comment.start < self.previous.end);
        (self.comments[first..].iter())
            .take_while(|comment| comment.start < self.span().start)
            .filter_map(|comment| self.text(*comment).strip_prefix("///"))
            .filter(|line| !line.starts_with('/'))
            .map(str::to_owned)
            .collect()
    }
}
