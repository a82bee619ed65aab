//! Replies: whole ones, and streams of server-sent events.

use std::borrow::Cow;
use std::io::{self, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

/// The page may load its own files and call its own server, and nothing else. CodeMirror writes its
/// styles into the page, hence `unsafe-inline` for those alone.
const COMMON_HEADERS: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; \
    style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

type Producer = Box<dyn FnOnce(&mut Events) -> io::Result<()>>;

enum Body {
    Whole(Cow<'static, [u8]>),
    Stream(Producer),
}

/// A reply to a request.
pub struct Response {
    status: u16,
    content_type: &'static str,
    body: Body,
}

impl Response {
    /// A successful reply.
    pub fn ok(content_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Response { status: 200, content_type, body: Body::Whole(body.into()) }
    }

    /// A successful reply that holds JSON.
    pub fn json(body: String) -> Self {
        Response::ok("application/json", body.into_bytes())
    }

    /// A refusal, with its cause as plain text.
    pub fn error(status: u16, message: &str) -> Self {
        Response { status, ..Response::ok("text/plain; charset=utf-8", message.as_bytes().to_vec()) }
    }

    /// The reply for a path that the handler does not know.
    pub fn not_found() -> Self {
        Response::error(404, "there is no such page")
    }

    /// A stream of events, which `produce` sends from the connection's own thread until one fails.
    ///
    /// Only sending notices that the client has left or the server has stopped, so a producer with
    /// nothing to say calls [`Events::keep_alive`] every second or so.
    pub fn events(produce: impl FnOnce(&mut Events) -> io::Result<()> + 'static) -> Self {
        Response { status: 200, content_type: "text/event-stream", body: Body::Stream(Box::new(produce)) }
    }

    pub(super) fn send(self, stream: &TcpStream, timeout: Duration, with_body: bool) -> io::Result<()> {
        let Response { status, content_type, body } = self;
        let reason = if status == 200 { "OK" } else { "Refused" };
        let head = format!("HTTP/1.1 {status} {reason}\r\nContent-Type: {content_type}\r\n{COMMON_HEADERS}");
        match body {
            Body::Whole(bytes) => {
                write(stream, format!("{head}Content-Length: {}\r\n\r\n", bytes.len()).as_bytes(), timeout)?;
                write(stream, if with_body { &bytes } else { &[] }, timeout)
            }
            Body::Stream(_) if !with_body => write(stream, format!("{head}\r\n").as_bytes(), timeout),
            Body::Stream(produce) => {
                write(stream, format!("{head}\r\nretry: 1000\n\n").as_bytes(), timeout)?;
                produce(&mut Events { stream, timeout })
            }
        }
    }
}

/// The sending end of a stream of server-sent events.
#[derive(Debug)]
pub struct Events<'a> {
    stream: &'a TcpStream,
    timeout: Duration,
}

impl Events<'_> {
    /// Sends an event. Fails if the client has left or stalled, or the server has stopped.
    pub fn send(&mut self, name: &str, data: &str) -> io::Result<()> {
        let lines: String = data.split(['\n', '\r']).flat_map(|line| ["data: ", line, "\n"]).collect();
        write(self.stream, format!("event: {name}\n{lines}\n").as_bytes(), self.timeout)
    }

    /// Sends nothing that the page sees, and fails as [`Events::send`] does.
    pub fn keep_alive(&mut self) -> io::Result<()> {
        write(self.stream, b":\n\n", self.timeout)
    }
}

/// Unlike `write_all` with a timeout, this also ends a client that takes a few bytes at a time.
fn write(mut stream: &TcpStream, mut bytes: &[u8], timeout: Duration) -> io::Result<()> {
    let deadline = Instant::now() + timeout;
    while !bytes.is_empty() {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        stream.set_write_timeout(Some(left))?;
        match stream.write(bytes) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(count) => bytes = &bytes[count..],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
