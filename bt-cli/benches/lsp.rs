//! Times the real `bt lsp` process from a keystroke to its diagnostics, and to a list of completions.

#[path = "../tests/lsp/client.rs"]
mod client;

use client::Client;
use lsp_server::Message;
use serde_json::{Value, json};
use std::time::Instant;

const KEYSTROKES: usize = 200;
const LINES_PER_BLOCK: usize = 20;
const URI: &str = "untitled:bench.btc";

/// A program without mistakes in which every block has its own nodes and tree.
fn program(lines: usize) -> String {
    let block = |n| {
        format!(
            "/// Looks for target {n}.
node See{n} {{ in range: f32 = 8.0, out at: Spot }} -> bool
node Walk{n} {{ in to: Spot, in speed: i32 = 1, state: u32 }}
node Shoot{n} {{ in at: Spot, inout ammo: u32 }} -> bool
tree Fight{n}(in at: Spot, inout ammo: u32) = Retry (n <- 3) {{ Shoot{n} (at, ammo) }}
pub tree agent{n}(in hp: i32 = 100, in home: Spot) = Sequence {{
    var ammo = 6
    ReactiveFallback {{
        if (hp < 20 && ammo == 0) {{
            Walk{n} (to <- home, speed <- hp / 10 + 1)
            ammo += 6
        }} else {{
            See{n} (range <- 12.5, at -> enemy)
            Timeout (time <- 2s) {{ Walk{n} (to <- enemy) }}
            Fight{n} (at <- enemy, ammo <-> ammo)
        }}
        Sequence {{ !See{n} (at -> enemy)  Wait (time <- 500ms) }}
        Walk{n} (to <- home) // 帰る
    }}
}}
"
        )
    };
    (0..lines / LINES_PER_BLOCK).map(block).collect()
}

fn diagnostics(client: &mut Client) -> usize {
    let Message::Notification(published) = client.receive() else { panic!("expected diagnostics") };
    published.params["diagnostics"].as_array().map_or(0, Vec::len)
}

/// The seconds that the server's threads have spent on a core. Only Linux tells.
fn cpu_time(client: &Client) -> Option<f64> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", client.process.id())).ok()?;
    let seconds = threads.map(|thread| {
        let statistics = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        Some(statistics.split(' ').next()?.parse::<f64>().ok()? / 1e9)
    });
    seconds.sum()
}

/// Seconds by the clock, and seconds of CPU, which leave out the wait for a core on a busy machine.
#[derive(Default)]
struct Samples {
    clock: Vec<f64>,
    cpu: Vec<f64>,
}

impl Samples {
    fn take<T>(&mut self, client: &mut Client, exchange: impl FnOnce(&mut Client) -> T) -> T {
        let (before, start) = (cpu_time(client), Instant::now());
        let result = exchange(client);
        self.clock.push(start.elapsed().as_secs_f64());
        self.cpu.extend(cpu_time(client).zip(before).map(|(after, before)| after - before));
        result
    }

    fn report(self, what: &str, lines: usize) {
        for (kind, mut times) in [("clock", self.clock), ("CPU", self.cpu)] {
            times.sort_by(f64::total_cmp);
            if !times.is_empty() {
                let [least, median, high] =
                    [0, 50, 95].map(|percent| times[times.len() * percent / 100] * 1e3);
                println!("{what:<12}{kind:<6}{lines:>7}{least:>10.1}{median:>10.1}{high:>10.1}");
            }
        }
    }
}

/// Types a letter into a node's name in the middle of the file and deletes it again, over and over.
fn measure(lines: usize) {
    let text = program(lines);
    assert_eq!(text.lines().count(), lines);
    let mut client = Client::start();
    client.request("initialize", json!({ "capabilities": {} })).unwrap();
    let document = json!({ "uri": URI, "languageId": "btc", "version": 0, "text": text });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    assert_eq!(diagnostics(&mut client), 0);

    let line = lines / LINES_PER_BLOCK / 2 * LINES_PER_BLOCK + 17;
    let at = |character: usize| json!({ "line": line, "character": character });
    let (mut checks, mut completions) = (Samples::default(), Samples::default());
    for version in 1..=KEYSTROKES {
        let (typed, end, errors) = if version % 2 == 1 { ("x", 9, 1) } else { ("", 10, 0) };
        let change = json!({ "range": { "start": at(9), "end": at(end) }, "text": typed });
        let params =
            json!({ "textDocument": { "uri": URI, "version": version }, "contentChanges": [change] });
        let found = checks.take(&mut client, |client| {
            client.notify("textDocument/didChange", params);
            diagnostics(client)
        });
        assert_eq!(found, errors);

        let params = json!({ "textDocument": { "uri": URI }, "position": at(9) });
        let items = completions.take(&mut client, |client| client.request("textDocument/completion", params));
        assert!(matches!(items, Ok(Value::Array(items)) if items.len() > lines / LINES_PER_BLOCK));
    }
    checks.report("diagnostics", lines);
    completions.report("completion", lines);
}

/// Colours a file that has all its nodes on one line, among characters that take more than a byte.
fn measure_one_line(nodes: usize) {
    let text =
        format!("node A {{ in s: String }} tree main = Race {{ {}}}", "A (s <- \"é🌲\") ".repeat(nodes));
    let mut client = Client::start();
    client.request("initialize", json!({ "capabilities": {} })).unwrap();
    let document = json!({ "uri": URI, "languageId": "btc", "version": 0, "text": text });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    assert_eq!(diagnostics(&mut client), 0);
    let mut samples = Samples::default();
    for _ in 0..20 {
        let params = json!({ "textDocument": { "uri": URI } });
        let tokens =
            samples.take(&mut client, |client| client.request("textDocument/semanticTokens/full", params));
        assert!(tokens.unwrap()["data"].as_array().unwrap().len() > nodes);
    }
    samples.report("colours", nodes);
}

fn main() {
    // `cargo test --benches` runs this too, without the flag, and in a slow build.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("{:<18}{:>7}{:>10}{:>10}{:>10}", "ms until", "lines", "least", "median", "95th");
    [500, 5000].into_iter().for_each(measure);
    println!("{:<18}{:>7}", "on one line", "nodes");
    [1000, 10_000].into_iter().for_each(measure_one_line);
}
