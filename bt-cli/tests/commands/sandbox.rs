//! A scratch folder in which `bt` is run.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A tree with a subtree, ports, a condition and a timer.
pub const GUARD: &str = "node SeeEnemy { out at: Spot } -> bool
node Walk { in to: Spot, in speed: i32 = 1 }
node Flee
node Patrol

tree main(in hp: i32 = 100) = ReactiveFallback {
    hp < 20 && Flee
    Sequence {
        SeeEnemy (at -> enemy)
        Timeout (time <- 1s) { Chase (to <- enemy) }
    }
    Patrol
}

tree Chase(in to) = Walk (to, speed <- 2)
";

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// Holds `guard.btc`.
    pub fn new() -> Self {
        Sandbox(tempfile::tempdir().unwrap()).with("guard.btc", GUARD)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bt"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn bt(&self, line: &str) -> Outcome {
        self.pipe("", line)
    }

    pub fn pipe(&self, stdin: &str, line: &str) -> Outcome {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    /// The stdout of a command that succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The stdout of a command that succeeded and had nothing to remark.
    #[track_caller]
    pub fn quiet(self) -> String {
        assert_eq!(self.stderr, "");
        self.ok()
    }

    #[track_caller]
    pub fn fails(&self, code: i32, message: &str) {
        assert!(self.code == Some(code) && self.stderr.contains(message), "{self:#?}");
    }

    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The ways in which editors save one text.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{text}");
    vec![
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r\n").into(),
    ]
}
