//! Users' files, for every tool: telling their formats apart, finding, reading and writing them.

mod format;
mod identity;
mod noting;
mod packages;
mod read;
mod rust;
mod write;

pub use format::Format;
pub use identity::{overwrites, resolved};
pub use noting::Noting;
pub use read::{expand_folders, files_under, is_stdin, read};
pub use rust::{crate_dir, is_rust, macro_call, macro_calls};
pub use write::{replace, rewrite};
