//! How the time to convert XML grows from 1,000 nodes to 10,000. Linear is a ratio of 10.

use bracetree_compiler::model::Model;
use bracetree_convert::{Format, import};
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::Source;
use std::time::{Duration, Instant};

const NODES_A_TREE: usize = 40;
const ROUNDS: usize = 5;

/// Leaves and scripts, with a variable for each pair.
fn leaves(tree: usize) -> String {
    let pair = |n| {
        format!(
            r#"<Script code="v{tree}_{n} := {n}"/><Go to="{{v{tree}_{n}}}" _failureIf="v{tree}_{n} > 99"/>"#
        )
    };
    (0..NODES_A_TREE / 2).map(pair).collect()
}

fn file(trees: impl Iterator<Item = String>) -> String {
    let trees = trees.enumerate().map(|(id, nodes)| {
        format!("<BehaviorTree ID=\"T{id}\"><Sequence>{nodes}</Sequence></BehaviorTree>\n")
    });
    format!(r#"<root BTCPP_format="4" main_tree_to_execute="T0">{}</root>"#, trees.collect::<String>())
}

fn call(tree: usize) -> String {
    format!(r#"<SubTree ID="T{tree}" _autoremap="true"/>"#)
}

fn one_tree(count: usize) -> String {
    file([(0..count).map(leaves).collect()].into_iter())
}

fn side_by_side(count: usize) -> String {
    file([(1..=count).map(call).collect()].into_iter().chain((1..=count).map(leaves)))
}

/// Two chains, since one would pass the limit on depth.
fn deep(count: usize) -> String {
    let link = |tree| leaves(tree) + &if tree + 2 <= count { call(tree + 2) } else { String::new() };
    file([call(1) + &call(2)].into_iter().chain((1..=count).map(link)))
}

fn best_time(xml: &str) -> Duration {
    let time = |_| {
        let start = Instant::now();
        let converted = import(Source::new("input", xml), Format::Xml, &Model::default(), &mut Disk);
        assert!(converted.text.is_some(), "{}", converted.render(false));
        start.elapsed()
    };
    (0..ROUNDS).map(time).min().unwrap_or_default()
}

fn main() {
    let shapes = [
        ("one tree", one_tree as fn(usize) -> String),
        ("subtrees side by side", side_by_side),
        ("deep _autoremap", deep),
    ];
    for (name, shape) in shapes {
        let [small, large] = [1_000, 10_000].map(|nodes| best_time(&shape(nodes / NODES_A_TREE)));
        println!("{name}: {small:.0?}, {large:.0?}, ratio {:.1}", large.div_duration_f64(small));
    }
}
