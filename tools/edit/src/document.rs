//! The text being edited, parsed, with its unconnected nodes.
//!
//! An unconnected node is kept in the file as a comment, so it is saved but is no part of the program:
//!
//! ```text
//! //~ unconnected(v1) in main at 120 -40
//! //~ Sequence {
//! //~     Shoot
//! //~ }
//! ```
//!
//! To read it, the first line is masked as `tree t =` and each `//~` as spaces. No offset moves, so the
//! one parser reads it and the same code edits it: `//~` is then just part of a line's indentation.

use bracetree_syntax::ast::{self, ItemKind};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::lexer::{Dialect, Lexer, Token, TokenKind};
use bracetree_syntax::parser;
use bracetree_syntax::source::FileId;
use std::ops::Range;

const PREFIX: &str = "//~";
const HEADER: &str = "//~ unconnected(v1) in ";

/// A place on the canvas.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A node that belongs to no tree.
pub struct Unconnected {
    /// The tree on whose canvas it lies.
    pub tree: String,
    pub at: Point,
    pub root: ast::Node,
    /// Its comment's lines, without the last line break.
    pub lines: Range<usize>,
}

impl Unconnected {
    pub const INDENT: &str = "//~ ";

    pub fn header(tree: &str, Point { x, y }: Point) -> String {
        format!("{HEADER}{tree} at {x} {y}")
    }

    fn read_header(line: &str) -> Option<(&str, Point)> {
        match line.strip_prefix(HEADER)?.split_whitespace().collect::<Vec<_>>()[..] {
            [tree, "at", x, y] => Some((tree, Point { x: x.parse().ok()?, y: y.parse().ok()? })),
            _ => None,
        }
    }
}

/// A text whose lines end in `\n`.
pub struct Document {
    pub text: String,
    /// `text` with its unconnected nodes uncovered.
    pub masked: String,
    pub syntax: ast::File,
    pub syntax_errors: Vec<Diagnostic>,
    pub unconnected: Vec<Unconnected>,
    /// Of `masked`, with comments.
    tokens: Vec<Token>,
}

pub fn lex(text: &str) -> Lexer<'_> {
    Lexer::new(FileId::default(), text, 0..text.len(), Dialect::File)
}

impl Document {
    pub fn new(text: String) -> Document {
        let parsed = parser::parse(FileId::default(), &text);
        let mut document = Document {
            masked: text.clone(),
            tokens: lex(&text).collect(),
            text,
            syntax: parsed.syntax,
            syntax_errors: parsed.diagnostics,
            unconnected: Vec::new(),
        };
        for lines in document.unconnected_comments() {
            document.uncover(lines);
        }
        if !document.unconnected.is_empty() {
            document.tokens = lex(&document.masked).collect();
        }
        document
    }

    fn unconnected_comments(&self) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        let items = &self.syntax.items;
        for &comment in &self.syntax.comments {
            let (line, range) = (&self.text[comment.range()], comment.range());
            let item = items.get(items.partition_point(|item| item.span.end <= comment.start));
            if !line.starts_with(PREFIX) || item.is_some_and(|item| item.span.contains(comment)) {
                continue;
            }
            if line.starts_with(HEADER) && self.line_start(range.start) == range.start {
                found.push(range);
            } else if let Some(open) = found.last_mut().filter(|open| open.end + 1 == range.start) {
                open.end = range.end;
            }
        }
        found
    }

    /// A comment that does not hold exactly one node stays an ordinary comment.
    fn uncover(&mut self, lines: Range<usize>) {
        let comment = &self.text[lines.clone()];
        let Some((header, body)) = comment.split_once('\n') else { return };
        let Some((tree, at)) = Unconnected::read_header(header) else { return };
        let mut uncovered = "tree t =".to_owned() + &" ".repeat(header.len() - "tree t =".len());
        uncovered.extend(body.split('\n').flat_map(|line| ["\n   ", &line[PREFIX.len()..]]));
        self.masked.replace_range(lines.clone(), &uncovered);
        let mut parsed = parser::parse_range(FileId::default(), &self.masked, lines.clone(), Dialect::File);
        let whole = parsed.diagnostics.is_empty() && parsed.syntax.items.len() == 1;
        match parsed.syntax.items.pop().map(|item| item.kind) {
            Some(ItemKind::Tree(ast::TreeDef { root, .. })) if whole => {
                self.unconnected.push(Unconnected { tree: tree.to_owned(), at, root, lines });
            }
            _ => self.masked.replace_range(lines, comment),
        }
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |at| at + 1)
    }

    pub fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |at| offset + at)
    }

    /// What a new line must start with to stand level with the line of `offset`.
    pub fn indent(&self, offset: usize) -> &str {
        let start = self.line_start(offset);
        &self.text[start..self.skip_spaces(start)]
    }

    /// One level of indentation, as this file writes it.
    pub fn indent_unit(&self) -> &str {
        let inside = self.tokens.windows(2).find(|pair| {
            pair[0].kind == TokenKind::Punct('{')
                && self.masked[pair[0].span.end as usize..].starts_with('\n')
        });
        let unit = inside.and_then(|pair| {
            self.indent(pair[1].span.start as usize).strip_prefix(self.indent(pair[0].span.start as usize))
        });
        unit.filter(|unit| !unit.is_empty() && unit.trim().is_empty()).unwrap_or("    ")
    }

    pub fn skip_spaces(&self, offset: usize) -> usize {
        self.masked.len() - self.masked[offset..].trim_start_matches([' ', '\t']).len()
    }

    /// The end of the last token or comment before `offset`.
    pub fn skip_back(&self, offset: usize) -> usize {
        self.masked[..offset].trim_end().len()
    }

    pub fn starts_line(&self, offset: usize) -> bool {
        self.skip_spaces(self.line_start(offset)) == offset
    }

    /// Whether nothing but comments that end on its line follow `offset` there.
    pub fn ends_line(&self, offset: usize) -> bool {
        let end = self.line_end(offset);
        self.tokens_in(offset..end).iter().all(|token| is_comment(token) && token.span.end as usize <= end)
    }

    /// The tokens and comments that start in a range.
    pub fn tokens_in(&self, range: Range<usize>) -> &[Token] {
        let index = |offset| self.tokens.partition_point(|token| (token.span.start as usize) < offset);
        &self.tokens[index(range.start)..index(range.end)]
    }

    /// The first token from `offset` on that is no comment.
    pub fn next_token(&self, offset: usize) -> Option<&Token> {
        self.tokens_in(offset..self.text.len()).iter().find(|token| !is_comment(token))
    }

    pub fn has_comments(&self, range: Range<usize>) -> bool {
        self.tokens_in(range).iter().any(is_comment)
    }

    /// Where the comments start that stand on the lines directly above `offset`, or else `offset`.
    pub fn comments_above(&self, offset: usize) -> usize {
        let mut start = offset;
        for token in self.tokens_in(0..offset).iter().rev() {
            let range = token.span.range();
            let touches = self.masked[range.end..start].matches('\n').count() <= 1;
            if !is_comment(token) || !touches || !self.starts_line(range.start) {
                break;
            }
            start = range.start;
        }
        start
    }
}

pub fn is_comment(token: &Token) -> bool {
    token.kind == TokenKind::Comment
}
