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
    /// It was saved from another tree, or from this one before an edit; or the outline is not that of its tree.
    OtherTree,
    /// It was saved by a later release, in a format that this one does not read.
    LaterVersion,
    /// It is no snapshot, or it holds something that the tree could not have saved.
    Damaged,
    /// A migration must pass over a value whose type is no longer known, and the format cannot.
    UnknownType,
}

impl Error {
    /// Its class.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, message: message.to_string() }
    }

    pub(crate) fn damaged(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Damaged, format_args!("the snapshot is damaged: {message}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}
