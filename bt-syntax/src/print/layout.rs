//! Fitting pieces of text into lines. A group is on one line if it fits, or else breaks at every gap.

use crate::limits;

const WIDTH: usize = 100;
pub(super) const INDENT: &str = "    ";

#[derive(Clone, Copy, Debug)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    /// A comment that ends its line. It does not count towards the line's width.
    Remark(&'a str),
    /// This text while its group is on one line, or else a line break.
    Soft(&'static str),
    /// A comma, unless its group is on one line.
    LastComma,
    Line,
    BlankLine,
    Indent,
    Dedent,
    Open {
        broken: bool,
    },
    Close,
}

/// `newline` is a line ending and the margin after it. Gives up once the text is longer than a file may be.
pub(super) fn render(pieces: &[Piece], newline: &str) -> String {
    let mut text = String::new();
    let line_ending = newline.trim_end_matches([' ', '\t']);
    let margin = newline.len() - line_ending.len();
    let (mut indent, mut column) = (0, margin);
    // The number of open groups that are on one line; they are always the innermost.
    let mut flat = 0;
    for (index, piece) in pieces.iter().enumerate() {
        let written = match *piece {
            Piece::Text(written) | Piece::Remark(written) => written,
            Piece::Soft(written) if flat > 0 => written,
            Piece::LastComma if flat > 0 => "",
            Piece::LastComma => ",",
            Piece::Soft(_) | Piece::Line | Piece::BlankLine => {
                if matches!(piece, Piece::BlankLine) {
                    text.push_str(line_ending);
                }
                text.push_str(newline);
                text.push_str(&INDENT.repeat(indent));
                column = margin + INDENT.len() * indent;
                ""
            }
            Piece::Indent | Piece::Dedent => {
                indent = if matches!(piece, Piece::Indent) { indent + 1 } else { indent - 1 };
                ""
            }
            Piece::Open { broken } => {
                flat += usize::from(flat > 0 || !broken && fits(&pieces[index + 1..], column));
                ""
            }
            Piece::Close => {
                flat = flat.saturating_sub(1);
                ""
            }
        };
        text.push_str(written);
        column = match written.rsplit_once('\n') {
            Some((_, last_line)) => last_line.chars().count(),
            None => column + written.chars().count(),
        };
        if text.len() > limits::FILE_BYTES {
            break;
        }
    }
    text
}

/// Whether a group fits in the line, with what follows it up to the next place for a break.
fn fits(pieces: &[Piece], mut column: usize) -> bool {
    let (mut depth, mut inside) = (1usize, true);
    for piece in pieces {
        match *piece {
            Piece::Soft(_) if !inside => break,
            Piece::Line | Piece::BlankLine | Piece::Remark(_) => break,
            Piece::Text(text) | Piece::Soft(text) => column += text.chars().take(WIDTH + 1).count(),
            Piece::LastComma => column += usize::from(!inside),
            Piece::Open { .. } => depth += 1,
            Piece::Close => {
                depth = depth.saturating_sub(1);
                inside &= depth > 0;
            }
            Piece::Indent | Piece::Dedent => {}
        }
        if column > WIDTH {
            return false;
        }
    }
    true
}
