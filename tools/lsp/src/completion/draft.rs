//! The text with a marker at the cursor, finished well enough for the parser to keep the marker.

use super::place::{self, Place};
use bracetree_project::{Cursor, dialect};
use bracetree_syntax::lexer::{Lexer, TokenKind};
use bracetree_syntax::parser::parse_range;
use bracetree_syntax::source::{FileId, Span};
use std::ops::Range;

pub const MARKER: &str = "__cursor__";

/// Puts the marker in place of `word`, with the ending that parses best.
pub fn with_marker(text: &str, cursor: &Cursor, word: &Range<usize>) -> String {
    let marker = Span::new(FileId::default(), word.start..word.start + MARKER.len());
    let attempt = |ending: &str| {
        let draft = [&text[..word.start], MARKER, ending, " ", &text[word.end..]].concat();
        let bounds = cursor.bounds.start..cursor.bounds.end + draft.len() - text.len();
        let parsed = parse_range(marker.file, &draft, bounds, dialect(&cursor.unit.path));
        let is_lost = matches!(place::find(&parsed.syntax, marker), Place::Item | Place::Broken);
        // A bare draft loses a tie: the parser reports only one of several brackets left open.
        ((is_lost, parsed.diagnostics.len(), ending.is_empty()), draft)
    };
    let bare = attempt("");
    if let ((false, 0, _), draft) = bare {
        return draft;
    }
    let closers = closers(text, cursor, word.start);
    let mut endings = vec![
        closers.clone(),
        closers.chars().take(1).collect(),
        format!("{closers} {{}}"),
        format!("{closers} => true,"),
        format!("{closers} node {MARKER}"),
    ];
    endings.retain(|ending| !ending.is_empty());
    endings.dedup();
    let attempts = endings.iter().map(|ending| attempt(ending));
    attempts.fold(bare, |best, next| if next.0 < best.0 { next } else { best }).1
}

/// What closes the round and square brackets opened since the last brace.
fn closers(text: &str, cursor: &Cursor, end: usize) -> String {
    let mut open = String::new();
    for token in Lexer::new(FileId::default(), text, cursor.bounds.start..end, dialect(&cursor.unit.path)) {
        let TokenKind::Punct(mark) = token.kind else { continue };
        match mark {
            '(' => open.push(')'),
            '[' => open.push(']'),
            ')' | ']' => drop(open.pop()),
            '{' | '}' => open.clear(),
            _ => {}
        }
    }
    open.chars().rev().collect()
}
