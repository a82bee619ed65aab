use bracetree::behavior_tree;
use bracetree::observe::Profile;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

behavior_tree! {
    pub trait Nodes;
    node Look -> bool
    node Plan
    tree main = ReactiveSequence { Look  Sequence { Plan } }
    pub tree Other = Plan
}

/// On this clock `Look` takes 1 ms and `Plan` 5 ms.
fn timed() -> (ScriptedNodes, Profile) {
    let (mut world, millis) = (ScriptedNodes::new(), Arc::new(AtomicU64::new(0)));
    let spend = |cost| {
        let millis = Arc::clone(&millis);
        move || _ = millis.fetch_add(cost, Relaxed)
    };
    world.on.look(spend(1));
    world.on.plan(spend(5));
    (world, Profile::with_clock(move || Duration::from_millis(millis.load(Relaxed))))
}

#[test]
fn counts_and_times_each_node() {
    let (mut tree, (mut world, mut profile)) = (Main::new(), timed());
    world.script("Look", "SSFS").script("Plan", "RRS");
    for _ in 0..4 {
        tree.tick_with(&mut world, &mut profile);
    }
    let expected = "   ticks   starts  success  failure    halts     time own time  tree main
       4        2        1        1        0   19.0ms    0.0ns  ReactiveSequence
       4        4        3        1        0    4.0ms    4.0ms  ├─ Look
       3        2        1        0        1   15.0ms    0.0ns  └─ Sequence
       3        2        1        0        1   15.0ms   15.0ms     └─ Plan";
    assert_eq!(profile.to_string(), expected);
    let (slowest, _) = profile.nodes().max_by_key(|(_, tally)| tally.own_time).unwrap();
    assert_eq!(slowest.title(), "Plan");
}

#[test]
fn agents_of_one_tree_add_up_and_other_trees_stay_apart() {
    let (mut world, mut profile) = timed();
    for _ in 0..3 {
        Main::new().tick_with(&mut world, &mut profile);
        Other::new().tick_with(&mut world, &mut profile);
    }
    let ticks: Vec<_> = profile.nodes_of(&Main::new().description()).map(|(_, tally)| tally.ticks).collect();
    assert_eq!(ticks, [3; 4]);
    let last: Vec<_> = profile.nodes().map(|(node, tally)| (node.title(), tally.successes)).collect();
    assert_eq!(last, [("Plan", 3)]);
    profile.clear();
    assert_eq!(profile.nodes().count(), 0);
}

#[test]
fn reads_the_real_time() {
    let (mut world, mut profile, nap) = (ScriptedNodes::new(), Profile::new(), Duration::from_millis(2));
    world.on.plan(move || std::thread::sleep(nap));
    Other::new().tick_with(&mut world, &mut profile);
    assert!(profile.nodes().next().unwrap().1.own_time >= nap);
}
