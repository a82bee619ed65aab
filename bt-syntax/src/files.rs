//! Reading files as people save them: UTF-8 or UTF-16, with or without a byte order mark.

use crate::limits;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Where included files come from. An editor answers from its unsaved buffers.
pub trait Files {
    /// The text of a file.
    fn read(&mut self, path: &Path) -> io::Result<String>;

    /// A path that is equal for all the ways to name one file.
    fn identity(&mut self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&mut self, path: &Path) -> io::Result<String> {
        // Opening a pipe or a device could block for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        read_text(std::fs::File::open(path)?)
    }
}

/// Whether a path that a macro call includes starts at the crate's folder, and not at the Rust file's.
pub fn starts_at_crate(written: &str) -> bool {
    !written.starts_with("./") && !written.starts_with("../")
}

/// Reads and decodes a text, stopping early if it is over the size limit.
pub fn read_text(reader: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    reader.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limits::FILE_BYTES {
        return Err(io::Error::new(io::ErrorKind::InvalidData, too_large()));
    }
    decode(&bytes).map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))
}

pub(crate) fn too_large() -> String {
    format!("the text is larger than the limit of {} MiB a file", limits::FILE_BYTES >> 20)
}

/// Decodes a file's bytes and drops its byte order mark. The error names the line at fault.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => decode_utf8(rest),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err("the text is UTF-32; save it as UTF-8".to_owned())
        }
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        [1..=0x7F, 0, ..] => decode_utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, ..] => decode_utf16(bytes, u16::from_be_bytes),
        _ => decode_utf8(bytes).or_else(|cause| decode_declared_latin1(bytes).ok_or(cause)),
    }
}

/// Decodes XML that says it is Latin-1, as browsers do: as Windows-1252.
fn decode_declared_latin1(bytes: &[u8]) -> Option<String> {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let declaration = str::from_utf8(declaration).ok()?.to_lowercase();
    let encoding = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    let character = |&byte: &u8| {
        byte.checked_sub(0x80).and_then(|at| FROM_0X80.chars().nth(at.into())).unwrap_or(byte.into())
    };
    matches!(encoding, "iso-8859-1" | "latin1" | "latin-1" | "windows-1252" | "cp1252")
        .then(|| bytes.iter().map(character).collect())
}

fn decode_utf8(bytes: &[u8]) -> Result<String, String> {
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        format!("line {line} is not valid UTF-8; save the file as UTF-8")
    })
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    let invalid = |text: &str| format!("line {} is not valid UTF-16", text.split('\n').count());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| invalid(&text))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(invalid(&text)) }
}
