//! Reading and writing trees in every format: `.btc`, BehaviorTree.CPP XML and node-graph JSON.
//!
//! Each reader makes a `draft`, which is completed and written as `.btc`. Each writer works from the
//! checked model. So any format reaches any other through the one checker.

#![warn(clippy::wildcard_enum_match_arm)]

mod btc;
mod draft;
mod export;
mod header;
mod import;
mod includes;
mod json;
pub mod load;
mod order;
mod report;
mod split;
mod xml;

pub use bracetree_files::Format;
pub use export::export;
pub use import::{converted_name, import, import_with};
pub use report::Converted;
pub use split::{Split, split};
