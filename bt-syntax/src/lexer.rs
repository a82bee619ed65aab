//! Text to tokens.
//!
//! Punctuation is one character a token, as in a macro's input; the parser joins tokens that touch.
//! Any Rust lexes without harm, which lets `do` blocks and whole `.rs` files pass through.

use crate::source::{FileId, Span};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

/// Where a text comes from, which decides what `#` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// A `.btc` file: `#` starts a comment, unless `[` follows.
    File,
    /// Rust source, such as the inside of a macro call.
    Rust,
}

/// The class of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword, perhaps raw (`r#type`).
    Word,
    /// A number with its suffix.
    Number,
    /// A string, perhaps raw.
    String,
    /// A Rust character literal.
    Char,
    /// Any other single character.
    Punct(char),
    /// A comment of any style.
    Comment,
    /// A string or a block comment that the text ends inside.
    Unclosed,
    /// The end of the input.
    End,
}

/// A token and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its class.
    pub kind: TokenKind,
    /// Its text.
    pub span: Span,
}

/// An iterator over the tokens of a text, comments included. It does not yield `End`.
#[derive(Clone, Debug)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    file: FileId,
    dialect: Dialect,
}

/// Whether a name may start with this character.
pub fn starts_word(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

/// Whether a name may go on with this character.
pub fn continues_word(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

/// Whether a text is one word.
pub fn is_word(text: &str) -> bool {
    text.starts_with(starts_word) && text.chars().all(continues_word)
}

/// Whether a text is a word that can name something, which `_` cannot.
pub fn is_name(text: &str) -> bool {
    is_word(text) && text != "_"
}

/// A name in the Unicode form that rustc gives it, NFC.
pub fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

impl<'a> Lexer<'a> {
    /// Lexes `range` of `text`. Spans count from the start of `text`.
    pub fn new(file: FileId, text: &'a str, range: Range<usize>, dialect: Dialect) -> Self {
        Lexer { text: &text[..range.end], at: range.start, file, dialect }
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The same text, from another offset.
    pub(crate) fn starting_at(&self, at: usize) -> Self {
        Lexer { at, ..self.clone() }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_while(&mut self, keep: impl Fn(char) -> bool) {
        // Nearly all text is ASCII, which needs no decoding.
        let bytes = self.text.as_bytes();
        while let Some(&byte) = bytes.get(self.at) {
            if !byte.is_ascii() {
                self.at = self.text.len() - self.rest().trim_start_matches(keep).len();
                return;
            }
            if !keep(byte.into()) {
                return;
            }
            self.at += 1;
        }
    }

    fn unclosed(&mut self) -> TokenKind {
        self.at = self.text.len();
        TokenKind::Unclosed
    }

    fn block_comment(&mut self) -> TokenKind {
        let mut depth = 0usize;
        loop {
            match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                [] => return self.unclosed(),
                _ => self.at += 1,
            }
            if depth == 0 {
                return TokenKind::Comment;
            }
        }
    }

    fn string(&mut self) -> TokenKind {
        self.at += 1;
        loop {
            match self.text.as_bytes()[self.at..] {
                [b'"', ..] => break,
                [b'\\', _, ..] => self.at += 2,
                [] => return self.unclosed(),
                _ => self.at += 1,
            }
        }
        self.at += 1;
        TokenKind::String
    }

    fn word(&mut self) -> TokenKind {
        let start = self.at;
        self.skip_while(continues_word);
        let word = &self.text[start..self.at];
        if !matches!(word, "r" | "br" | "cr") {
            return TokenKind::Word;
        }
        let after_hashes = self.rest().trim_start_matches('#');
        let hashes = self.rest().len() - after_hashes.len();
        if let Some(body) = after_hashes.strip_prefix('"') {
            let closing = format!("\"{}", "#".repeat(hashes));
            let Some(length) = body.find(&closing) else { return self.unclosed() };
            self.at += hashes + 1 + length + closing.len();
            return TokenKind::String;
        }
        if word == "r" && hashes == 1 && after_hashes.starts_with(starts_word) {
            self.at += 1;
            self.skip_while(continues_word);
        }
        TokenKind::Word
    }

    fn number(&mut self) -> TokenKind {
        let start = self.at;
        self.skip_while(continues_word);
        let digit = |c: char| c.is_ascii_digit();
        let whole = self.text[start..self.at].chars().all(|c| digit(c) || c == '_');
        if let Some(fraction) = self.rest().strip_prefix('.')
            && whole
            && !fraction.starts_with(|c| c == '.' || starts_word(c))
        {
            self.at += 1;
            self.skip_while(continues_word);
        }
        let so_far = &self.text[start..self.at];
        if so_far.ends_with(['e', 'E'])
            && !so_far.starts_with("0x")
            && self.rest().strip_prefix(['+', '-']).is_some_and(|rest| rest.starts_with(digit))
        {
            self.at += 1;
            self.skip_while(continues_word);
        }
        TokenKind::Number
    }

    /// The length of the character literal that starts here, if this `'` is not a lifetime's.
    fn char_length(&self) -> Option<usize> {
        let mut chars = self.rest().char_indices().skip(1);
        let most = if chars.next()?.1 == '\\' { chars.next().map(|_| 10)? } else { 1 };
        chars.take(most).find(|&(_, c)| c == '\'').map(|(at, _)| at + 1)
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.skip_while(|c| c.is_whitespace() || c == '\u{FEFF}');
        let (start, rest) = (self.at, self.rest());
        let first = rest.chars().next()?;
        let hash_comment = first == '#' && self.dialect == Dialect::File && !rest.starts_with("#[");
        let kind = if hash_comment || rest.starts_with("//") {
            self.skip_while(|c| c != '\n' && c != '\r');
            TokenKind::Comment
        } else if rest.starts_with("/*") {
            self.block_comment()
        } else if first == '"' {
            self.string()
        } else if first.is_ascii_digit() {
            self.number()
        } else if starts_word(first) {
            self.word()
        } else if let Some(length) = (first == '\'').then(|| self.char_length()).flatten() {
            self.at += length;
            TokenKind::Char
        } else {
            self.at += first.len_utf8();
            TokenKind::Punct(first)
        };
        Some(Token { kind, span: Span::new(self.file, start..self.at) })
    }
}

/// The insides of each `behavior_tree!` call in Rust source.
pub fn macro_calls(text: &str) -> Vec<Range<usize>> {
    let mut tokens = Lexer::new(FileId::default(), text, 0..text.len(), Dialect::Rust)
        .filter(|token| token.kind != TokenKind::Comment)
        .peekable();
    let mut calls = Vec::new();
    while let Some(token) = tokens.next() {
        if &text[token.span.range()] != "behavior_tree"
            || tokens.next_if(|token| token.kind == TokenKind::Punct('!')).is_none()
        {
            continue;
        }
        let Some(opener) = tokens.next() else { break };
        let (open, close) = match &text[opener.span.range()] {
            "{" => (opener.kind, TokenKind::Punct('}')),
            "(" => (opener.kind, TokenKind::Punct(')')),
            "[" => (opener.kind, TokenKind::Punct(']')),
            _ => continue,
        };
        let mut depth = 1;
        let closer = tokens.find(|token| {
            depth += i32::from(token.kind == open) - i32::from(token.kind == close);
            depth == 0
        });
        calls.push(opener.span.end as usize..closer.map_or(text.len(), |token| token.span.start as usize));
    }
    calls
}
