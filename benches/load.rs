//! The time from text to a first agent, for trees of several sizes and shapes, and the time to refuse a huge one.
//!
//! With the argument `largest` it loads one file of the largest size, and gives the peak of memory.

mod resident;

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

/// A sequence that all but fills the largest file.
fn filled(child: &str) -> String {
    format!("Sequence {{{}}}", child.repeat(((16 << 20) - 100) / child.len()))
}

fn largest_file() {
    let text = format!("tree main(in a, in b) = {}", filled("Walk(to<-a,speed<-b) "));
    let start = Instant::now();
    let print = |stage| {
        let peak =
            resident::bytes_of("VmHWM").map(|bytes| (bytes / 1_000_000).to_string()).unwrap_or_default();
        println!("| {stage} | {:.1} | {peak} |", start.elapsed().as_secs_f64());
    };
    println!("| 16 MiB of bindings | Seconds | Peak, MB |\n|---|--:|--:|");
    let program = GuardProgram::parse(text).unwrap();
    print("checked");
    black_box(program.instantiate("main").unwrap());
    print("with a first agent");
}

/// Texts that pass a limit. The last three fill a file, and must be read far before that shows.
fn past_a_limit() -> [(&'static str, String); 4] {
    let doubling = (0..30).fold(String::from("tree main = t0 tree t30 = Shoot\n"), |mut text, n| {
        writeln!(text, "tree t{n} = t{0} && t{0}", n + 1).unwrap();
        text
    });
    [
        ("a subtree that doubles 30 times", doubling),
        ("16 MiB of leaves", format!("tree main = {}", filled("Shoot "))),
        ("16 MiB of expressions", format!("tree main = {}", filled(&format!("{}a>1 ", "a+".repeat(200))))),
        (
            "16 MiB of bindings, called twice",
            format!("tree main = t && t tree t = {}", filled("Walk(to<-a,speed<-b) ")),
        ),
    ]
}

fn refusals() {
    println!("\n| Refused | ms, slowest of 3 |\n|---|--:|");
    for (name, text) in past_a_limit() {
        let refuse = |_| {
            let start = Instant::now();
            let error = GuardProgram::parse(black_box(&text)).unwrap_err();
            let time = start.elapsed();
            assert!(error.to_string().contains("than the limit"), "{name} is refused for another reason");
            time
        };
        println!("| {name} | {:.1} |", (0..3).map(refuse).max().unwrap().as_secs_f64() * 1e3);
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "largest") {
        return largest_file();
    }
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
    refusals();
}
