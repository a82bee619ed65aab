//! Random trees of the nodes that behavior-tree-lite runs by the same rules.

use fastrand::Rng;

pub fn random(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let subtree = node(&mut rng, 2, false);
    let (first, second) = (node(&mut rng, 3, true), node(&mut rng, 3, true));
    format!("tree main = Sequence {{\n{first}\n{second}\n}}\n\ntree Part = Sequence {{\n{subtree}\n}}\n")
}

fn leaf(rng: &mut Rng) -> String {
    rng.char('A'..='O').to_string()
}

fn node(rng: &mut Rng, depth: u32, may_call: bool) -> String {
    let Some(depth) = depth.checked_sub(1) else { return leaf(rng) };
    let [first, second, third] = [0; 3].map(|_| node(rng, depth, may_call));
    let [a, b, c] = [0; 3].map(|_| leaf(rng));
    match rng.u32(..12) {
        0 | 1 => format!("Sequence {{\n{first}\n{second}\n{third}\n}}"),
        2 | 3 => format!("Fallback {{\n{first}\n{second}\n{third}\n}}"),
        4 => format!("Inverter {{\n{first}\n}}"),
        5 => format!("ForceSuccess {{\n{first}\n}}"),
        6 => format!("if (!{a}) {{\n{first}\n{second}\n}}"),
        7 => format!("if ({a} && {b} || !{c}) {{\n{first}\n}} else {{\n{second}\n}}"),
        // It never halts, so only leaves, which have no progress to lose, are pre-empted here.
        8 => format!("ReactiveSequence {{\n{a}\n{b}\n{c}\n}}"),
        9 => format!("ReactiveFallback {{\n{a}\n{b}\n{c}\n}}"),
        10 if may_call => "Part".to_owned(),
        _ => a,
    }
}
