use crate::client::Client;
use crate::editor::{Editor, list};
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

#[test]
fn the_server_finds_the_next_message_after_a_malformed_one() {
    let mut editor = Editor::typing("node §A");
    for garbage in [
        &b"Content-Length: 1\r\n\r\n{"[..],
        b"Content-Length: 2\r\n\r\n[]",
        b"Content-Length: 2\r\n\r\n\xff\xff",
        b"Content-Length: 3\r\n\r\n{\"longer\": true}",
        b"Content-Length: many\r\n\r\n{}",
        b"no header\r\n\r\n{}",
    ] {
        editor.client.process.stdin.as_mut().unwrap().write_all(garbage).unwrap();
        assert_eq!(editor.definition(), "main.btc:1 A");
    }
    assert_eq!(editor.quit().matches("malformed message").count(), 5);
}

#[test]
fn an_editor_gets_nothing_that_it_says_it_cannot_show() {
    let plain = json!({ "textDocument": {
        "hover": { "contentFormat": ["plaintext"] },
        "documentSymbol": {},
        "publishDiagnostics": {},
        "completion": {},
    } });
    let mut editor = Editor::with(&[], None, plain);
    editor.set("main.btc", "node A { /// Far.\n in to?: u8 }\ntree main = A (t§o <- 1)\ntree spare = A");
    assert_eq!(
        editor.ask("hover")["contents"],
        json!({ "kind": "plaintext", "value": "in to?: u8\n\nFar." })
    );
    let port = &editor.ask("completion")[0];
    assert_eq!([&port["documentation"]["kind"], &port["labelDetails"]], [&json!("plaintext"), &Value::Null]);
    let symbols = editor.ask("documentSymbol");
    assert_eq!([&list(&symbols)[1]["name"], &symbols[1]["containerName"]], ["to", "A"]);
    assert_eq!(editor.diagnostics("main.btc")[0]["tags"], Value::Null);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_also_open_through_a_link_gets_each_edit_once() {
    let text = "node A\ntree main = A\n";
    let mut editor = Editor::on(&[("real.btc", text)]);
    std::os::unix::fs::symlink("real.btc", editor.folder.path().join("link.btc")).unwrap();
    let names = ["real.btc", "link.btc"];
    names.iter().for_each(|name| editor.set(name, text));
    names.iter().for_each(|name| editor.replace(name, "= A", "=  !Missing"));
    for name in names {
        assert_eq!(editor.underlined(name), ["Missing"]);
    }
    editor.replace("real.btc", "Missing", "A");
    let options = json!({ "options": { "tabSize": 4, "insertSpaces": true } });
    let edits = editor.try_ask("formatting", options).unwrap();
    assert_eq!(edits[0]["newText"], "node A\ntree main = !Missing\n");
    editor.close("link.btc");
    assert_eq!(editor.underlined("real.btc"), [] as [&str; 0]);
}

#[test]
fn a_folder_counts_from_when_it_is_added() {
    let files =
        [("game/top.btc", "node A\ninclude \"trees/sub.btc\";"), ("game/trees/sub.btc", "tree main = A")];
    let mut editor = Editor::with(&files, None, json!({}));
    editor.open_at("game/trees/sub.btc", "A");
    assert_eq!(editor.underlined("game/trees/sub.btc"), ["A"]);
    let event = json!({ "added": [{ "uri": editor.uri("game"), "name": "game" }], "removed": [] });
    editor.client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(editor.definition(), "game/top.btc:1 A");
}
