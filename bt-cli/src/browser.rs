//! Showing a page to the user.

use crate::output;
use std::process::{Command, Stdio};

/// Opens a URL in the user's browser without waiting for it, or says on stderr that it cannot.
pub fn open(url: &str) {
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
