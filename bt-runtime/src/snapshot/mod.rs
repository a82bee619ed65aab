//! Saves a tree in mid-run with `serde`, and restores it. Needs the feature `serde`.
//!
//! `#[derive(Serialize, Deserialize)]` on a compiled tree is all that most programs need. [`restore`] also
//! serves interpreted trees, and keeps the reason for a refusal where a format such as postcard drops it.
//! The manual's page on saving gives the format.

#[doc(hidden)]
pub mod engine;
mod error;
mod key;
mod progress;
mod read;
mod refusal;
mod values;
mod write;

pub use engine::{Restore, Save};
pub use error::{Error, ErrorKind};
pub use read::{Restoring, restore};
#[doc(hidden)]
pub use write::save;

/// The version of the format that this release writes, and the latest that it reads.
pub const VERSION: u32 = 1;

const NAME: &str = "Snapshot";
/// In alphabetical order, so that a map that sorts its keys keeps them in the order in which they are read.
const FIELDS: [&str; 5] = ["bracetree", "fingerprint", "running", "unset", "values"];
