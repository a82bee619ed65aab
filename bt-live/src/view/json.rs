//! Just enough to write JSON, so that a game does not build a serialiser for it.

use std::fmt::{self, Display, Write};

/// Displays as a JSON string.
pub(super) struct Text<T>(pub T);

impl<T: Display> Display for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.to_string().chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                ..' ' => write!(f, "\\u{:04x}", u32::from(c))?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}

/// An array of items that display as JSON.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut json = String::from("[");
    for item in items {
        _ = write!(json, "{}{item}", if json.len() > 1 { "," } else { "" });
    }
    json + "]"
}

pub(super) fn or_null(item: Option<impl Display>) -> String {
    item.map_or("null".to_owned(), |item| item.to_string())
}
