use super::{World, journey, rules};
use bracetree::{Tree, behavior_tree};
use std::time::Duration;

behavior_tree! {
    use trait super::Robot;
    include "./nodes.btc";

    pub tree Patient = Backoff (pause <- 1s) { Act (name <- "a") }
    pub tree Accompanied = Alongside { Act (name <- "a")  Act (name <- "b")  Act (name <- "c") }
    pub tree Loyal = Favourite { Act (name <- "a")  Act (name <- "b")  Act (name <- "c") }
    pub tree Throttled = Throttle (time <- 1500ms) { Act (name <- "a") }
}

/// Checks each tick of a tree, given the results of the actions `a`, `b` and `c`.
#[track_caller]
fn check(mut tree: impl Tree<World>, [a, b, c]: [&'static str; 3], expected: &[&str]) {
    let mut world = World::new(&[("a", a), ("b", b), ("c", c)]);
    assert_eq!(expected.iter().map(|_| world.step(&mut tree)).collect::<Vec<_>>(), expected);
}

#[test]
fn backoff_doubles_its_pause_until_its_tries_are_used_up() {
    let steps =
        ["a F: Running", ": Running", "a F: Running", ": Running", ": Running", ": Running", "a F: Failure"];
    check(Patient::new(), ["FFF", "", ""], &steps);
}

#[test]
fn alongside_ends_with_its_first_child_and_the_others_are_halted_for_it() {
    let steps = ["a R, b F, c R: Running", "a R, b S, c R: Running", "a S, c halted: Success"];
    check(Accompanied::new(), ["RR", "F", "RR"], &steps);
}

#[test]
fn favourite_starts_at_its_last_success() {
    let steps = ["a F, b R: Running", "b S: Success", "b F, c F, a F: Failure", "b S: Success"];
    check(Loyal::new(), ["FF", "RSF", "F"], &steps);
}

#[test]
fn throttle_counts_from_the_childs_start() {
    check(Throttled::new(), ["RF", "", ""], &["a R: Running", "a F: Failure", ": Failure", "a S: Success"]);
}

#[test]
fn the_robot_reports_while_it_drives_and_keeps_to_the_radio_that_works() {
    let expected = [
        "drive R, report S: Running",
        "drive R: Running",
        "drive R, report S: Running",
        "drive S, wifi F, modem F: Running",
        ": Running",
        "wifi F, modem S: Success",
        "drive S, modem S: Success",
    ];
    assert_eq!(journey(), expected);
}
