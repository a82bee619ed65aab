//! The server behind `bt edit`, whose page is built from `tools/web/src/editor`.
//!
//! The page holds the text and its history, and has no parser. It sends the text with each gesture;
//! `rewrite` answers with the changes to make, and `view` with what to draw.

#![warn(clippy::wildcard_enum_match_arm)]

mod api;
mod document;
mod drafts;
mod includes;
mod known;
mod line_endings;
mod others;
mod refactoring;
mod rewrite;
mod shape;
mod simulation;
mod view;
mod workspace;

use bracetree_live::http::{Options, Secret, Server};
use bracetree_syntax::limits;
use std::io;
use std::sync::Arc;

pub use workspace::{OpenError, Workspace};

/// Serves the editor on a port of 127.0.0.1, or on any for 0, to whoever has the secret.
pub fn serve(workspace: Arc<Workspace>, secret: Secret, port: u16) -> io::Result<Server> {
    let mut options = Options::default();
    // Room for the largest file with its quotes and line breaks escaped.
    options.body_bytes = 2 * limits::FILE_BYTES;
    Server::local(port, options, move |request| api::respond(&workspace, &secret, request))
}
