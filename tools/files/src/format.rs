//! Telling the three file formats apart.

use bracetree_syntax::source::Source;
use std::path::Path;

/// A way to write a tree down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Bracetree's own language
    Btc,
    /// BehaviorTree.CPP XML
    Xml,
    /// Node-graph JSON
    Json,
}

impl Format {
    /// The format of a text: by its file's extension if that is a known one, or else by its content.
    pub fn detect(source: &Source) -> Format {
        source.path().and_then(Format::of_path).unwrap_or_else(|| Format::of_text(source.text()))
    }

    /// The format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Format> {
        Format::of_extension(path.extension()?.to_str()?)
    }

    /// The format that an extension stands for, such as `xml`.
    pub fn of_extension(extension: &str) -> Option<Format> {
        match extension.to_ascii_lowercase().as_str() {
            "btc" => Some(Format::Btc),
            "xml" | "btproj" => Some(Format::Xml),
            "json" => Some(Format::Json),
            _ => None,
        }
    }

    /// The format that a text starts like. No `.btc` file starts with `<`, `[`, `{` or `null`.
    pub fn of_text(text: &str) -> Format {
        let text = text.trim_start_matches('\u{feff}').trim();
        match text.chars().next() {
            Some('<') => Format::Xml,
            Some('[' | '{') => Format::Json,
            _ if text == "null" => Format::Json,
            _ => Format::Btc,
        }
    }
}
