//! The editor's buffers and folders, by their URIs.

use super::position::{bytes, range_of};
use super::uri;
use bracetree_project::{Analysis, Cursor, Lines, Programs, identity};
use bracetree_syntax::source::{Source, Span};
use lsp_types::{
    Location, TextDocumentContentChangeEvent, TextDocumentItem, TextDocumentPositionParams, Uri,
    VersionedTextDocumentIdentifier,
};
use std::path::{Path, PathBuf};

/// An open document.
pub struct Buffer {
    pub uri: Uri,
    /// It keeps the identity that it was opened with, even if its file is moved or deleted.
    pub path: PathBuf,
    pub version: i32,
    pub source: Lines,
}

#[derive(Default)]
pub struct Workspace {
    pub programs: Programs,
    /// Through a link, one file may be open under several URIs. The last of them was used last, and is checked.
    buffers: Vec<Buffer>,
    /// The editor's folders: each one's identity, and its path as the editor spells it.
    folders: Vec<(PathBuf, PathBuf)>,
}

impl Workspace {
    pub fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.folders.retain(|(_, spelled)| !removed.contains(spelled));
        self.folders.extend(added.into_iter().map(|folder| (identity(&folder), folder)));
        self.programs.set_folders(self.folders.iter().map(|(real, _)| real.clone()).collect());
    }

    pub fn buffers(&self) -> &[Buffer] {
        &self.buffers
    }

    /// The buffer that is checked for a file.
    pub fn buffer(&self, path: &Path) -> Option<&Buffer> {
        self.buffers.iter().rfind(|buffer| buffer.path == path)
    }

    fn take(&mut self, uri: &Uri) -> Option<Buffer> {
        self.buffers.iter().position(|buffer| buffer.uri == *uri).map(|index| self.buffers.remove(index))
    }

    fn put(&mut self, buffer: Buffer) {
        self.programs.set_text(&buffer.path, buffer.source.text());
        self.buffers.push(buffer);
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let path = self.path_of(&uri);
        self.take(&uri);
        self.put(Buffer { uri, path, version, source: Lines::new(Source::new("", text)) });
    }

    pub fn change(
        &mut self,
        id: &VersionedTextDocumentIdentifier,
        edits: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(mut buffer) = self.take(&id.uri) else { return };
        for edit in edits {
            let old = buffer.source.text();
            let replaced = edit.range.map_or(0..old.len(), |range| bytes(&buffer.source, range));
            let text = [&old[..replaced.start], &edit.text, &old[replaced.end..]].concat();
            buffer.source = Lines::new(Source::new("", text));
        }
        self.put(Buffer { version: id.version, ..buffer });
    }

    /// Makes a buffer the one that is checked for its file, and tells whether another was.
    pub fn turn_to(&mut self, uri: &Uri) -> bool {
        let is_behind = self.buffer(&self.path_of(uri)).is_some_and(|checked| checked.uri != *uri);
        is_behind && self.take(uri).map(|buffer| self.put(buffer)).is_some()
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(Buffer { path, .. }) = self.take(uri) else { return };
        self.programs.close(&path);
        if let Some(other) = self.buffers.iter().rfind(|buffer| buffer.path == path) {
            self.programs.set_text(&path, other.source.text());
        }
    }

    pub fn path_of(&self, uri: &Uri) -> PathBuf {
        match self.buffers.iter().find(|buffer| buffer.uri == *uri) {
            Some(buffer) => buffer.path.clone(),
            None => identity(&uri::to_path(uri.as_str())),
        }
    }

    /// Spelled the editor's way, lest it open one file twice through a symbolic link.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        if let Some(buffer) = self.buffer(path) {
            return Some(buffer.uri.clone());
        }
        let respelled =
            self.folders.iter().find_map(|(real, spelled)| Some(spelled.join(path.strip_prefix(real).ok()?)));
        uri::from_path(respelled.as_deref().unwrap_or(path))
    }

    pub fn location(&self, analysis: &Analysis, span: Span) -> Option<Location> {
        Some(Location::new(self.uri_of(analysis.path(span.file))?, range_of(analysis, span)))
    }

    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<Cursor> {
        let buffer = self.buffer(&self.path_of(&at.text_document.uri))?;
        self.programs
            .cursor(buffer.path.clone(), buffer.source.offset(at.position.line, at.position.character))
    }
}
