//! `bt replay`.

use crate::failure::Failure;
use crate::{browser, output};
use bracetree_live::{Ending, Recording, RecordingError};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

/// Show a recording in the browser
#[derive(clap::Args, Debug)]
#[command(after_help = "A program makes a recording with bracetree::live::Recorder.

Examples:
  bt replay run.btrec
  gunzip < run.btrec.gz | bt replay - --port 8000 --no-open")]
pub struct Args {
    /// A recording, or - for stdin
    file: PathBuf,
    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Only print the URL, and open no browser
    #[arg(long)]
    no_open: bool,
}

/// Runs `bt replay`.
pub fn run(Args { file, port, no_open }: Args) -> Result<(), Failure> {
    let (recording, name) = if bracetree_files::is_stdin(&file) {
        (Recording::read(io::stdin().lock()), "stdin".to_owned())
    } else {
        (Recording::open(&file), file.display().to_string())
    };
    let recording = recording.map_err(|error| refusal(&error))?;
    if recording.ticks().len() == 0 {
        let cause = if recording.ending() == Ending::Full { ": none fitted in its limit" } else { "" };
        return Err(Failure::Fault(format!("`{name}` holds no tick{cause}")));
    }
    let summary = summary(&recording);
    let server = bracetree_live::replay(Arc::new(recording), &name, port)
        .map_err(|error| Failure::Fault(format!("cannot listen on port {port}: {error}")))?;
    output::print(&format!("{}\n", server.url()))?;
    output::message(&format!("Showing {name}: {summary}. Press Ctrl-C to stop."));
    if !no_open {
        browser::open(&server.url());
    }
    server.wait();
    Ok(())
}

fn refusal(error: &RecordingError) -> Failure {
    Failure::Fault(match error.sound_bytes() {
        Some(sound) => {
            format!("{error}\nhelp: `head -c {sound} FILE | bt replay -` shows what comes before that")
        }
        None => error.to_string(),
    })
}

fn summary(recording: &Recording) -> String {
    let ticks = recording.ticks().filter(|tick| tick.status().is_some()).count();
    let ending = match recording.ending() {
        Ending::CutOff => ", up to where it is cut off",
        Ending::Full | Ending::Rotated => ", up to its size limit",
        _ => "",
    };
    format!(
        "{} of {}{ending}",
        output::counted(ticks, "tick"),
        output::counted(recording.agents().len(), "agent")
    )
}
