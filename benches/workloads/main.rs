//! The workloads on every engine. docs/performance.md has the method.
//!
//! With no argument criterion times them. `report [WORKLOAD]` prints the table of ratios and counts, `counts WORKLOAD` only our
//! own engines' counts, and `run WORKLOAD ENGINE AGENTS TICKS` runs one for a profiler.

mod bhv;
mod bonsai;
mod colony;
mod compiled;
mod contest;
mod courier;
mod hand;
#[cfg(feature = "dynamic")]
mod interpreted;
mod lite;
mod lookout;
mod post;
mod report;
mod sentry;
mod world;

use contest::{Contender, WORKLOADS};
use criterion::Criterion;
use std::time::{Duration, Instant};

fn main() {
    let engines = [
        hand::contenders,
        compiled::contenders,
        sentry::contenders,
        colony::contenders,
        lookout::contenders,
        courier::contenders,
        #[cfg(feature = "dynamic")]
        interpreted::contenders,
        bhv::contenders,
        lite::contenders,
        bonsai::contenders,
    ];
    let all: Vec<_> = engines.into_iter().flat_map(|contenders| contenders()).collect();
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["report"] => report::print(&all, ""),
        ["report", workload] => report::print(&all, workload),
        ["counts", workload] => report::print_counts(&all, workload),
        ["run", workload, engine, agents, ticks] => {
            let contender = all.iter().find(|entry| (entry.workload, entry.engine) == (workload, engine));
            let mut run =
                (contender.expect("no such workload or engine").start)(agents.parse().expect("a count"));
            run.ticks(ticks.parse().expect("a count"));
            // What is still allocated at exit is the size of the agents.
            std::mem::forget(run);
        }
        _ => time_with_criterion(&all),
    }
}

fn time_with_criterion(all: &[Contender]) {
    let quick = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let mut criterion = quick.configure_from_args();
    for &(workload, _) in WORKLOADS {
        let mut group = criterion.benchmark_group(workload);
        for (contender, mut run) in contest::verified(all, workload) {
            group.bench_function(contender.engine, |bencher| {
                bencher.iter_custom(|ticks| {
                    let start = Instant::now();
                    run.ticks(ticks);
                    start.elapsed()
                });
            });
        }
    }
    criterion.final_summary();
}

/// The text of the deep workload.
fn deep_tree(depth: usize) -> String {
    format!("tree main = {}Work\n{}", "Sequence {\nStep\n".repeat(depth), "Step\n}\n".repeat(depth))
}
