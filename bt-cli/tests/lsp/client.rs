//! The client's end of the pipes to a `bt lsp` process.

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::Value;
use std::io::BufReader;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

pub struct Client {
    pub process: Child,
    incoming: Receiver<Message>,
    next_id: i32,
    /// What the server sent of its own accord while a response was awaited.
    pub unasked: Vec<Message>,
}

impl Client {
    pub fn start() -> Client {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bt"));
        command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let (sender, incoming) = channel();
        std::thread::spawn(move || {
            // The answer to a malformed message has no id, and `Message` cannot hold it.
            for message in std::iter::from_fn(|| Message::read(&mut output).transpose()).flatten() {
                let _ = sender.send(message);
            }
        });
        Client { process, incoming, next_id: 0, unasked: Vec::new() }
    }

    fn send(&mut self, message: Message) {
        message.write(self.process.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn receive(&mut self) -> Message {
        self.incoming.recv_timeout(Duration::from_secs(120)).expect("the server has hung or died")
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.next_id += 1;
        self.send(Request::new(self.next_id.into(), method.to_owned(), params).into());
        loop {
            match self.receive() {
                Message::Response(response) => {
                    assert_eq!(response.id, self.next_id.into());
                    return response.response_result;
                }
                other => self.unasked.push(other),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
