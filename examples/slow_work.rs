//! Leaves that wait for slow work without blocking the tree: a search on a thread, and an `async` call.
//! An alarm halts whichever is under way, which cancels it. In between, the program sleeps.
//!
//! `cargo run --example slow_work --features std`

use bracetree::task::{self, Cancelled, Task};
use bracetree::{Due, Status, Tree, behavior_tree};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::task::{Wake, Waker};
use std::time::Duration;

behavior_tree! {
    trait Robot;

    node Alarm { sleeps } -> bool
    node Search { in goal: u32, out route: Vec<u32>, state: Task<Option<Vec<u32>>>, sleeps }
    node AskLeave { in route: Vec<u32>, state: Task<bool>, sleeps }

    tree main(in goal: u32) = select {
        while !Alarm => { Search (goal, route -> route)  AskLeave (route) }
    }
}

struct World {
    alarm: bool,
    /// Where the search says how it ended.
    news: Sender<&'static str>,
}

impl Robot for World {
    fn alarm(&mut self, _: AlarmPorts) -> bool {
        self.alarm
    }

    fn search(&mut self, p: SearchPorts) -> Status {
        // The first closure runs on the node's first tick, and the second when the work is done.
        p.state.tick_with(
            p.wake,
            || {
                let (goal, news) = (p.goal, self.news.clone());
                task::thread(move |cancelled| search(goal, cancelled, &news))
            },
            |route| route.map(|route| p.route.set(route)).is_some(),
        )
    }

    fn ask_leave(&mut self, p: AskLeavePorts) -> Status {
        p.state.tick_with(p.wake, || dispatcher_allows(p.route.clone()), |allowed| allowed)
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

/// A waker that sends a message to the main loop.
struct Bell(Sender<()>);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.0.send(()).ok();
    }
}

/// Polls the tree when it is woken, and sounds the alarm if that takes longer than `patience`. Gives the tree's
/// result, the route's length, and the search's news.
fn mission(goal: u32, patience: Duration) -> (Status, Option<usize>, &'static str) {
    let (mut tree, (news, inbox), (bell, rings)) = (Main::new(), channel(), channel());
    let (mut world, waker) = (World { alarm: false, news }, Waker::from(Arc::new(Bell(bell))));
    tree.blackboard.goal = Some(goal);
    loop {
        match tree.poll(&mut world, &waker) {
            (Status::Running, due) => {
                assert_eq!(due, Due::Woken, "it has no timers, and all its leaves sleep");
                world.alarm = rings.recv_timeout(patience).is_err();
            }
            (status, _) => {
                drop(world);
                return (status, tree.blackboard.route.map(|route| route.len()), inbox.recv().unwrap_or(""));
            }
        }
    }
}

fn main() {
    for goal in [30, 60, 1_000_000] {
        let (status, steps, news) = mission(goal, Duration::from_millis(500));
        println!("goal {goal}: {news}; steps: {steps:?}; {status}");
    }
}

#[test]
fn each_leaf_gives_the_result_of_its_work() {
    assert_eq!(mission(3, Duration::MAX), (Status::Success, Some(3), "the search found a route"));
    assert_eq!(mission(51, Duration::MAX), (Status::Failure, Some(51), "the search found a route"));
}

#[test]
fn an_alarm_cancels_the_search() {
    assert_eq!(
        mission(1_000_000, Duration::from_millis(10)),
        (Status::Failure, None, "the search was cancelled")
    );
}
