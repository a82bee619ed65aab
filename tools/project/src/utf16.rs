//! Byte offsets as the UTF-16 offsets that browsers and editors count in.

use line_index::{LineIndex, TextSize, WideEncoding};

/// An index of one text.
pub struct Utf16 {
    index: LineIndex,
    /// The units before each line of the index.
    starts: Vec<usize>,
}

impl Utf16 {
    /// Indexes a text.
    pub fn new(text: &str) -> Utf16 {
        // A look-up reads its whole line, so a file on one line would be slow. Here each word is a line.
        let words = text.replace(|c: char| c.is_ascii() && !c.is_alphanumeric(), "\n");
        let mut starts = vec![0];
        for word in words.split_inclusive('\n') {
            starts.push(starts[starts.len() - 1] + WideEncoding::Utf16.measure(word));
        }
        Utf16 { index: LineIndex::new(&words), starts }
    }

    /// `byte` is at the start of a character, or at the end of the text.
    pub fn offset(&self, byte: usize) -> usize {
        let place = self.index.line_col(TextSize::new(byte as u32));
        let units = self.index.to_wide(WideEncoding::Utf16, place).map_or(place.col, |wide| wide.col);
        self.starts[place.line as usize] + units as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offset_counts_the_units_before_it() {
        for text in ["", "a é\n\n木 🌲🌲 b", "🌲\n"] {
            let utf16 = Utf16::new(text);
            for byte in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
                assert_eq!(utf16.offset(byte), text[..byte].encode_utf16().count());
            }
        }
    }
}
