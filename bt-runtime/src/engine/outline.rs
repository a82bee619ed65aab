//! The words of an outline's text, which the compiler writes and `edit` reads. The manual's page on saving gives
//! the format.

/// The first line, but for the version.
pub const HEADING: &str = "bracetree outline ";
/// The version that this release writes, and the latest that it reads.
pub const VERSION: u32 = 1;

/// The 64-bit FNV-1a hash on the last line, of all the lines before it.
pub fn checksum(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A fact about a node. Its number is its letter in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Trait {
    /// It runs each child as a region.
    Regions = b'a',
    /// It calls a subtree, whose name is no part of what it does.
    Call = b'c',
    /// It is the body of an arm that has a guard.
    Guarded = b'd',
    /// It ticks all its children together, or all that it needs anew on each tick.
    Each = b'e',
    /// It is a `Finally`, whose children are known by their places.
    Finally = b'f',
    /// It goes on for as long as it runs, on the word of the guard before it.
    Latched = b'g',
    /// A halt of what is beneath it does not concern it.
    Bystander = b'h',
    /// It can be put around a running node.
    Insertable = b'i',
    /// Its region has a stop while it runs.
    Lingers = b'l',
    /// It starts its child again from its own point.
    Loops = b'o',
    /// It can be left running with no running child.
    Point = b'p',
    /// It can be taken from around a running node.
    Removable = b'r',
    /// Its halt runs a wind-down, a cleanup or a catch.
    Slow = b's',
    /// An edit can leave the tree about to start it.
    Threshold = b't',
    /// It is a user's node.
    Users = b'u',
    /// It is a user's node that is told of its halt.
    Told = b'w',
}

/// A fact about a value. Its number is its letter in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mark {
    /// It is a subtree's argument, computed when the call starts.
    Argument = b'a',
    /// It is held only while its node has no running child.
    Innermost = b'i',
    /// It is the progress of a built-in control.
    Progress = b'p',
    /// It is set before it is read in each run, so its loss is no news.
    Quiet = b'q',
    /// It is held only while its node runs.
    Run = b'r',
    /// It is a variable.
    Variable = b'v',
}
