//! The table of docs/performance.md: times from interleaved runs, and counts from valgrind.

use crate::contest::{CROWD, Contender, Run, WORKLOADS, verified};
use crate::world::World;
use std::process::Command;
use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const ROUND_TIME: Duration = Duration::from_millis(20);
const PEERS: [&str; 3] = ["bhv", "behavior-tree-lite", "bonsai-bt"];

/// Prints the rows of the workloads whose names contain `filter`.
pub fn print(all: &[Contender], filter: &str) {
    println!(
        "| Workload | Engine | ns a tick | Fastest peer ÷ this | Instructions | ÷ by hand | Bytes an agent |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (workload, _) in WORKLOADS.iter().copied().filter(|(name, _)| name.contains(filter)) {
        let mut runs = verified(all, workload);
        let times = fastest_times(&mut runs);
        let contenders: Vec<_> = runs.into_iter().map(|(contender, _)| contender).collect();
        let peer = contenders.iter().zip(&times).filter(|(contender, _)| PEERS.contains(&contender.engine));
        let peer = peer.map(|(_, &time)| time).reduce(f64::min);
        let counts: Vec<_> = contenders.iter().map(|contender| instructions(contender)).collect();
        for ((contender, time), count) in contenders.iter().zip(times).zip(&counts) {
            let shown = |value: Option<f64>, digits| {
                value.map(|value| format!("{value:.digits$}")).unwrap_or_default()
            };
            println!(
                "| {workload} | {} | {time:.1} | {} | {} | {} | {} |",
                contender.engine,
                shown(peer.map(|peer| peer / time), 1),
                shown(*count, 1),
                shown(count.zip(counts[0]).map(|(count, by_hand)| count / by_hand), 2),
                shown(bytes(contender), 0),
            );
        }
    }
}

/// Prints the instructions of our own engines, which no load on the machine changes.
pub fn print_counts(all: &[Contender], filter: &str) {
    for (workload, _) in WORKLOADS.iter().filter(|(name, _)| name.contains(filter)) {
        let ours = all.iter().filter(|entry| entry.workload == *workload && !PEERS.contains(&entry.engine));
        let counts: Vec<_> = ours.filter_map(|entry| Some((entry.engine, instructions(entry)?))).collect();
        for (engine, count) in &counts {
            println!("| {workload} | {engine} | {count:.1} | {:.2} |", count / counts[0].1);
        }
    }
}

/// Nanoseconds a tick. The engines take turns, so that a busy moment does not favour one.
fn fastest_times(runs: &mut [(&Contender, Box<dyn Run>)]) -> Vec<f64> {
    let mut fastest = vec![f64::INFINITY; runs.len()];
    for _ in 0..ROUNDS {
        for ((contender, run), fastest) in runs.iter_mut().zip(&mut fastest) {
            let batch = if contender.workload == "crowd" { CROWD } else { 10_000 };
            let (start, mut ticks) = (Instant::now(), 0);
            while start.elapsed() < ROUND_TIME {
                run.ticks(batch);
                ticks += batch;
            }
            *fastest = fastest.min(start.elapsed().as_nanos() as f64 / ticks as f64);
        }
    }
    fastest
}

/// Instructions a tick: the difference between a run and one twice as long.
fn instructions(contender: &Contender) -> Option<f64> {
    const TICKS: u64 = 20_000;
    let tool = ["--tool=callgrind", "--callgrind-out-file=/dev/null"];
    let count = |ticks| valgrind(&tool, "Collected :", contender, 1, ticks);
    (contender.workload != "crowd").then(|| Some((count(2 * TICKS)? - count(TICKS)?) / TICKS as f64))?
}

/// An agent's size with its heap, after ten ticks: the difference between a crowd and one twice as large.
fn bytes(contender: &Contender) -> Option<f64> {
    const AGENTS: u64 = 200;
    let held = |agents| valgrind(&["--leak-check=no"], "in use at exit:", contender, agents, 10 * agents);
    let with_world = (contender.workload == "crowd")
        .then(|| Some((held(2 * AGENTS)? - held(AGENTS)?) / AGENTS as f64))??;
    Some(with_world - size_of::<World>() as f64)
}

/// The number after `label` in what valgrind says of a run. `None` if valgrind is not installed.
fn valgrind(tool: &[&str], label: &str, contender: &Contender, agents: u64, ticks: u64) -> Option<f64> {
    let run = ["run", contender.workload, contender.engine, &agents.to_string(), &ticks.to_string()];
    let output =
        Command::new("valgrind").args(tool).arg(std::env::current_exe().ok()?).args(run).output().ok()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let number = said
        .split_once(label)
        .and_then(|(_, rest)| rest.split_whitespace().next()?.replace(',', "").parse().ok());
    Some(number.filter(|_| output.status.success()).unwrap_or_else(|| panic!("valgrind failed:\n{said}")))
}
