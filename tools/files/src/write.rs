//! Writing files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// As [`replace`], for a new version of a user's own file: it keeps its encoding and byte order mark.
pub fn rewrite(path: &Path, text: &str) -> io::Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(3).read_to_end(&mut start)?;
    }
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        mark.encode_utf16().chain(text.encode_utf16()).flat_map(unit).collect()
    };
    let bytes = match start[..] {
        [0xEF, 0xBB, 0xBF] => [&start, text.as_bytes()].concat(),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16("\u{FEFF}", u16::to_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16("\u{FEFF}", u16::to_be_bytes),
        _ => text.into(),
    };
    replace(path, &bytes)
}

/// Creates or replaces a file in one step, so that no reader and no crash finds half of it.
///
/// A link is followed, permissions are kept, and a read-only file is refused.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, never replaced.
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Opened by hand to get a new file's usual permissions, not a temporary file's private ones.
    let mut new = tempfile::Builder::new()
        .prefix(".bt-")
        .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
