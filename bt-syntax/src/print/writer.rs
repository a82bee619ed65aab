//! Copying tokens to pieces, with the comments and blank lines that lie between them.

use super::layout::Piece;
use crate::lexer::{Dialect, Lexer, Token, TokenKind};
use crate::source::{FileId, Span};
use std::collections::VecDeque;
use std::ops::Range;

/// What separates the next token from the last.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    None,
    Space,
    /// A line break, or this text if the group stays on one line. It never holds a blank line.
    Edge(&'static str),
    /// As `Edge`, between two entries, where a blank line is kept.
    Between(&'static str),
    Line,
    /// A line break inside an expression.
    Continuation,
}

/// What was copied last.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    Token,
    /// A `/* */` comment after a token.
    InlineComment,
    /// A `/* */` comment with no token before it on its line.
    LeadingComment,
    LineComment,
}

pub(super) struct Writer<'a> {
    text: &'a str,
    tokens: VecDeque<Token>,
    comments: VecDeque<Token>,
    pieces: Vec<Piece<'a>>,
    /// Where each open group starts in `pieces`.
    groups: Vec<usize>,
    gap: Gap,
    last: Last,
    /// Where the last token or comment that was copied ends in the source.
    end: usize,
    pub previous: &'a str,
}

impl<'a> Writer<'a> {
    pub fn new(text: &'a str, range: Range<usize>, dialect: Dialect) -> Self {
        let (text, end) = (&text[..range.end], range.start);
        let (comments, tokens) = Lexer::new(FileId::default(), text, range, dialect)
            .partition(|token| token.kind == TokenKind::Comment);
        let (pieces, groups) = (Vec::new(), Vec::new());
        let (gap, last) = (Gap::None, Last::Nothing);
        Writer { text, tokens, comments, pieces, groups, gap, last, end, previous: "" }
    }

    pub fn finish(mut self) -> Vec<Piece<'a>> {
        self.gap(Gap::Line).copy_comments();
        self.pieces
    }

    /// Where the `n`th token from here starts.
    pub fn start(&self, n: usize) -> usize {
        self.tokens.get(n).map_or(self.text.len(), |token| token.span.start as usize)
    }

    /// The text of the next token.
    pub fn next(&self) -> &'a str {
        self.tokens.front().map_or("", |token| &self.text[token.span.range()])
    }

    /// Whether the next tokens spell `symbol`.
    pub fn at(&self, symbol: &str) -> bool {
        self.rest().starts_with(symbol)
    }

    /// The text from the next token on.
    pub fn rest(&self) -> &'a str {
        &self.text[self.start(0)..]
    }

    pub fn inside(&self, span: Span) -> bool {
        self.start(0) < span.end as usize
    }

    /// Whether the next token touches the last.
    pub fn touches(&self) -> bool {
        self.end == self.start(0)
    }

    /// Whether the source has a line break between what was copied last and `offset`.
    pub fn breaks_before(&self, offset: usize) -> bool {
        self.breaks_between(self.end, offset)
    }

    pub fn breaks_between(&self, start: usize, end: usize) -> bool {
        self.text[start..end].contains(['\n', '\r'])
    }

    pub fn gap(&mut self, gap: Gap) -> &mut Self {
        self.gap = gap;
        self
    }

    pub fn space(&mut self) -> &mut Self {
        self.gap(Gap::Space)
    }

    pub fn token(&mut self) -> &mut Self {
        self.tokens(1)
    }

    /// Copies `count` tokens with whatever stands between them.
    pub fn tokens(&mut self, count: usize) -> &mut Self {
        let end = self.tokens.get(count - 1).map_or(self.text.len(), |token| token.span.end as usize);
        self.verbatim(end)
    }

    /// Copies the source from the next token up to `end`.
    pub fn verbatim(&mut self, end: usize) -> &mut Self {
        self.copy_comments();
        let start = self.start(0);
        if self.last == Last::InlineComment && self.gap == Gap::None && !self.at(")") && !self.at("]") {
            self.gap = Gap::Space;
        }
        self.separate(start, false);
        self.copy(start, end);
        (self.last, self.previous) = (Last::Token, &self.text[start..end]);
        for queue in [&mut self.tokens, &mut self.comments] {
            queue.drain(..queue.partition_point(|token| (token.span.start as usize) < end));
        }
        self
    }

    /// Drops the separators that come next, and tells whether there were any.
    pub fn skip_separators(&mut self) -> bool {
        let at_separator = |writer: &Self| matches!(writer.next(), "," | ";");
        let found = at_separator(self);
        // A comment such as the one in `1 /* ms */,` stays on its side of the separator.
        if found && self.has_comment() && !self.breaks_before(self.start(0)) {
            self.copy_comments();
        }
        while at_separator(self) {
            self.tokens.pop_front();
        }
        found
    }

    /// Adds a piece that is not in the source.
    pub fn insert(&mut self, piece: Piece<'a>) {
        self.pieces.push(piece);
    }

    pub fn open_group(&mut self, broken: bool) {
        self.groups.push(self.pieces.len());
        self.pieces.push(Piece::Open { broken });
    }

    pub fn close_group(&mut self) {
        let open = self.groups.pop().map(|open| self.pieces[open]);
        self.pieces.push(Piece::Close);
        if matches!(open, Some(Piece::Open { broken: true })) {
            self.break_group();
        }
    }

    /// Keeps the innermost group, and so all around it, from being on one line.
    pub fn break_group(&mut self) {
        if let Some(&open) = self.groups.last() {
            self.pieces[open] = Piece::Open { broken: true };
        }
    }

    /// Copies the closing bracket of indented entries, after the comments that belong among them.
    pub fn close_bracket(&mut self, padding: &'static str) {
        self.copy_comments();
        self.pieces.push(Piece::Dedent);
        let empty = self.last == Last::Token && matches!(self.previous, "{" | "(" | "[");
        self.gap(if empty { Gap::None } else { Gap::Edge(padding) }).token();
    }

    /// Whether a comment comes before the next token.
    fn has_comment(&self) -> bool {
        self.comments.front().is_some_and(|comment| (comment.span.start as usize) < self.start(0))
    }

    fn copy_comments(&mut self) {
        while self.has_comment() {
            self.copy_comment();
        }
    }

    fn copy_comment(&mut self) {
        let Some(comment) = self.comments.pop_front() else { return };
        let range = comment.span.range();
        let text = &self.text[range.clone()];
        let own_line = self.last == Last::Nothing || self.breaks_before(range.start);
        let leading = own_line || self.last == Last::LeadingComment;
        if own_line {
            let continues = self.gap == Gap::Continuation;
            self.separate(range.start, true);
            self.gap = if continues { Gap::Continuation } else { Gap::Space };
        }
        if text.starts_with("/*") {
            self.pieces.extend((!own_line).then_some(Piece::Text(" ")));
            self.copy(range.start, range.end);
            self.last = if leading { Last::LeadingComment } else { Last::InlineComment };
        } else {
            self.pieces.extend((!own_line).then_some(Piece::Remark(" ")));
            self.pieces.push(Piece::Remark(text.trim_end()));
            (self.last, self.end) = (Last::LineComment, range.end);
        }
    }

    fn copy(&mut self, start: usize, end: usize) {
        if self.breaks_between(start, end) {
            self.break_group();
        }
        self.pieces.push(Piece::Text(&self.text[start..end]));
        self.end = end;
    }

    /// Writes the pending gap before what starts at `start`.
    fn separate(&mut self, start: usize, own_line: bool) {
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        let between = &self.text[self.end..start];
        let breaks = between.matches('\n').count().max(between.matches('\r').count());
        let after_comment = self.last == Last::LineComment || self.last == Last::LeadingComment && breaks > 0;
        let at_edge = matches!(gap, Gap::Edge(_));
        let blank = breaks > 1
            && !at_edge
            && (own_line || after_comment || matches!(gap, Gap::Between(_) | Gap::Line));
        let line = if blank { Piece::BlankLine } else { Piece::Line };
        match gap {
            _ if self.last == Last::Nothing => return,
            Gap::Continuation => self.pieces.extend([Piece::Indent, Piece::Line, Piece::Dedent]),
            _ if blank || own_line || after_comment => self.pieces.push(line),
            Gap::Line => self.pieces.push(line),
            Gap::None => return,
            Gap::Space => return self.pieces.push(Piece::Text(" ")),
            Gap::Edge(flat) | Gap::Between(flat) => {
                let after_opener = flat.is_empty() && self.last == Last::InlineComment && !self.at(")");
                return self.pieces.push(Piece::Soft(if after_opener { " " } else { flat }));
            }
        }
        self.break_group();
    }
}
