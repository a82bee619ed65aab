//! A robot fetches totes through an e-stop, a low battery and a shutdown. README.md is the tour.

mod leaves;
mod robot;
#[cfg(test)]
mod tests;

use bracetree::{Status, Tree};
use leaves::{Main, Navigate};
use robot::{Robot, STATIONS};
use std::time::Duration;
use tokio::time::sleep;

/// The pause between two rounds of a loop. Otherwise the tree sleeps until it is woken.
const FRAME: Duration = Duration::from_millis(10);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let robot = Robot::new(&[8, 12, 9], 60);
    robot.state().is_logging = true;
    if std::env::args().nth(1).is_some_and(|tree| tree == "navigate") {
        let status = detour(&robot).await;
        return println!("{status} at {} m", robot.state().place);
    }
    let shutdown = async {
        tokio::select! {
            () = incidents(&robot) => robot.log("THE SHIFT IS OVER"),
            _ = tokio::signal::ctrl_c() => robot.log("CTRL-C"),
        }
    };
    let status = work(&mut Main::new(), robot.clone(), shutdown).await;

    let state = robot.state();
    println!("{status}. Totes at {:?} m, held: {:?}, mishaps: {:?}", state.totes, state.held, state.mishaps);
}

/// Runs the tree until it ends. If `shutdown` comes first, stops it, and waits until the robot is at rest.
async fn work(tree: &mut impl Tree<Robot>, mut robot: Robot, shutdown: impl Future<Output = ()>) -> Status {
    tokio::select! {
        biased;
        () = shutdown => bracetree::shut_down(tree, &mut robot, FRAME, sleep).await,
        status = bracetree::run(tree, &mut robot, FRAME, sleep) => status,
    }
}

/// While the robot carries its first tote, somebody presses the e-stop, and later another station opens. The shift
/// ends while it carries the second.
async fn incidents(robot: &Robot) {
    sleep(Duration::from_millis(1250)).await;
    robot.set_e_stop(true);
    sleep(Duration::from_millis(1250)).await;
    robot.set_e_stop(false);
    sleep(Duration::from_millis(350)).await;
    robot.open_station(STATIONS[1]);
    sleep(Duration::from_millis(5150)).await;
}

/// A pallet blocks the aisle for a while, and later the robot gets a new goal while it drives.
async fn detour(robot: &Robot) -> Status {
    robot.state().goal = 30;
    let incidents = async {
        sleep(Duration::from_millis(700)).await;
        robot.log("A PALLET BLOCKS THE AISLE");
        robot.state().is_aisle_blocked = true;
        sleep(Duration::from_millis(1000)).await;
        robot.log("the aisle is free");
        robot.state().is_aisle_blocked = false;
        sleep(Duration::from_millis(900)).await;
        robot.log("THE NEW GOAL IS AT 20 M");
        robot.state().goal = 20;
        std::future::pending().await
    };
    work(&mut Navigate::new(), robot.clone(), incidents).await
}
