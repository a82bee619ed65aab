use crate::client::Client;
use crate::editor::Editor;
use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};
use std::io::{Read, Write};

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::typing("node §A");
    let mut code = |method: &str| editor.client.request(method, json!({ "position": 3 })).unwrap_err().code;
    assert_eq!(code("textDocument/unheardOf"), ErrorCode::MethodNotFound as i32);
    assert_eq!(code("textDocument/hover"), ErrorCode::InvalidParams as i32);
    editor.client.notify("textDocument/didChange", json!({}));
    assert_eq!(editor.definition(), "main.btc:1 A");
    editor.at["position"] = json!({ "line": u32::MAX, "character": u32::MAX });
    assert_eq!(editor.definition(), "main.btc:1 A");
    editor.close("main.btc");
    assert_eq!(editor.ask("definition"), Value::Null);
    assert!(editor.quit().contains("cannot read `textDocument/didChange`"));
}

#[test]
fn diagnostics_arrive_unasked_with_the_version() {
    let mut editor = Editor::typing("tree main = Missing");
    let Message::Notification(published) = editor.client.receive() else { panic!() };
    assert_eq!(published.params["version"], 0);
    assert_eq!(published.params["diagnostics"][0]["source"], "bt");
}

#[test]
fn files_are_watched_if_the_editor_offers_to() {
    let capabilities = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let Message::Request(request) = Editor::with(&[], None, capabilities).client.receive() else { panic!() };
    assert_eq!(request.params["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
}

#[test]
fn the_process_ends_with_a_reason_when_the_editor_vanishes_or_garbles() {
    for (last_words, cause) in [("", "without a `shutdown`"), ("Content-Length: 1\r\n\r\n{", "malformed")] {
        let mut client = Client::start();
        client.request("initialize", json!({ "capabilities": {} })).unwrap();
        client.process.stdin.take().unwrap().write_all(last_words.as_bytes()).unwrap();
        let mut log = String::new();
        client.process.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        assert!(log.contains(cause), "{log}");
        assert_eq!(client.process.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn nesting_at_and_past_the_limit_is_answered() {
    let mut editor = Editor::typing("");
    for (depth, errors) in [(250, 0), (100_000, 1)] {
        editor.set(
            "main.btc",
            &format!("tree main = {}§true{}", "Sequence { ".repeat(depth), " }".repeat(depth)),
        );
        assert_eq!(editor.diagnostics("main.btc").len(), errors);
        editor.ask("completion");
    }
    assert_eq!(editor.quit(), "");
}
