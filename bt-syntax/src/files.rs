//! Reading files as text.

use crate::diagnostic::brief;
use crate::limits;
use encoding_rs::{DecoderResult, Encoding, UTF_8};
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

/// Decodes a file by its byte order mark, or else by its XML declaration, or else as UTF-8.
///
/// The error names the line and the column at fault.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let label = declared_encoding(bytes);
    let declared = label.and_then(encoding_named);
    let mut decoder = declared.unwrap_or(UTF_8).new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len()).ok_or_else(too_large)?;
    let mut text = String::with_capacity(room);
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if text.chars().take(2).any(|c| c == '\0') {
        return Err(
            "the text starts with a zero byte, as UTF-32 does, and UTF-16 without a byte order mark; \
            save the file as UTF-8"
                .to_owned(),
        );
    }
    if result == DecoderResult::InputEmpty {
        text.shrink_to_fit();
        return Ok(text);
    }
    let lines = text.replace("\r\n", "\n");
    let line = lines.split(['\n', '\r']).count();
    let column = lines.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
    let cause = match (label, declared) {
        (Some(label), None) => format!(", and the encoding `{}` is not supported", brief(label)),
        (Some(_), Some(_)) => ", which is how its declaration says to read it".to_owned(),
        (None, _) => String::new(),
    };
    let encoding = decoder.encoding().name();
    Err(format!("line {line} is not valid {encoding} at column {column}{cause}; save the file as UTF-8"))
}

/// The `x` of `<?xml encoding="x"?>`.
fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}

fn encoding_named(label: &str) -> Option<&'static Encoding> {
    // Python's name for it, which is not among the web's.
    let label = if label.eq_ignore_ascii_case("latin-1") { "latin1" } else { label };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding)
}
