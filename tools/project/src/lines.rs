//! Byte offsets as lines and columns, which count from 0, the columns in UTF-16 units.

use super::utf16::Utf16;
use bracetree_syntax::source::Source;
use line_index::{LineIndex, WideEncoding, WideLineCol};
use std::cell::OnceCell;

/// A text, which is indexed when a position in it is first needed.
pub struct Lines {
    source: Source,
    index: OnceCell<LineIndex>,
    /// Unless the text is ASCII.
    units: OnceCell<Option<Utf16>>,
}

impl Lines {
    /// Indexes nothing yet.
    pub fn new(source: Source) -> Lines {
        Lines { source, index: OnceCell::new(), units: OnceCell::new() }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    fn index(&self) -> &LineIndex {
        // A lone `\r` ends a line too.
        self.index.get_or_init(|| LineIndex::new(&self.text().replace("\r\n", " \n").replace('\r', "\n")))
    }

    /// The offset of a place. One past the end of its line or inside a character moves back.
    pub fn offset(&self, line: u32, column: u32) -> usize {
        let bytes = self.source.line_range(line.saturating_add(1));
        let place = self.index().to_utf8(WideEncoding::Utf16, WideLineCol { line, col: column });
        let column = place.map_or(bytes.len(), |place| bytes.len().min(place.col as usize));
        (bytes.start..=bytes.start + column)
            .rfind(|&at| self.text().is_char_boundary(at))
            .unwrap_or(bytes.start)
    }

    /// The line and column of an offset.
    pub fn place(&self, offset: usize) -> (u32, u32) {
        // The index would read every wide character of the line.
        let line = self.source.position(offset as u32).line;
        let start = self.source.line_range(line).start;
        let units = self.units.get_or_init(|| (!self.text().is_ascii()).then(|| Utf16::new(self.text())));
        let wide = |units: &Utf16| units.offset(offset) - units.offset(start);
        (line - 1, units.as_ref().map_or(offset - start, wide) as u32)
    }
}
