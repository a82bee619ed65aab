//! URIs and paths.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use serde_json::Value;
use std::path::{Path, PathBuf};
use url::Url;

/// What [`Uri`] refuses, though editors and [`Url`] leave some of it bare.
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

/// Escapes what is illegal in a document's URI, such as `[`.
pub fn mend(params: &mut Value) {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = percent_encode(uri.as_bytes(), ILLEGAL).to_string();
    }
}

/// The file that a URI names. A buffer with no file gets its URI as a relative path.
pub fn to_path(uri: &str) -> PathBuf {
    let url = Url::parse(uri).ok().filter(|url| url.scheme() == "file");
    url.and_then(|url| url.to_file_path().ok()).unwrap_or_else(|| uri.into())
}

/// The URI of an absolute path.
pub fn from_path(path: &Path) -> Option<Uri> {
    let url = Url::from_file_path(path).ok()?;
    percent_encode(url.as_str().as_bytes(), ILLEGAL).to_string().parse().ok()
}
