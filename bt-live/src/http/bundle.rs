//! Serving a page's files.

use super::{Request, Response};

/// The files of a built page.
#[derive(Clone, Copy, Debug)]
pub struct Bundle {
    /// Served as `/`.
    pub html: &'static [u8],
    /// Served as `/app.js`.
    pub script: &'static [u8],
    /// Served as `/app.css`.
    pub style: &'static [u8],
}

impl Bundle {
    /// The file that a request asks for, or else [`Response::not_found`].
    pub fn serve(&self, request: &Request) -> Response {
        match (request.method(), request.path()) {
            ("GET", "/") => Response::ok("text/html; charset=utf-8", self.html),
            ("GET", "/app.js") => Response::ok("text/javascript; charset=utf-8", self.script),
            ("GET", "/app.css") => Response::ok("text/css; charset=utf-8", self.style),
            _ => Response::not_found(),
        }
    }
}
