//! The clock is tokio's paused one, so a mission takes no real time and always goes the same way.

use super::*;
use bracetree::{Clock, behavior_tree};
use std::future::{pending, poll_fn};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Long enough for a cancel and a release.
const SETTLING: Duration = Duration::from_millis(600);

behavior_tree! {
    use trait crate::leaves::Warehouse;

    /// The mission without `select` or `Finally`, which shows that these tests can fail.
    #[allow(starts_before_halt)]
    pub tree careless = while (FindTote) {
        ReactiveFallback {
            EStop && AlwaysRunning
            BatteryLow && Drive (to <- DOCK) && Charge
            if (FindTote (at -> tote)) { Drive (to <- tote)  Grip  Drive (to <- 2)  Release }
        }
    }

    pub tree errand(in to = 9) = Drive (to, left -> left)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Interruption {
    EStop,
    /// It is released before the cancel has been acknowledged.
    BriefEStop,
    LowBattery,
    OtherStation,
    Shutdown,
}

/// A robot whose mission has two totes, and a charge on the way.
fn robot() -> Robot {
    Robot::new(&[5, 7], 40)
}

fn check_at_rest(robot: &Robot) {
    let mut state = robot.state();
    if state.held.is_some() {
        state.mishaps.push("kept grip: it stands with a tote".into());
    }
    if let Some(command) = state.commands.first().cloned() {
        state.mishaps.push(format!("not at rest: `{command}` goes on"));
    }
}

/// What goes wrong in a mission that is interrupted at one moment.
async fn mishaps(mut tree: impl Tree<Robot>, interruption: Interruption, moment: Duration) -> Vec<String> {
    let robot = robot();
    let interrupt = async {
        sleep(moment).await;
        match interruption {
            Interruption::EStop => {
                robot.set_e_stop(true);
                sleep(SETTLING).await;
                check_at_rest(&robot);
                robot.set_e_stop(false);
            }
            Interruption::BriefEStop => {
                robot.set_e_stop(true);
                sleep(FRAME * 5).await;
                robot.set_e_stop(false);
            }
            Interruption::LowBattery => robot.set_charge(robot::LOW_CHARGE),
            Interruption::OtherStation => robot.open_station(STATIONS[1]),
            Interruption::Shutdown => return,
        }
        sleep(Duration::from_secs(60)).await;
    };
    let status = work(&mut tree, robot.clone(), interrupt).await;
    check_at_rest(&robot);

    let (time, mut state) = (robot.now(), robot.state());
    let is_done = match interruption {
        Interruption::Shutdown => time <= moment + SETTLING,
        _ => state.totes.iter().all(|at| STATIONS.contains(at)),
    };
    if !is_done || status != Status::Success {
        state.mishaps.push(format!("unfinished: {status} after {time:?}"));
    }
    state.mishaps.clone()
}

/// What goes wrong in missions that are interrupted in each frame in turn.
async fn at_every_tick<T: Tree<Robot> + Default>(interruption: Interruption) -> Vec<String> {
    let undisturbed = robot();
    assert_eq!(work(&mut Main::new(), undisturbed.clone(), pending()).await, Status::Success);
    assert!(undisturbed.state().charge > 40, "the mission has a charge in it");

    let (length, mut found) = (undisturbed.now(), Vec::new());
    for moment in (0..).map(|frame| FRAME * frame).take_while(|&moment| moment <= length) {
        let mishaps = mishaps(T::default(), interruption, moment).await;
        found.extend(mishaps.iter().map(|mishap| format!("{mishap} ({interruption:?} at {moment:?})")));
    }
    found
}

#[tokio::test(start_paused = true)]
async fn no_interruption_at_any_tick_overlaps_two_commands_or_keeps_a_grip() {
    use Interruption::*;
    for interruption in [EStop, BriefEStop, LowBattery, OtherStation, Shutdown] {
        assert_eq!(at_every_tick::<Main>(interruption).await, [""; 0]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_careless_tree_does_both() {
    let found = at_every_tick::<Careless>(Interruption::LowBattery).await;
    for kind in ["overlap", "kept grip"] {
        assert!(found.iter().any(|mishap| mishap.starts_with(kind)), "no {kind}");
    }
}

#[tokio::test(start_paused = true)]
async fn it_is_not_polled_while_it_waits_and_once_after_a_wake() {
    let (robot, polls) = (robot(), Arc::new(AtomicU32::new(0)));
    robot.set_e_stop(true);
    // In a task of its own, which nothing but the tree's waker can wake.
    let (env, counter) = (robot.clone(), polls.clone());
    tokio::spawn(async move {
        let mut tree = Main::new();
        let mut work = pin!(work(&mut tree, env, pending()));
        poll_fn(|context| {
            counter.fetch_add(1, Relaxed);
            work.as_mut().poll(context)
        })
        .await
    });
    let polls_in = async |millis| {
        sleep(Duration::from_millis(millis)).await;
        polls.swap(0, Relaxed)
    };
    assert_eq!(polls_in(1).await, 1);
    assert_eq!(polls_in(3_600_000).await, 0);

    robot.set_e_stop(false);
    assert_eq!(polls_in(50).await, 1);
    assert_eq!(robot.state().commands, ["drive to 5 m"]);
    assert_eq!(polls_in(300).await, 3, "one for each metre's feedback");

    robot.set_e_stop(true);
    assert_eq!(polls_in(299).await, 1, "to send the cancel");
    assert_eq!(polls_in(3_600_000).await, 1, "for its acknowledgement");
}

#[tokio::test(start_paused = true)]
async fn feedback_reaches_a_variable() {
    let mut tree = Errand::new();
    work(&mut tree, robot(), sleep(Duration::from_millis(350))).await;
    assert_eq!(tree.blackboard.left, Some(6));
}

#[tokio::test(start_paused = true)]
async fn a_new_goal_is_reached_without_a_cancel() {
    let robot = Robot::new(&[5], 100);
    let redirect = async {
        sleep(Duration::from_millis(850)).await;
        robot.open_station(STATIONS[1]);
        pending().await
    };
    assert_eq!(work(&mut Main::new(), robot.clone(), redirect).await, Status::Success);
    assert_eq!(robot.state().totes, [STATIONS[1]]);
    // Nine metres, half of one that the new goal cut short, a grip, a release, and the loop's pause.
    assert_eq!(robot.now(), Duration::from_millis(900 + 50 + 200 + 200) + FRAME);
}

#[tokio::test(start_paused = true)]
async fn navigation_waits_out_an_obstacle_and_follows_a_new_goal() {
    let robot = Robot::new(&[], 100);
    assert_eq!(detour(&robot).await, Status::Success);
    check_at_rest(&robot);
    // Twenty metres alone take two seconds.
    assert!(robot.now() > Duration::from_secs(3));
    let state = robot.state();
    assert_eq!((state.place, &state.mishaps[..]), (20, &[][..]));
}
