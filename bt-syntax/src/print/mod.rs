//! Writing `.btc` text: the formatter, and quoting for programs that generate text.
//!
//! The formatter copies the source's own tokens and comments, in order. The syntax tree decides only
//! the space between them and the optional separators, so nothing that was written can be lost.

mod expr;
mod layout;
mod quote;
mod rule;
mod rust;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod writer;

use crate::diagnostic::Diagnostic;
use crate::lexer::{self, Dialect};
use crate::parser;
use crate::source::{FileId, Span};
use std::ops::Range;

pub use quote::{comment, inner_name, name, path, string};

/// Formats a `.btc` file, keeping its comments, its single blank lines and its kind of line ending.
///
/// The error holds the syntax errors, whose spans are in `FileId(0)`.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    let newline = line_ending(text);
    let formatted = format_range(text, 0..text.len(), Dialect::File, newline)?;
    Ok(if formatted.is_empty() { formatted } else { formatted + newline })
}

/// Formats the inside of each `behavior_tree!` call in Rust source, and leaves the rest as it is.
pub fn format_macro_calls(text: &str) -> Result<String, Vec<Diagnostic>> {
    let (mut result, mut errors, mut copied) = (String::new(), Vec::new(), 0);
    for call in lexer::macro_calls(text) {
        let line = text[..call.start].rsplit('\n').next().unwrap_or_default();
        let margin = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let outer = format!("{}{margin}", line_ending(text));
        let inner = format!("{outer}{}", layout::INDENT);
        result += &text[copied..call.start];
        copied = call.end;
        match format_range(text, call, Dialect::Rust, &inner) {
            Ok(formatted) if formatted.is_empty() => {}
            Ok(formatted) => result += &format!("{inner}{formatted}{outer}"),
            Err(more) => errors.extend(more),
        }
    }
    if errors.is_empty() { Ok(result + &text[copied..]) } else { Err(errors) }
}

fn line_ending(text: &str) -> &'static str {
    if text.rfind('\n').is_some_and(|last| text[..last].ends_with('\r')) { "\r\n" } else { "\n" }
}

/// `newline` is a line ending and the margin that follows it.
fn format_range(
    text: &str,
    range: Range<usize>,
    dialect: Dialect,
    newline: &str,
) -> Result<String, Vec<Diagnostic>> {
    let file = FileId::default();
    let parsed = parser::parse_range(file, text, range.clone(), dialect);
    if !parsed.diagnostics.is_empty() {
        return Err(parsed.diagnostics);
    }
    let mut writer = writer::Writer::new(text, range.clone(), dialect);
    writer.file(&parsed.syntax);
    let formatted = layout::render(&writer.finish(), newline);
    // Indentation can take a file past the size limit.
    match parser::parse_range(file, &formatted, 0..formatted.len(), dialect).diagnostics.first() {
        None => Ok(formatted),
        Some(error) => {
            let message = format!("this could not be read once formatted: {}", error.message);
            Err(vec![Diagnostic::error(Span::new(file, range.start..range.start), message)])
        }
    }
}
