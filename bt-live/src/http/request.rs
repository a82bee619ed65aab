//! Reading a request within its limits.

use super::Response;
use std::io::{ErrorKind, Read};
use std::net::TcpStream;
use std::time::Instant;

const HEAD_BYTES: usize = 32 << 10;
const HEADERS: usize = 64;

/// A request from the server's own page, or from a program that is no browser.
#[derive(Debug)]
pub struct Request {
    method: String,
    target: String,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
}

impl Request {
    /// `GET` or `POST`. A `HEAD` is handled as a `GET`, whose body is then left out.
    pub fn method(&self) -> &str {
        if self.wants_body() { &self.method } else { "GET" }
    }

    pub(super) fn wants_body(&self) -> bool {
        self.method != "HEAD"
    }

    /// The path, without the query.
    pub fn path(&self) -> &str {
        self.target.split_once('?').map_or(&self.target, |(path, _)| path)
    }

    /// The value of a query parameter as it was sent, without percent decoding.
    pub fn query(&self, name: &str) -> Option<&str> {
        let (_, query) = self.target.split_once('?')?;
        query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// The body.
    pub fn body(&self) -> &[u8] {
        &self.body
    }

    pub(super) fn headers(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let named = self.headers.iter().filter(move |(header, _)| header.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }

    /// Reads up to the body. Gives `None` for a connection that a browser opened ahead and never used.
    pub(super) fn read_head(stream: &TcpStream, deadline: Instant) -> Result<Option<Request>, Response> {
        let too_large = || Response::error(431, "the request's headers are too large");
        let mut bytes = Vec::new();
        loop {
            if let Err(refusal) = read_more(stream, &mut bytes, deadline) {
                return if bytes.is_empty() { Ok(None) } else { Err(refusal) };
            }
            let mut headers = [httparse::EMPTY_HEADER; HEADERS];
            let mut head = httparse::Request::new(&mut headers);
            match head.parse(&bytes[..bytes.len().min(HEAD_BYTES)]) {
                Ok(httparse::Status::Complete(length)) => {
                    return Ok(Some(Request::new(&head, &bytes[length..])));
                }
                Ok(httparse::Status::Partial) if bytes.len() < HEAD_BYTES => {}
                Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                    return Err(too_large());
                }
                Err(error) => return Err(Response::error(400, &format!("this is not HTTP: {error}"))),
            }
        }
    }

    fn new(head: &httparse::Request, body: &[u8]) -> Request {
        let owned = |header: &httparse::Header| {
            (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
        };
        Request {
            method: head.method.unwrap_or_default().to_owned(),
            target: head.path.unwrap_or_default().to_owned(),
            headers: head.headers.iter().map(owned).collect(),
            body: body.to_vec(),
        }
    }

    pub(super) fn read_body(
        &mut self,
        stream: &TcpStream,
        limit: usize,
        deadline: Instant,
    ) -> Result<(), Response> {
        if !matches!(self.method(), "GET" | "POST") {
            return Err(Response::error(405, "only GET, HEAD and POST are served"));
        }
        let length = self.body_length()?;
        if length > limit {
            return Err(Response::error(
                413,
                &format!("the request is larger than the limit of {limit} bytes"),
            ));
        }
        while self.body.len() < length {
            read_more(stream, &mut self.body, deadline)?;
        }
        self.body.truncate(length);
        Ok(())
    }

    fn body_length(&self) -> Result<usize, Response> {
        if self.headers("transfer-encoding").next().is_some() {
            return Err(Response::error(411, "a body needs a Content-Length"));
        }
        match self.headers("content-length").map(str::parse).collect::<Vec<_>>()[..] {
            [] => Ok(0),
            [Ok(length)] => Ok(length),
            _ => Err(Response::error(400, "the Content-Length is not one number")),
        }
    }
}

/// The deadline is for the whole request, so a client gains nothing by sending a byte at a time.
pub(super) fn read_more(
    mut stream: &TcpStream,
    bytes: &mut Vec<u8>,
    deadline: Instant,
) -> Result<(), Response> {
    let late = || Response::error(408, "the request took too long");
    stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now()))).map_err(|_| late())?;
    let mut chunk = [0; 16 << 10];
    match stream.read(&mut chunk) {
        Ok(0) => return Err(Response::error(400, "the request is cut short")),
        Ok(count) => bytes.extend_from_slice(&chunk[..count]),
        Err(error) if error.kind() == ErrorKind::Interrupted => {}
        Err(_) => return Err(late()),
    }
    Ok(())
}
