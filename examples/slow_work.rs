//! Leaves that wait for slow work without stalling the frame: a search on a thread, and an `async` call.
//! An alarm halts whichever is under way, which cancels it.
//!
//! `cargo run --example slow_work --features std`

use bracetree::task::{self, Cancelled, Task};
use bracetree::{Status, behavior_tree};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

behavior_tree! {
    trait Robot;

    node Alarm -> bool
    node Search { in goal: u32, out route: Vec<u32>, state: Task<Option<Vec<u32>>> }
    node AskLeave { in route: Vec<u32>, state: Task<bool> }

    tree main(in goal: u32) = ReactiveSequence {
        !Alarm
        Sequence { Search (goal, route -> route)  AskLeave (route) }
    }
}

struct World {
    alarm: bool,
    /// Where the search says how it ended.
    news: Sender<&'static str>,
}

impl Robot for World {
    fn alarm(&mut self) -> bool {
        self.alarm
    }

    fn search(&mut self, p: SearchPorts) -> Status {
        // The first closure runs on the node's first tick, and the second when the work is done.
        p.state.tick(
            || {
                let (goal, news) = (p.goal, self.news.clone());
                task::thread(move |cancelled| search(goal, cancelled, &news))
            },
            |route| route.map(|route| p.route.set(route)).is_some(),
        )
    }

    fn ask_leave(&mut self, p: AskLeavePorts) -> Status {
        p.state.tick(|| dispatcher_allows(p.route.clone()), |allowed| allowed)
    }
}

/// Blocks, for a millisecond a step.
fn search(goal: u32, cancelled: &Cancelled, news: &Sender<&'static str>) -> Option<Vec<u32>> {
    let step = |place| {
        std::thread::sleep(Duration::from_millis(1));
        (!cancelled.is_set()).then_some(place)
    };
    let route: Option<_> = (1..=goal).map(step).collect();
    news.send(if route.is_some() { "the search found a route" } else { "the search was cancelled" }).ok();
    route
}

/// Stands for a request over a network.
async fn dispatcher_allows(route: Vec<u32>) -> bool {
    task::thread(|_| std::thread::sleep(Duration::from_millis(20))).await;
    route.len() <= 50
}

/// Ticks every 5 ms until the tree ends. Gives its result, the route's length, and the search's news.
fn mission(goal: u32, alarm_at_frame: Option<u32>) -> (Status, Option<usize>, &'static str) {
    let (mut tree, (news, inbox)) = (Main::new(), channel());
    let (mut world, mut frame) = (World { alarm: false, news }, 0);
    tree.blackboard.goal = Some(goal);
    loop {
        world.alarm = alarm_at_frame == Some(frame);
        match tree.tick(&mut world) {
            Status::Running => std::thread::sleep(Duration::from_millis(5)),
            status => {
                drop(world);
                return (status, tree.blackboard.route.map(|route| route.len()), inbox.recv().unwrap_or(""));
            }
        }
        frame += 1;
    }
}

fn main() {
    for (goal, alarm) in [(30, None), (60, None), (1_000_000, Some(3))] {
        let (status, steps, news) = mission(goal, alarm);
        println!("goal {goal}: {news}; steps: {steps:?}; {status}");
    }
}

#[test]
fn each_leaf_gives_the_result_of_its_work() {
    assert_eq!(mission(3, None), (Status::Success, Some(3), "the search found a route"));
    assert_eq!(mission(51, None), (Status::Failure, Some(51), "the search found a route"));
}

#[test]
fn an_alarm_cancels_the_search() {
    assert_eq!(mission(1_000_000, Some(2)), (Status::Failure, None, "the search was cancelled"));
}
