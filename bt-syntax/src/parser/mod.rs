//! Tokens to a syntax tree.
//!
//! The grammar never looks at line breaks. After a mistake the parser skips to the next port, child
//! or item and goes on, so that one run reports every independent mistake.

mod arms;
mod attribute;
mod binding;
mod cursor;
mod declaration;
mod expr;
mod item;
mod node;
mod pattern;
mod postfix;
mod recovery;
mod rule;
mod rust;
mod slips;
mod ty;

use crate::ast;
use crate::diagnostic::{Diagnostic, Report};
use crate::files;
use crate::lexer::{Dialect, Lexer};
use crate::limits::{self, Size};
use crate::source::{FileId, Span};
use cursor::Parser;
use std::ops::Range;

pub use slips::NO_CALLS;

/// A syntax tree and the mistakes met on the way.
#[derive(Clone, Debug)]
pub struct Parsed<T> {
    /// What could be read.
    pub syntax: T,
    /// The syntax errors.
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses a whole `.btc` file.
pub fn parse(file: FileId, text: &str) -> Parsed<ast::File> {
    parse_range(file, text, 0..text.len(), Dialect::File)
}

/// Parses part of a text, such as the inside of a macro call in a Rust file.
pub fn parse_range(file: FileId, text: &str, range: Range<usize>, dialect: Dialect) -> Parsed<ast::File> {
    measured(file, text, range, dialect).0
}

/// Parses, and gives the size of what was read unless it passed a limit.
pub fn measured(
    file: FileId,
    text: &str,
    range: Range<usize>,
    dialect: Dialect,
) -> (Parsed<ast::File>, Option<Size>) {
    run(file, text, range, dialect, Parser::file)
}

/// Parses a text that holds one expression.
pub fn parse_expression(file: FileId, text: &str) -> Parsed<ast::Expr> {
    run(file, text, 0..text.len(), Dialect::File, Parser::lone_expression).0
}

/// The same for a value given on a command line, which may also be a struct: `Spot { x: 1 }` or `Id(3)`.
pub fn parse_value(file: FileId, text: &str) -> Parsed<ast::Expr> {
    let rule = |parser: &mut Parser<'_>| {
        parser.is_lone_value = true;
        parser.lone_expression()
    };
    run(file, text, 0..text.len(), Dialect::File, rule).0
}

fn run<'a, T>(
    file: FileId,
    text: &'a str,
    mut range: Range<usize>,
    dialect: Dialect,
    rule: impl FnOnce(&mut Parser<'a>) -> T,
) -> (Parsed<T>, Option<Size>) {
    let mut report = Report::default();
    let start = Span::new(file, range.start..range.start);
    let too_large = range.len() > limits::FILE_BYTES;
    if too_large {
        report.error(start, files::too_large());
        range.end = range.start;
    }
    let mut parser = Parser::new(text, Lexer::new(file, text, range, dialect), start, report);
    let syntax = rule(&mut parser);
    let size = (!too_large && !parser.over_limit).then_some(parser.size);
    (Parsed { syntax, diagnostics: parser.report.finish() }, size)
}
