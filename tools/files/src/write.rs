//! Writing files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use tempfile::NamedTempFile;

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
        [0xFF, 0xFE, ..] => utf16("\u{FEFF}", u16::to_le_bytes),
        [0xFE, 0xFF, ..] => utf16("\u{FEFF}", u16::to_be_bytes),
        _ => text.into(),
    };
    replace(path, &bytes)
}

/// Creates or replaces a file, in one step where it can, so that no reader and no crash finds half of it.
///
/// The file keeps its links, owner, permissions and extended attributes. A read-only file is refused.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe, a device or a link that leads nowhere yet is written to, never replaced.
    if old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut new = file_beside(&path)?;
    if let Some(old) = old {
        let can_stand_in = inherit(new.as_file(), &path, &old);
        new.as_file().set_permissions(old.permissions())?;
        if !can_stand_in {
            return overwrite(&path, bytes, new);
        }
    }
    fill(new.as_file_mut(), bytes)?;
    new.persist(&path)?;
    Ok(())
}

fn file_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand to get a new file's usual permissions, not a temporary file's private ones.
    tempfile::Builder::new()
        .prefix(".bt-")
        .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))
}

/// Gives a new file the old one's owner and attributes, and tells whether it can take its place unnoticed.
#[cfg(unix)]
fn inherit(new: &File, path: &Path, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;
    let copy = |name| new.set_xattr(&name, &xattr::get(path, &name)?.unwrap_or_default());
    old.nlink() == 1
        && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
        && xattr::list(path).into_iter().flatten().try_for_each(copy).is_ok()
}

#[cfg(not(unix))]
fn inherit(_: &File, _: &Path, _: &fs::Metadata) -> bool {
    true
}

/// Writes into the file itself. Until that is done, `backup` holds what it had.
fn overwrite(path: &Path, bytes: &[u8], mut backup: NamedTempFile) -> io::Result<()> {
    let (old, mut file) = (fs::read(path)?, File::options().write(true).open(path)?);
    fill(backup.as_file_mut(), &old)?;
    let Err(error) = fill(&mut file, bytes) else { return Ok(()) };
    if fill(&mut file, &old).is_ok() {
        return Err(error);
    }
    let (_, kept) = backup.keep()?;
    Err(io::Error::new(error.kind(), format!("{error}; what it held is now in `{}`", kept.display())))
}

/// The file is cut last, so that it keeps the space that its old content needs.
fn fill(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}
