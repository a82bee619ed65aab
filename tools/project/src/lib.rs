//! The programs around some open files, and what their names stand for.
//!
//! `index` knows which program a file is part of, `programs` checks them, and `occurrences` follows one
//! name through all of them. The language server and the graph editor both stand on it.

#![warn(clippy::wildcard_enum_match_arm)]

mod analysis;
mod identity;
mod index;
mod lines;
mod names;
mod occurrences;
mod programs;
mod summary;
mod utf16;

pub use analysis::Analysis;
pub use identity::identity;
pub use index::{Cursor, Program, Unit};
pub use lines::Lines;
pub use names::{extent, references, short_bindings};
pub use occurrences::{Occurrence, Occurrences, Site};
pub use programs::{Drafts, Programs};
pub use summary::{dialect, included_path};
pub use utf16::Utf16;
