//! Changes to a text.

use bracetree_syntax::ast::Direction;
use std::ops::Range;

/// Text to put in place of a range of bytes.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The bytes that go.
    pub range: Range<usize>,
    /// What comes.
    pub text: String,
}

impl Edit {
    /// Replaces a range.
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Edit {
        Edit { range, text: text.into() }
    }
}

/// A text after some edits, which do not overlap.
pub fn applied(text: &str, edits: &[Edit]) -> String {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let (mut new, mut copied) = (String::new(), 0);
    for Edit { range, text: insert } in edits {
        new.extend([&text[copied..range.start], insert]);
        copied = range.end;
    }
    new + &text[copied..]
}

/// A binding, in the short form if it can be.
pub fn binding(port: &str, direction: Direction, value: &str) -> String {
    if port == value { port.to_owned() } else { format!("{port} {} {value}", direction.arrow()) }
}
