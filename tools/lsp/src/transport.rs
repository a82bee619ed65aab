//! Messages on stdin and stdout. `lsp_server`'s own reader stops for good at the first malformed one.

use lsp_server::{ErrorCode, Message};
use serde_json::json;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::Sender;

/// A message, or why it could not be read.
pub type Incoming = Result<Message, String>;

/// What wakes the server.
pub enum Arrival {
    Message(Incoming),
    /// Some rules have been decided.
    Proof,
    End,
}

/// Reads on a thread of its own, until the input ends.
pub fn listen(sender: Sender<Arrival>) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = next_body(&mut input) {
            let message =
                serde_json::from_slice(&body).map_err(|error| format!("malformed message: {error}"));
            if sender.send(Arrival::Message(message)).is_err() {
                return;
            }
        }
        _ = sender.send(Arrival::End);
    });
}

/// Looks for the length anywhere in a line, since what is left of a broken message may stand before it.
fn next_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut bytes = Vec::new();
        input.read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = Some(number.trim().parse().unwrap_or(0));
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            return input.take(length).read_to_end(&mut body).ok().map(|_| body);
        }
    }
}

/// If the editor has gone, the next read ends the server.
pub fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

/// Answers a message whose id is unknown, which `lsp_server` cannot express.
pub fn refuse(cause: &str) {
    eprintln!("error: {cause}");
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": cause });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush());
}
