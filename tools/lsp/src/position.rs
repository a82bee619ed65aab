//! Byte offsets and the protocol's positions, which count lines from 0 and columns in UTF-16 units.

use bracetree_syntax::source::Source;
use lsp_types::{Position, Range};

/// The offset of a position. One past the end of its line or inside a character moves back.
pub fn offset(source: &Source, position: Position) -> usize {
    let line = source.line_range(position.line.saturating_add(1));
    let mut units = 0;
    let past = source.text()[line.clone()].char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > position.character as usize
    });
    past.map_or(line.end, |(at, _)| line.start + at)
}

pub fn position(source: &Source, offset: usize) -> Position {
    let place = source.position(offset as u32);
    let before = &source.text().as_bytes()[source.line_range(place.line).start..offset];
    let characters = place.column as usize - 1;
    // A character takes a second unit exactly when it takes four bytes.
    let pairs =
        if before.len() == characters { 0 } else { before.iter().filter(|&&byte| byte >= 0xF0).count() };
    Position::new(place.line - 1, (characters + pairs) as u32)
}

pub fn range(source: &Source, bytes: std::ops::Range<usize>) -> Range {
    Range::new(position(source, bytes.start), position(source, bytes.end))
}
