//! Looking at tokens, taking them, and keeping within the limits.

use crate::ast::{Name, Path, Segments};
use crate::diagnostic::{Diagnostic, Report};
use crate::lexer::{Dialect, Lexer, Token, TokenKind, composed};
use crate::limits::{self, Size};
use crate::source::Span;
use std::cell::OnceCell;

/// A rule gave up; the mistake has been reported.
pub(super) struct Failed;

pub(super) type Parse<T> = Result<T, Failed>;

/// Where a node stands, which decides what `(` and `{` mean after a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// In a block: a `(` may start the next child.
    Child,
    /// Where no other node can follow.
    Alone,
    /// Before a block, so a `{` ends it.
    Condition,
}

/// What may come after the expression being read, which decides what `(` and `{` mean after a path.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Follows {
    Nothing,
    Child,
    /// It is nested if it ends a condition that itself comes before a block.
    Block {
        is_nested: bool,
    },
}

const LOOKAHEAD: usize = 6;

pub(super) struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    start: Span,
    /// Tokens are lexed on demand, so input past a limit is refused without being read.
    ahead: [Token; LOOKAHEAD],
    pub previous: Span,
    pub comments: Vec<Span>,
    pub report: Report,
    /// Counts the mistakes met, reported or not.
    pub mistakes: usize,
    /// The count of mistakes when the current item started.
    pub earlier_mistakes: usize,
    pub depth: usize,
    pub follows: Follows,
    /// Whether the text is one value, in which `Spot { x: 1 }` and `Id(3)` can only be structs.
    pub is_lone_value: bool,
    /// How many lists and blocks are open.
    pub brackets: usize,
    pub lacks_closer: OnceCell<bool>,
    /// Where the braces of each `select` with arms open.
    pub selects: OnceCell<Vec<u32>>,
    pub size: Size,
    pub over_limit: bool,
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
            start,
            ahead: [Token { kind: TokenKind::End, span: start }; LOOKAHEAD],
            previous: start,
            comments: Vec::new(),
            report,
            mistakes: 0,
            earlier_mistakes: 0,
            depth: 0,
            follows: Follows::Nothing,
            is_lone_value: false,
            brackets: 0,
            lacks_closer: OnceCell::new(),
            selects: OnceCell::new(),
            size: Size::default(),
            over_limit: false,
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

    /// The tokens from `first` on, for a look further ahead than the grammar needs.
    pub fn tokens_from(&self, first: Span) -> Lexer<'a> {
        self.lexer.starting_at(first.start as usize)
    }

    pub fn all_tokens(&self) -> Lexer<'a> {
        self.tokens_from(self.start)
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

    /// The text from a token on.
    pub fn bytes_from(&self, first: Span) -> &'a [u8] {
        &self.text.as_bytes()[first.start as usize..]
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
            self.stop(self.unclosed_token());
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
        let name = word.strip_prefix("r#").unwrap_or(word);
        if name.is_empty() || name == "_" {
            return Err(self.expected(what));
        }
        self.check_length(self.span(), word.len())?;
        // The macro gets its names from rustc. Those in a file stay as written, since snapshots hold them.
        let text = if self.lexer.dialect() == Dialect::Rust { composed(name) } else { name.to_owned() };
        Ok(Name { text, span: self.bump() })
    }

    pub fn path(&mut self, what: &str) -> Parse<Path> {
        let start = self.span();
        self.eat("::");
        let (first, mut rest) = (self.name(what)?, Vec::new());
        let mut length = first.text.len();
        while !(self.at("::") && self.symbol_at(2, "<")) && self.eat("::").is_some() {
            let name = self.name("a name after `::`")?;
            length += 2 + name.text.len();
            self.check_length(start, length)?;
            rest.push(name);
        }
        let segments = if rest.is_empty() {
            Segments::One(first)
        } else {
            Segments::Several([first].into_iter().chain(rest).collect())
        };
        Ok(Path { segments, span: self.since(start) })
    }

    pub fn error(&mut self, diagnostic: Diagnostic) -> Failed {
        self.mistakes += 1;
        if self.would_report() {
            self.report.push(diagnostic);
        }
        self.blamed = Some(self.span().start);
        if self.report.is_full() {
            self.skip_rest();
        }
        Failed
    }

    pub fn would_report(&self) -> bool {
        !self.stopped && self.blamed != Some(self.span().start)
    }

    /// Takes back those errors after the first `known` whose text shows that they are echoes.
    pub fn retract(&mut self, known: usize, is_echo: fn(&str) -> bool) {
        if !self.stopped && self.report.retract(known, |span| is_echo(&self.text[span.range()])) {
            self.blamed = None;
        }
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

    fn refuse(&mut self, span: Span, message: impl Into<String>) -> Failed {
        self.over_limit |= !self.stopped;
        self.stop(Diagnostic::error(span, message))
    }

    /// Refuses to go `extra` levels deeper than now if that passes the limit.
    pub fn check_depth(&mut self, extra: usize) -> Parse<()> {
        if self.depth + extra <= limits::NESTING {
            return Ok(());
        }
        let message = format!("this is nested deeper than the limit of {} levels", limits::NESTING);
        Err(self.refuse(self.span(), message))
    }

    /// Refuses a name, path or type that starts at `start` and is too long.
    pub fn check_length(&mut self, start: Span, bytes: usize) -> Parse<()> {
        if bytes <= limits::NAME_BYTES {
            return Ok(());
        }
        Err(self.refuse(
            start,
            format!("this name or type is longer than the limit of {} bytes", limits::NAME_BYTES),
        ))
    }

    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.check_depth(1)?;
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    pub fn followed_by<T>(&mut self, follows: Follows, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.follows, follows);
        let result = rule(self);
        self.follows = outer;
        result
    }

    /// What follows the head of an `if`, a loop or a `match` that starts here.
    pub fn before_block(&self) -> Follows {
        Follows::Block { is_nested: matches!(self.follows, Follows::Block { .. }) }
    }

    /// A level deeper, in brackets.
    pub fn enclosed<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.followed_by(Follows::Nothing, |parser| parser.nested(rule))
    }

    pub fn count_node(&mut self) -> Parse<()> {
        self.size.nodes += 1;
        self.check_size()
    }

    pub fn count_value(&mut self) -> Parse<()> {
        self.size.values += 1;
        self.check_size()
    }

    pub fn count_definition(&mut self) -> Parse<()> {
        self.size.definitions += 1;
        self.check_size()
    }

    fn check_size(&mut self) -> Parse<()> {
        self.size.excess().map_or(Ok(()), |message| Err(self.refuse(self.span(), message)))
    }

    /// A list of ports, parameters or bindings.
    pub fn port_list<T>(
        &mut self,
        open: Span,
        close: &str,
        mut entry: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Vec<T> {
        let mut count = 0;
        self.list(open, close, |parser| {
            count += 1;
            if count > limits::PORTS {
                return Err(parser
                    .refuse(open, format!("there are more ports here than the limit of {}", limits::PORTS)));
            }
            entry(parser)
        })
    }

    /// The doc comments between the previous token and the next.
    pub fn docs(&self) -> Vec<String> {
        if self.comments.last().is_none_or(|last| last.start < self.previous.end) {
            return Vec::new();
        }
        let first = self.comments.partition_point(|comment| comment.start < self.previous.end);
        (self.comments[first..].iter())
            .take_while(|comment| comment.start < self.span().start)
            .filter_map(|comment| self.text(*comment).strip_prefix("///"))
            .filter(|line| !line.starts_with('/'))
            .map(str::to_owned)
            .collect()
    }
}
