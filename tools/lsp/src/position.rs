//! Byte offsets as the protocol's positions.

use bracetree_project::{Analysis, Lines};
use bracetree_refactor::Edit;
use bracetree_syntax::source::Span;
use lsp_types::{Position, Range, TextEdit};

pub fn position(lines: &Lines, offset: usize) -> Position {
    let (line, character) = lines.place(offset);
    Position { line, character }
}

pub fn range(lines: &Lines, bytes: std::ops::Range<usize>) -> Range {
    Range::new(position(lines, bytes.start), position(lines, bytes.end))
}

pub fn range_of(analysis: &Analysis, span: Span) -> Range {
    range(analysis.lines(span.file), span.range())
}

pub fn bytes(lines: &Lines, Range { start, end }: Range) -> std::ops::Range<usize> {
    let start = lines.offset(start.line, start.character);
    start..lines.offset(end.line, end.character).max(start)
}

pub fn text_edits(lines: &Lines, edits: Vec<Edit>) -> Vec<TextEdit> {
    edits.into_iter().map(|edit| TextEdit::new(range(lines, edit.range), edit.text)).collect()
}
