//! Why a snapshot was refused.

use alloc::string::{String, ToString};
use core::fmt;

/// Why a snapshot could not be restored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// It was saved from another tree, or from this one before an edit.
    OtherTree,
    /// It was saved by a later release, in a format that this one does not read.
    LaterVersion,
    /// It is no snapshot, or it holds something that the tree could not have saved.
    Damaged,
}

impl Error {
    /// Its class.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, message: message.to_string() }
    }

    pub(super) fn damaged(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Damaged, format_args!("the snapshot is damaged: {message}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}
