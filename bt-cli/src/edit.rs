//! `bt edit`.

use crate::failure::Failure;
use crate::{browser, input, output};
use bracetree_edit::{OpenError, Workspace};
use bracetree_live::http::Secret;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// A browser keeps settings by port, and an open page finds a restarted server by it.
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
    let workspace = match Workspace::open(&args.file, args.input.nodes, args.input.infer) {
        Ok(workspace) => Arc::new(workspace),
        Err(OpenError::Load(error)) => return Err(error.into()),
        Err(OpenError::Conversion(failed)) => {
            output::conversion(&failed);
            return Err(Failure::Reported);
        }
    };
    if let Some(converted) = workspace.conversion() {
        output::conversion(converted);
    }
    let secret = Secret::of_user("editor").map_err(|error| Failure::Fault(error.to_string()))?;
    let serve = |port| bracetree_edit::serve(Arc::clone(&workspace), secret.clone(), port);
    let server = match args.port {
        Some(port) => serve(port).map_err(|error| format!("cannot listen on port {port}: {error}")),
        None => (USUAL_PORTS.into_iter().find_map(|port| serve(port).ok()))
            .map_or_else(|| serve(0), Ok)
            .map_err(|error| format!("cannot listen on any port: {error}")),
    };
    let server = server.map_err(Failure::Fault)?;
    let url = secret.url(&server);
    output::print(&format!("{url}\n"))?;
    output::message(&format!("Editing {}. Press Ctrl-C to stop.", workspace.identity()));
    if !args.no_open {
        browser::open(&url);
    }
    server.wait();
    Ok(())
}
