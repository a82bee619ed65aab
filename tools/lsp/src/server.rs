//! The protocol: starting, stopping, and passing each message to its handler.

use super::diagnostics::{self, Publisher};
use super::workspace::Workspace;
use super::{completion, formatting, hover, navigation, outline, rename, semantic_tokens, uri};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};

type Reply = Result<Value, (ErrorCode, String)>;

struct Server {
    connection: Connection,
    workspace: Workspace,
    publisher: Publisher,
    /// What the editor can do.
    client: Value,
    /// Whether a text has changed since diagnostics were published.
    stale: bool,
    shut_down: bool,
}

fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "completionProvider": { "triggerCharacters": completion::TRIGGERS },
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "semanticTokensProvider": { "legend": semantic_tokens::legend(), "full": true },
    })
}

/// The answer to a request, or why it is refused.
type Answer<T> = Result<Option<T>, String>;

/// Serves until the editor says `exit` or goes away.
pub fn serve(connection: Connection) -> Result<(), String> {
    let (id, mut params) =
        connection.initialize_start().map_err(|_| "the input ended before an `initialize` request")?;
    let named = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
    let folders = named.chain([&params["rootUri"]]).filter_map(Value::as_str).map(uri::to_path).collect();
    let mut server = Server {
        connection,
        workspace: Workspace::new(folders),
        publisher: Publisher::new(params["initializationOptions"]["rustDiagnostics"] != false),
        client: params.get_mut("capabilities").map(Value::take).unwrap_or_default(),
        stale: false,
        shut_down: false,
    };
    let info = json!({ "name": "bt", "version": env!("CARGO_PKG_VERSION") });
    server.send(Response::new_ok(id, json!({ "capabilities": capabilities(), "serverInfo": info })));
    while let Some(message) = server.next_message() {
        match message {
            Message::Notification(notification) if notification.method == "exit" => break,
            Message::Notification(notification) => server.notified(notification),
            Message::Request(request) => server.requested(request),
            Message::Response(_) => {}
        }
    }
    if server.shut_down { Ok(()) } else { Err("the editor left without a `shutdown` request".to_owned()) }
}

impl Server {
    fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the next read ends the loop.
        let _ = self.connection.sender.send(message.into());
    }

    fn client_can(&self, pointer: &str) -> bool {
        self.client.pointer(pointer) == Some(&Value::Bool(true))
    }

    /// Checks only when no message waits, so a burst of keys costs one check.
    fn next_message(&mut self) -> Option<Message> {
        self.connection.receiver.try_recv().ok().or_else(|| {
            self.publish();
            self.connection.receiver.recv().ok()
        })
    }

    fn publish(&mut self) {
        if !std::mem::take(&mut self.stale) {
            return;
        }
        let changes = catch_unwind(AssertUnwindSafe(|| self.publisher.changes(&mut self.workspace)));
        for params in changes.unwrap_or_default() {
            self.send(Notification::new(PublishDiagnostics::METHOD.to_owned(), params));
        }
    }

    fn notified(&mut self, Notification { method, mut params }: Notification) {
        uri::mend(&mut params);
        let workspace = &mut self.workspace;
        let applied = match method.as_str() {
            "initialized" => return self.watch_files(),
            "textDocument/didOpen" => {
                from_value(params).map(|open: DidOpenTextDocumentParams| workspace.open(open.text_document))
            }
            "textDocument/didChange" => from_value(params).map(|change: DidChangeTextDocumentParams| {
                workspace.change(&change.text_document, change.content_changes);
            }),
            "textDocument/didClose" => from_value(params)
                .map(|close: DidCloseTextDocumentParams| workspace.close(&close.text_document.uri)),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                workspace.reread_disk();
                Ok(())
            }
            _ => return,
        };
        self.stale = true;
        if let Err(error) = applied {
            eprintln!("error: cannot read `{method}`: {error}");
        }
    }

    fn watch_files(&self) {
        if self.client_can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            let registration = json!({
                "id": "files",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*.{btc,rs}" }] },
            });
            let params = json!({ "registrations": [registration] });
            self.send(Request::new(0.into(), "client/registerCapability".to_owned(), params));
        }
    }

    fn requested(&mut self, Request { id, method, mut params }: Request) {
        self.publish();
        uri::mend(&mut params);
        let reply = catch_unwind(AssertUnwindSafe(|| self.reply(&method, params))).unwrap_or_else(|_| {
            Err((ErrorCode::InternalError, format!("`{method}` met a bug in bt; its log has the details")))
        });
        self.send(match reply {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    fn reply(&mut self, method: &str, params: Value) -> Reply {
        let snippets = self.client_can("/textDocument/completion/completionItem/snippetSupport");
        let workspace = &mut self.workspace;
        match method {
            _ if self.shut_down => Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned())),
            "shutdown" => {
                self.shut_down = true;
                Ok(Value::Null)
            }
            "bracetree/declarations" => call(params, |p| Ok(navigation::declarations(workspace, &p))),
            "textDocument/codeAction" => call(params, |p| Ok(diagnostics::quick_fixes(workspace, &p))),
            "textDocument/completion" => call(params, |p| Ok(completion::complete(workspace, &p, snippets))),
            "textDocument/definition" => call(params, |p| Ok(navigation::definition(workspace, &p))),
            "textDocument/documentHighlight" => call(params, |p| Ok(navigation::highlights(workspace, &p))),
            "textDocument/documentSymbol" => call(params, |p| Ok(outline::symbols(workspace, &p))),
            "textDocument/formatting" => call(params, |p| Ok(formatting::format(workspace, &p))),
            "textDocument/hover" => call(params, |p| Ok(hover::hover(workspace, &p))),
            "textDocument/prepareRename" => call(params, |p| rename::prepare(workspace, &p)),
            "textDocument/references" => call(params, |p| Ok(navigation::references(workspace, &p))),
            "textDocument/rename" => call(params, |p| rename::rename(workspace, &p)),
            "textDocument/semanticTokens/full" => call(params, |p| Ok(semantic_tokens::full(workspace, &p))),
            _ => Err((ErrorCode::MethodNotFound, format!("bt does not answer `{method}`"))),
        }
    }
}

fn call<P: DeserializeOwned, R: Serialize>(params: Value, handler: impl FnOnce(P) -> Answer<R>) -> Reply {
    let params = from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    let answer = handler(params).map_err(|cause| (ErrorCode::RequestFailed, cause))?;
    serde_json::to_value(answer).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
