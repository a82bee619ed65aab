use crate::SECOND;
use bracetree::observe::{Explanation, Why};
use bracetree::{Cause, NodeId, Status, Tree, behavior_tree};

behavior_tree! {
    pub trait Nodes;
    node A
    node B
    node C
    node Find { out n: i32 } -> bool
    node Use { in n: i32 }
    node Mine { children: 1.. }

    pub tree Inverted = Sequence { A  !Sequence { B  !C } }
    pub tree Options = Fallback { A  B }
    pub tree Two = Parallel (success_count <- 1, failure_count <- 3) { A  B  C }
    pub tree All = ParallelAll { Sequence { A }  B }
    pub tree Caught = TryCatch { A  B  C }
    pub tree Once = RunOnce { Sequence { A  B } }
    pub tree Forced = ForceFailure { A }
    pub tree Late = Sequence { A  Timeout (time <- 1s) { B } }
    pub tree Unset = Sequence { Find (n -> found)  Helper (given <- found) }
    tree Helper(in given: i32) = Use (n <- given)
    pub tree Sums(inout hp: u8 = 0, in step: u8 = 0) = if (A) { hp -= step  hp > 20 }
    pub tree Users = Mine { A  B }
    pub tree Busy = ReactiveFallback { #[name = "attack"] Sequence { A  B }  C }
}

/// The chain as `Title S > Title F`.
fn brief(explanation: Option<Explanation<'_>>) -> String {
    let links = explanation.expect("a failure").chain();
    let links = links.map(|link| format!("{} {}", link.node().title(), &link.status().to_string()[..1]));
    links.collect::<Vec<_>>().join(" > ")
}

/// Ticks a tree a second apart until it ends, with scripts for `A`, `B` and `C`.
fn watch(tree: &mut dyn Tree<ScriptedNodes>, scripts: [&str; 3], why: &mut Why) {
    let mut world = ScriptedNodes::new();
    world.script("A", scripts[0]).script("B", scripts[1]).script("C", scripts[2]);
    while tree.tick_with(world.advance(SECOND), why) == Status::Running {}
}

fn explain(mut tree: impl Tree<ScriptedNodes>, scripts: [&str; 3]) -> Why {
    let mut why = Why::new();
    watch(&mut tree, scripts, &mut why);
    why
}

#[test]
fn goes_through_inverters() {
    let why = explain(Inverted::new(), ["S", "RS", "F"]);
    assert_eq!(brief(why.failure()), "Sequence F > Inverter F > Sequence S > Inverter S > C F");
    assert_eq!(brief(explain(Inverted::new(), ["F", "S", "S"]).failure()), "Sequence F > A F");
}

#[test]
fn a_tree_that_has_not_failed_has_no_explanation() {
    assert!(explain(Options::new(), ["F", "S", "S"]).failure().is_none());
}

#[test]
fn a_fallback_is_decided_by_its_last_option_and_the_others_can_be_asked() {
    let why = explain(Options::new(), ["F", "RRF", "S"]);
    assert_eq!(brief(why.failure()), "Fallback F > B F");
    assert_eq!(why.failure_named("A").unwrap().decider().ticks_ago(), 2);
}

#[test]
fn a_parallel_is_decided_by_the_failure_that_reached_its_threshold() {
    assert_eq!(brief(explain(Two::new(), ["F", "RRF", "RF"]).failure()), "Parallel F > B F");
}

#[test]
fn parallel_all_is_decided_by_a_child_that_failed_ticks_before() {
    let why = explain(All::new(), ["F", "RRS", "S"]);
    assert_eq!(brief(why.failure()), "ParallelAll F > Sequence F > A F");
    let ages: Vec<_> = why.failure().unwrap().chain().map(|link| link.ticks_ago()).collect();
    assert_eq!(ages, [0, 2, 2]);
}

#[test]
fn try_catch_is_decided_by_the_try_whatever_the_catch_gives() {
    for catch in ["RS", "RF"] {
        assert_eq!(brief(explain(Caught::new(), ["S", "F", catch]).failure()), "TryCatch F > B F");
    }
}

#[test]
fn run_once_keeps_its_first_reason() {
    let (mut tree, mut why) = (Once::new(), Why::new());
    watch(&mut tree, ["S", "F", "S"], &mut why);
    watch(&mut tree, ["F", "S", "S"], &mut why);
    assert_eq!(brief(why.failure()), "RunOnce F > Sequence F > B F");
}

#[test]
fn a_node_that_fails_for_its_own_reason_ends_the_chain() {
    assert_eq!(brief(explain(Forced::new(), ["F", "S", "S"]).failure()), "ForceFailure F");
    let why = explain(Late::new(), ["S", "R", "S"]);
    assert_eq!(brief(why.failure()), "Sequence F > Timeout F");
    assert_eq!(why.failure().unwrap().decider().cause(), Some(Cause::Timeout));
}

#[test]
fn names_an_unset_variable_and_where_it_is_read() {
    let why = explain(Unset::new(), ["S"; 3]);
    let expected = "Sequence failed, at FILE:22:22
  Helper (given <- found) failed, at FILE:22:52
    Use (n <- given) failed because `given` is unset, at FILE:23:34";
    assert_eq!(why.failure().unwrap().to_string(), expected.replace("FILE", file!()));
}

#[test]
fn ends_at_an_expression() {
    let why = explain(Sums::new(), ["S"; 3]);
    assert!(why.failure().unwrap().decider().to_string().starts_with("hp > 20 was false, at"));
    let mut tree = Sums::new();
    tree.blackboard.step = 1;
    let why = explain(tree, ["S"; 3]);
    let decider = why.failure().unwrap().decider();
    assert_eq!((decider.node().title(), decider.cause()), ("hp = hp - step", Some(Cause::Overflow)));
}

#[test]
fn goes_through_a_users_control_node() {
    assert_eq!(brief(explain(Users::new(), ["S", "RF", "S"]).failure()), "Mine F > B F");
}

#[test]
fn explains_a_branch_of_a_tree_that_goes_on_running() {
    let (mut tree, mut world, mut why) = (Busy::new(), ScriptedNodes::new(), Why::new());
    world.script("A", "SR").script("B", "F").script("C", "R");
    tree.tick_with(&mut world, &mut why);
    // The branch starts again, which does not spoil the reason for its last failure.
    tree.tick_with(&mut world, &mut why);
    assert!(why.failure().is_none());
    assert_eq!(brief(why.failure_named("attack")), "Sequence F > B F");
    assert_eq!(brief(why.failure_of(NodeId::new(1))), "Sequence F > B F");
}

#[test]
fn starts_afresh_with_another_tree() {
    let mut why = explain(Inverted::new(), ["S", "S", "F"]);
    watch(&mut Options::new(), ["S"; 3], &mut why);
    assert!(why.failure().is_none() && why.failure_named("C").is_none());
}

#[test]
fn may_join_a_run_that_has_begun() {
    let (mut tree, mut world, mut why) = (All::new(), ScriptedNodes::new(), Why::new());
    tree.tick(world.script("A", "F").script("B", "RS"));
    tree.tick_with(&mut world, &mut why);
    assert_eq!(brief(why.failure()), "ParallelAll F");
}

mod errors {
    use super::*;

    bracetree::behavior_tree! {
        pub trait Planner;
        node Plan -> Result<(), String>
        tree main = Sequence { Plan }
    }

    fn cause(error: String) -> String {
        let (mut world, mut why) = (ScriptedPlanner::new(), Why::new());
        world.on.plan(move || Err(error.clone()));
        Main::new().tick_with(&mut world, &mut why);
        why.failure().unwrap().decider().cause().unwrap().to_string()
    }

    #[test]
    fn shows_the_value_of_an_err_and_cuts_a_long_one_between_characters() {
        assert_eq!(cause("no path".into()), r#"it gave the error "no path""#);
        assert_eq!(cause("é".repeat(500)), format!("it gave the error \"{}…", "é".repeat(119)));
    }
}
