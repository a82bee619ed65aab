//! The time from text to a first agent, for trees of several sizes and shapes.

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

bracetree::behavior_tree! {
    #[dynamic(clock)]
    pub trait Guard;
    node See { out at: [f64; 2] } -> bool
    node Walk { in to: [f64; 2], in speed: i32 = 1, state: u32 }
    node Shoot -> ()
    node Patrol
}

const ROUNDS: usize = 15;

/// Ten nodes, with ports, variables of their own, an expression and a timer.
fn branch(n: usize) -> String {
    format!(
        "Sequence {{\n See (at -> foe{n})\n hp > {n}\n ReactiveFallback {{\n Shoot\n \
         Timeout (time <- 2s) {{ Walk (to <- foe{n}, speed <- hp / 2) }}\n }}\n Parallel {{ Patrol Shoot }}\n}}\n"
    )
}

fn one_tree(nodes: usize) -> String {
    format!("tree main(in hp: i32) = Fallback {{\n{}}}", (0..nodes / 10).map(branch).collect::<String>())
}

fn many_subtrees(nodes: usize) -> String {
    let (mut calls, mut trees) = (String::new(), String::new());
    for n in 0..nodes.div_ceil(11) {
        writeln!(calls, "part{n} (hp)").unwrap();
        writeln!(trees, "tree part{n}(in hp) = {}", branch(n)).unwrap();
    }
    format!("tree main(in hp: i32) = Fallback {{\n{calls}}}\n{trees}")
}

/// The fastest of some loads, and of as many loads that also describe the tree, as an observer has it do.
fn time(text: &str) -> (usize, Duration, Duration) {
    let load = |_| {
        let start = Instant::now();
        let program = GuardProgram::parse(black_box(text)).unwrap();
        let agent = program.instantiate("main").unwrap();
        let loaded = start.elapsed();
        (agent.description().node_count(), loaded, start.elapsed())
    };
    (0..ROUNDS).map(load).reduce(|a, b| (a.0, a.1.min(b.1), a.2.min(b.2))).unwrap()
}

fn main() {
    println!(
        "| Shape | Nodes | ms | ÷ a tenth of the nodes | ms with the description |\n|---|--:|--:|--:|--:|"
    );
    for (name, shape) in [("one tree", one_tree as fn(usize) -> String), ("many subtrees", many_subtrees)] {
        let mut smaller = None;
        for size in [1_000, 10_000, 100_000] {
            let (nodes, time, described) = time(&shape(size));
            let ratio = smaller.replace(time).map(|smaller| format!("{:.1}", time.div_duration_f64(smaller)));
            let [time, described] = [time, described].map(|time| time.as_secs_f64() * 1e3);
            println!("| {name} | {nodes} | {time:.1} | {} | {described:.1} |", ratio.unwrap_or_default());
        }
    }
}
