//! Byte offsets and the protocol's positions, which count lines from 0 and columns in UTF-16 units.

use bracetree_syntax::source::Source;
use line_index::{LineIndex, TextSize, WideEncoding::Utf16, WideLineCol};
use lsp_types::{Position, Range};
use std::cell::OnceCell;

/// A text, which is indexed when a position in it is first needed.
pub struct Lines {
    source: Source,
    index: OnceCell<LineIndex>,
}

impl Lines {
    pub fn new(source: Source) -> Lines {
        Lines { source, index: OnceCell::new() }
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    fn index(&self) -> &LineIndex {
        // In the protocol a lone `\r` ends a line too.
        self.index.get_or_init(|| LineIndex::new(&self.text().replace("\r\n", " \n").replace('\r', "\n")))
    }

    /// The offset of a position. One past the end of its line or inside a character moves back.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let bytes = self.source.line_range(line.saturating_add(1));
        let place = self.index().to_utf8(Utf16, WideLineCol { line, col: character });
        let column = place.map_or(bytes.len(), |place| bytes.len().min(place.col as usize));
        (bytes.start..=bytes.start + column)
            .rfind(|&at| self.text().is_char_boundary(at))
            .unwrap_or(bytes.start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let place = self.index().line_col(TextSize::new(offset as u32));
        Position::new(place.line, self.index().to_wide(Utf16, place).map_or(place.col, |wide| wide.col))
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}
