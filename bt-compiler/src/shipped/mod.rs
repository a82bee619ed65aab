//! Declarations that come with Bracetree, which `include "bracetree:NAME"` takes with no file.

const PREFIX: &str = "bracetree:";

/// The path and the text of each.
pub const ALL: [(&str, &str); 1] = [("bracetree:glam", include_str!("glam.btc"))];

/// Whether the path of an include asks for one, and not for a file.
pub fn is_meant(path: &str) -> bool {
    path.starts_with(PREFIX)
}
