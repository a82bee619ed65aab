//! `bt edit`: the server behind the graph editor, whose page is built from `web/src/editor`.
//!
//! The page holds the text and its history, and has no parser. It sends the text with each gesture;
//! `rewrite` answers with the changes to make, and `view` with what to draw.

mod api;
mod document;
mod includes;
mod rewrite;
mod shape;
mod simulation;
mod view;
mod workspace;

use crate::{Failure, input, output};
use bracetree_live::http::{Options, Server};
use bracetree_syntax::limits;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use workspace::Workspace;

/// A browser keeps drafts and settings by port, and an open page finds a restarted server by it.
const USUAL_PORTS: Range<u16> = 7420..7430;

/// Edit a tree as a graph, in the browser
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  bt edit guard.btc
  bt edit guard.btc --nodes src/main.rs
  bt edit navigate.xml --port 8000 --no-open")]
pub struct Args {
    /// A .btc, XML or JSON file; a missing one starts a new tree
    file: PathBuf,
    /// The port on 127.0.0.1, or 0 for any [default: the first free one from 7420]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the URL, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    input: input::Options,
}

/// Runs `bt edit`.
pub fn run(args: Args) -> Result<(), Failure> {
    let workspace = Arc::new(Workspace::open(&args.file, args.input)?);
    let serve = |port| serve(Arc::clone(&workspace), port);
    let server = match args.port {
        Some(port) => serve(port).map_err(|error| format!("cannot listen on port {port}: {error}")),
        None => (USUAL_PORTS.into_iter().find_map(|port| serve(port).ok()))
            .map_or_else(|| serve(0), Ok)
            .map_err(|error| format!("cannot listen on any port: {error}")),
    };
    let server = server.map_err(Failure::Fault)?;
    output::print(&format!("{}\n", server.url()))?;
    output::message(&format!("Editing {}. Press Ctrl-C to stop.", workspace.identity()));
    if !args.no_open {
        open_browser(&server.url());
    }
    server.wait();
    Ok(())
}

fn serve(workspace: Arc<Workspace>, port: u16) -> io::Result<Server> {
    let mut options = Options::default();
    // Room for the largest file with its quotes and line breaks escaped.
    options.body_bytes = 2 * limits::FILE_BYTES;
    Server::local(port, options, move |request| api::respond(&workspace, request))
}

/// Opens a URL in the user's browser without waiting for it, or says on stderr that it cannot.
pub fn open_browser(url: &str) {
    let (program, arguments): (_, &[&str]) = match std::env::consts::OS {
        "macos" => ("open", &[]),
        "windows" => ("rundll32", &["url.dll,FileProtocolHandler"]),
        _ => ("xdg-open", &[]),
    };
    let mut command = Command::new(program);
    command.args(arguments).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    std::thread::spawn(move || {
        if !command.status().is_ok_and(|status| status.success()) {
            output::message("No browser could be started: open the address yourself.");
        }
    });
}
