use super::{World, journey, rules};
use bracetree::{Tree, behavior_tree};
use std::time::Duration;

behavior_tree! {
    use trait super::Robot;
    include "./nodes.btc";

    pub tree Recover = RecoveryNode (number_of_retries <- 2) { Act (name <- "a")  Act (name <- "b") }
    pub tree Pipeline = PipelineSequence { Act (name <- "a")  Act (name <- "b")  Act (name <- "c") }
    pub tree Round = RoundRobin { Act (name <- "a")  Act (name <- "b")  Act (name <- "c") }
    pub tree Paced = RateController (hz <- 1.0) { Act (name <- "a") }
    pub tree Throttled = Throttle (time <- 1500ms) { Act (name <- "a") }
}

/// Checks each tick of a tree, given the results of the actions `a`, `b` and `c`.
#[track_caller]
fn check(mut tree: impl Tree<World>, [a, b, c]: [&'static str; 3], expected: &[&str]) {
    let mut world = World::new(&[("a", a), ("b", b), ("c", c)]);
    assert_eq!(expected.iter().map(|_| world.step(&mut tree)).collect::<Vec<_>>(), expected);
}

#[test]
fn recovery_node_retries_after_each_remedy() {
    check(Recover::new(), ["FS", "RS", ""], &["a F, b R: Running", "b S, a S: Success"]);
    check(Recover::new(), ["F", "F", ""], &["a F, b F: Failure"]);
    check(Recover::new(), ["FFFFFF", "", ""], &["a F, b S, a F, b S, a F: Failure"; 2]);
}

#[test]
fn pipeline_sequence_ticks_earlier_children_again() {
    let steps =
        ["a R: Running", "a S, b R: Running", "a R, b S, c R: Running", "a R, b S, c S, a halted: Success"];
    check(Pipeline::new(), ["RSRR", "R", "R"], &steps);
    check(Pipeline::new(), ["SF", "R", ""], &["a S, b R: Running", "a F, b halted: Failure"]);
}

#[test]
fn round_robin_goes_on_from_its_last_success() {
    let steps = ["a R: Running", "a F, b R: Running", "b S: Success", "c R: Running", "c F, a R: Running"];
    check(Round::new(), ["RFR", "RS", "RF"], &steps);
    check(Round::new(), ["SF", "F", "F"], &["a S: Success", "b F, c F, a F: Failure"]);
}

#[test]
fn rate_controller_waits_out_its_period_but_never_holds_up_a_running_child() {
    let steps = ["a S: Success", ": Running", "a R: Running", "a S: Success", ": Running", "a F: Failure"];
    check(Paced::new(), ["SRSF", "", ""], &steps);
}

#[test]
fn throttle_counts_from_the_childs_start() {
    check(Throttled::new(), ["RF", "", ""], &["a R: Running", "a F: Failure", ": Failure", "a S: Success"]);
}

#[test]
fn the_robot_replans_while_it_drives_and_tries_each_remedy() {
    let expected = [
        "plan S, report S, drive R: Running",
        "drive R: Running",
        "plan S, drive R: Running",
        "drive F, spin R: Running",
        "spin S, plan S, report S, drive R: Running",
        "drive F, back up S: Running",
        "plan S, drive S: Success",
    ];
    assert_eq!(journey(), expected);
}
