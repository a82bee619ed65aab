//! Saves a tree in mid-run with `serde`, and restores it. Needs the feature `serde`.
//!
//! `#[derive(Serialize, Deserialize)]` on a compiled tree is all that most programs need. [`restore`] also
//! serves interpreted trees, and keeps the reason for a refusal where a format such as postcard drops it.
//! [`migrate`] opens a snapshot in a tree that has been edited since. The manual's page on saving gives the format.

mod declared;
#[doc(hidden)]
pub mod engine;
mod fragile;
mod key;
#[cfg(target_has_atomic = "ptr")]
mod migrate;
mod read;
mod refusal;
mod registers;
mod source;
#[cfg(target_has_atomic = "ptr")]
mod transfer;
mod values;
mod write;

#[cfg(target_has_atomic = "ptr")]
pub use crate::outline::Outline;
pub use crate::snapshot_error::{Error, ErrorKind};
pub use engine::{Restore, Save};
#[cfg(target_has_atomic = "ptr")]
pub use migrate::{Migrate, Migrating, migrate};
pub use read::{Restoring, restore};
#[doc(hidden)]
pub use write::save;

/// The version of the format that this release writes, and the latest that it reads.
pub const VERSION: u32 = 1;

const NAME: &str = "Snapshot";
/// In alphabetical order, so that a map that sorts its keys keeps them in the order in which they are read.
const FIELDS: [&str; 5] = ["bracetree", "fingerprint", "running", "unset", "values"];
