//! A pretend editor on a temporary folder. In the texts given to it, `§` marks the cursor.

use crate::client::Client;
use lsp_server::Message;
use percent_encoding::{CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::io::Read;

pub struct Editor {
    pub client: Client,
    pub folder: tempfile::TempDir,
    buffers: HashMap<String, String>,
    shown: HashMap<String, Vec<Value>>,
    version: i32,
    /// The file last opened or edited, and the position of its `§`.
    pub at: Value,
}

/// The position at the end of a text.
pub fn end_of(text: &str) -> Value {
    let line = text.rsplit('\n').next().unwrap();
    json!({ "line": text.matches('\n').count(), "character": line.encode_utf16().count() })
}

/// The bytes of a range, which must lie on characters of the text.
pub fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let lines_before = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        let start: usize = lines_before.map(str::len).sum();
        let mut offsets = text[start..].char_indices().map(|(at, _)| start + at).chain([text.len()]);
        let found = offsets.find(|&at| end_of(&text[..at]) == *position);
        found.unwrap_or_else(|| panic!("no {position} in {text:?}"))
    };
    offset(&range["start"])..offset(&range["end"])
}

pub fn apply(text: &str, edits: &[Value]) -> String {
    let mut edits: Vec<_> =
        edits.iter().map(|edit| (bytes(text, &edit["range"]), &edit["newText"])).collect();
    edits.sort_by_key(|(range, _)| range.start);
    let mut text = text.to_owned();
    for (range, new) in edits.into_iter().rev() {
        text.replace_range(range, new.as_str().unwrap());
    }
    text
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Editor {
    /// Starts a server on a folder that holds `files`.
    pub fn on(files: &[(&str, &str)]) -> Editor {
        let snippets =
            json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
        Editor::with(files, Some(""), snippets)
    }

    /// `root` is the subfolder that the editor has open, if any.
    pub fn with(files: &[(&str, &str)], root: Option<&str>, capabilities: Value) -> Editor {
        let mut editor = Editor {
            client: Client::start(),
            folder: tempfile::Builder::new().prefix("木 [1] ").tempdir().unwrap(),
            buffers: HashMap::new(),
            shown: HashMap::new(),
            version: 0,
            at: Value::Null,
        };
        files.iter().for_each(|(name, text)| editor.write(name, text));
        let params = json!({ "rootUri": root.map(|root| editor.uri(root)), "capabilities": capabilities });
        editor.client.request("initialize", params).unwrap();
        editor.client.notify("initialized", json!({}));
        editor
    }

    /// An editor with `text` open as main.btc, beside nodes.btc.
    pub fn typing(text: &str) -> Editor {
        let mut editor = Editor::on(&[("nodes.btc", crate::NODES)]);
        editor.set("main.btc", text);
        editor
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// Leaves the brackets bare, as Helix does.
    pub fn uri(&self, name: &str) -> String {
        if name.starts_with("untitled:") {
            return name.to_owned();
        }
        let path = self.folder.path().join(name).to_str().unwrap().replace('\\', "/");
        const ESCAPED: &percent_encoding::AsciiSet = &CONTROLS.add(b' ');
        format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
    }

    fn name(&self, uri: &str) -> String {
        let decoded = |uri: &str| percent_decode_str(uri).decode_utf8().unwrap().into_owned();
        decoded(uri).strip_prefix(&decoded(&self.uri(""))).unwrap_or(uri).to_owned()
    }

    pub fn text(&self, name: &str) -> String {
        let saved = || std::fs::read_to_string(self.folder.path().join(name)).unwrap();
        self.buffers.get(name).cloned().unwrap_or_else(saved)
    }

    /// Opens a saved file, with the cursor at the start of `word`.
    pub fn open_at(&mut self, name: &str, word: &str) {
        let text = self.text(name);
        assert!(text.contains(word));
        self.set(name, &text.replacen(word, &format!("§{word}"), 1));
    }

    /// Gives a buffer a text, opening it if need be.
    pub fn set(&mut self, name: &str, marked: &str) {
        let (uri, text) = (self.uri(name), marked.replace('§', ""));
        self.at =
            json!({ "textDocument": { "uri": uri }, "position": end_of(marked.split('§').next().unwrap()) });
        if self.buffers.contains_key(name) {
            self.change(name, json!([{ "text": text }]));
        } else {
            let document = json!({ "uri": uri, "languageId": "btc", "version": self.version, "text": text });
            self.client.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
        self.buffers.insert(name.to_owned(), text);
    }

    /// Replaces the first `old` in a buffer, and sends only that.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let range = json!({ "start": end_of(&text[..start]), "end": end_of(&text[..start + old.len()]) });
        self.change(name, json!([{ "range": range, "text": new }]));
        self.buffers.insert(name.to_owned(), text.replacen(old, new, 1));
    }

    fn change(&mut self, name: &str, changes: Value) {
        self.version += 1;
        let document = json!({ "uri": self.uri(name), "version": self.version });
        self.client
            .notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.client.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Sends `textDocument/METHOD` at the cursor, with `more` parameters.
    pub fn try_ask(&mut self, method: &str, more: Value) -> Result<Value, String> {
        let mut params = self.at.clone();
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.client.request(&format!("textDocument/{method}"), params).map_err(|error| error.message)
    }

    pub fn ask(&mut self, method: &str) -> Value {
        self.try_ask(method, Value::Null).unwrap()
    }

    /// The server publishes before it answers, so any request shows what is current.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.client.request("test/barrier", Value::Null).unwrap_err();
        for message in std::mem::take(&mut self.client.unasked) {
            if let Message::Notification(published) = message {
                assert_eq!(published.method, "textDocument/publishDiagnostics");
                let name = self.name(published.params["uri"].as_str().unwrap());
                self.shown.insert(name, list(&published.params["diagnostics"]).to_vec());
            }
        }
        self.shown.get(name).cloned().unwrap_or_default()
    }

    /// The text under each diagnostic of a file.
    pub fn underlined(&mut self, name: &str) -> Vec<String> {
        let text = self.text(name);
        self.diagnostics(name).iter().map(|found| text[bytes(&text, &found["range"])].to_owned()).collect()
    }

    /// A location as `file:line text`.
    pub fn show(&self, location: &Value) -> String {
        let name = self.name(location["uri"].as_str().unwrap());
        let (text, range) = (self.text(&name), &location["range"]);
        format!("{name}:{} {}", range["start"]["line"].as_u64().unwrap() + 1, &text[bytes(&text, range)])
    }

    pub fn definition(&mut self) -> String {
        let location = self.ask("definition");
        self.show(&location)
    }

    /// The texts that a workspace edit would leave.
    pub fn edited(&self, edit: &Value) -> BTreeMap<String, String> {
        let changes = edit["changes"].as_object().unwrap().iter();
        changes
            .map(|(uri, edits)| (self.name(uri), apply(&self.text(&self.name(uri)), list(edits))))
            .collect()
    }

    /// Shuts the server down, and gives what it wrote to stderr.
    pub fn quit(mut self) -> String {
        self.client.request("shutdown", Value::Null).unwrap();
        self.client.notify("exit", Value::Null);
        let mut log = String::new();
        self.client.process.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        assert!(self.client.process.wait().unwrap().success(), "{log}");
        log
    }
}
