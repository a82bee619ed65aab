//! The protocol: starting, stopping, and passing each message to its handler.

use super::client::Client;
use super::diagnostics::Publisher;
use super::proofs::Proofs;
use super::transport::{self, Arrival, Incoming, send};
use super::workspace::Workspace;
use super::{actions, completion, formatting, hover, navigation, outline, refactoring, semantic_tokens, uri};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

type Reply = Result<Value, (ErrorCode, String)>;

struct Server {
    incoming: Receiver<Arrival>,
    workspace: Workspace,
    publisher: Publisher,
    proofs: Proofs,
    client: Client,
    /// Whether a text has changed since diagnostics were published.
    stale: bool,
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    Waiting,
    Serving,
    ShutDown,
}

fn capabilities(client: &Client) -> Value {
    let plain_if = |lacks, options| if lacks { json!(true) } else { options };
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true },
        "codeActionProvider": plain_if(
            client.lacks("codeAction", "/codeActionLiteralSupport"),
            json!({ "codeActionKinds": actions::KINDS }),
        ),
        "completionProvider": { "triggerCharacters": completion::TRIGGERS },
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": plain_if(client.lacks("rename", "/prepareSupport"), json!({ "prepareProvider": true })),
        "semanticTokensProvider": { "legend": semantic_tokens::legend(), "full": true },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

/// The answer to a request, or why it is refused.
type Answer<T> = Result<Option<T>, String>;

/// Serves the editor on stdin and stdout until it says `exit` or goes away.
pub fn serve_stdio() -> Result<(), String> {
    let (sender, incoming) = channel();
    transport::listen(sender.clone());
    let mut server = Server {
        incoming,
        proofs: Proofs::new(sender),
        workspace: Workspace::default(),
        publisher: Publisher::new(true),
        client: Client::default(),
        stale: false,
        stage: Stage::Waiting,
    };
    while let Some(message) = server.next_message() {
        match message {
            Ok(Message::Notification(notification)) if notification.method == "exit" => break,
            Ok(Message::Notification(notification)) => server.notified(notification),
            Ok(Message::Request(request)) => server.requested(request),
            Ok(Message::Response(_)) => {}
            Err(cause) => transport::refuse(&cause),
        }
    }
    match server.stage {
        Stage::Waiting => Err("the input ended before an `initialize` request".to_owned()),
        Stage::Serving => Err("the editor left without a `shutdown` request".to_owned()),
        Stage::ShutDown => Ok(()),
    }
}

fn folder_paths(folders: &Value) -> Vec<PathBuf> {
    let uris = folders.as_array().into_iter().flatten().filter_map(|folder| folder["uri"].as_str());
    uris.map(uri::to_path).collect()
}

impl Server {
    fn initialize(&mut self, mut params: Value) -> Value {
        let mut folders = folder_paths(&params["workspaceFolders"]);
        folders.extend(params["rootUri"].as_str().map(uri::to_path));
        self.workspace.change_folders(folders, &[]);
        self.publisher = Publisher::new(params["initializationOptions"]["rustDiagnostics"] != false);
        self.client = Client(params.get_mut("capabilities").map(Value::take).unwrap_or_default());
        self.stage = Stage::Serving;
        let info = json!({ "name": "bt", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities(&self.client), "serverInfo": info })
    }

    /// Checks only when no message waits, so a burst of keys costs one check.
    fn next_message(&mut self) -> Option<Incoming> {
        loop {
            let arrival = self.incoming.try_recv().or_else(|_| {
                self.publish();
                self.incoming.recv()
            });
            match arrival.ok()? {
                Arrival::Message(message) => return Some(message),
                Arrival::Proof => self.stale |= self.stage == Stage::Serving,
                Arrival::End => return None,
            }
        }
    }

    fn publish(&mut self) {
        if !std::mem::take(&mut self.stale) {
            return;
        }
        let changes =
            catch_unwind(AssertUnwindSafe(|| self.publisher.changes(&mut self.workspace, &mut self.proofs)));
        for params in changes.unwrap_or_default() {
            send(Notification::new(PublishDiagnostics::METHOD.to_owned(), self.client.diagnostics(params)));
        }
    }

    fn notified(&mut self, Notification { method, mut params }: Notification) {
        uri::mend(&mut params);
        let workspace = &mut self.workspace;
        let applied = match method.as_str() {
            _ if self.stage != Stage::Serving => return,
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
                workspace.programs.reread_disk();
                Ok(())
            }
            "workspace/didChangeWorkspaceFolders" => {
                let event = &params["event"];
                workspace.change_folders(folder_paths(&event["added"]), &folder_paths(&event["removed"]));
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
        if self.client.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            let registration = json!({
                "id": "files",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*.{btc,rs}" }] },
            });
            let params = json!({ "registrations": [registration] });
            send(Request::new(0.into(), "client/registerCapability".to_owned(), params));
        }
    }

    fn requested(&mut self, Request { id, method, mut params }: Request) {
        uri::mend(&mut params);
        if let Some(uri) = params["textDocument"]["uri"].as_str().and_then(|uri| uri.parse().ok()) {
            self.stale |= self.workspace.turn_to(&uri);
        }
        self.publish();
        let reply = catch_unwind(AssertUnwindSafe(|| self.reply(&method, params))).unwrap_or_else(|_| {
            Err((ErrorCode::InternalError, format!("`{method}` met a bug in bt; its log has the details")))
        });
        send(match reply {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        });
    }

    fn reply(&mut self, method: &str, params: Value) -> Reply {
        let (workspace, client) = (&mut self.workspace, &self.client);
        match method {
            "initialize" if self.stage == Stage::Waiting => Ok(self.initialize(params)),
            _ if self.stage == Stage::Waiting => {
                Err((ErrorCode::ServerNotInitialized, "the first request must be `initialize`".to_owned()))
            }
            _ if self.stage == Stage::ShutDown => {
                Err((ErrorCode::InvalidRequest, "the server has shut down".to_owned()))
            }
            "shutdown" => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            "bracetree/declarations" => call(params, |p| Ok(navigation::declarations(workspace, &p))),
            "textDocument/codeAction" => call(params, |p| Ok(actions::offer(workspace, &p, client))),
            "textDocument/completion" => call(params, |p| Ok(completion::complete(workspace, &p, client))),
            "textDocument/definition" => call(params, |p| Ok(navigation::definition(workspace, &p))),
            "textDocument/documentHighlight" => call(params, |p| Ok(navigation::highlights(workspace, &p))),
            "textDocument/documentSymbol" => call(params, |p| Ok(outline::symbols(workspace, &p, client))),
            "textDocument/formatting" => call(params, |p| Ok(formatting::format(workspace, &p))),
            "textDocument/hover" => call(params, |p| Ok(hover::hover(workspace, &p, client))),
            "textDocument/prepareRename" => call(params, |p| refactoring::prepare_rename(workspace, &p)),
            "textDocument/references" => call(params, |p| Ok(navigation::references(workspace, &p))),
            "textDocument/rename" => call(params, |p| refactoring::rename(workspace, &p)),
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
