use crate::format::bytes::Flaw;
use crate::format::record::VERSION;
use std::path::PathBuf;
use std::{error, fmt, io};

/// Why a recording cannot be opened. It displays as a sentence that names the file and the cause.
pub struct RecordingError {
    pub(super) path: Option<PathBuf>,
    pub(super) fault: Fault,
}

pub(super) enum Fault {
    Unreadable(io::Error),
    Foreign,
    Version(u32),
    Damaged(usize, Flaw),
}

impl RecordingError {
    /// For a damaged recording, how many bytes at its start are sound. Those bytes open by themselves.
    #[must_use]
    pub fn sound_bytes(&self) -> Option<usize> {
        if let Fault::Damaged(offset, _) = self.fault { Some(offset) } else { None }
    }
}

impl fmt::Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.path.as_ref().map_or("the input".to_owned(), |path| format!("`{}`", path.display()));
        match &self.fault {
            Fault::Unreadable(error) => write!(f, "cannot read {file}: {error}"),
            Fault::Foreign => write!(f, "{file} is not a Bracetree recording"),
            Fault::Version(version) => {
                write!(
                    f,
                    "{file} is a recording of version {version}, and this release reads versions 1 to {VERSION}"
                )
            }
            Fault::Damaged(offset, flaw) => write!(f, "{file} is damaged at byte {offset}: {flaw}"),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for RecordingError {}
