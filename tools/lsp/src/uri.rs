//! URIs and paths.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde_json::Value;
use std::path::{Path, PathBuf};

const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const ILLEGAL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// Escapes what some editors leave bare in a document's URI, such as `[`, and [`Uri`] refuses.
pub fn mend(params: &mut Value) {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = percent_encode(uri.as_bytes(), ILLEGAL).to_string();
    }
}

/// The file that a URI names. A buffer with no file gets its URI as a relative path.
pub fn to_path(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file:") else { return uri.into() };
    let decoded = percent_decode_str(rest).decode_utf8_lossy();
    let local = ["//localhost", "//"]
        .iter()
        .find_map(|host| decoded.strip_prefix(host).filter(|path| path.starts_with('/')))
        .unwrap_or(&decoded);
    let has_drive = cfg!(windows) && local.as_bytes().get(2) == Some(&b':');
    local.strip_prefix('/').filter(|_| has_drive).unwrap_or(local).into()
}

/// The URI of an absolute path.
pub fn from_path(path: &Path) -> Option<Uri> {
    let mut text = path.to_str()?.to_owned();
    if cfg!(windows) {
        text = text.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
    }
    let slashes = match text.as_bytes() {
        [b'/', b'/', ..] => "",
        [b'/', ..] => "//",
        _ => "///",
    };
    format!("file:{slashes}{}", percent_encode(text.as_bytes(), ESCAPED_IN_PATH)).parse().ok()
}

/// A path that is equal for all the ways to name one file, even one that has not been saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}
