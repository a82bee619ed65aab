//! A robot fetches totes through an e-stop, a low battery and a shutdown. README.md is the tour.

mod action;
mod leaves;
mod robot;
#[cfg(test)]
mod tests;

use bracetree::{Status, Tree};
use leaves::Main;
use robot::Robot;
use std::time::Duration;
use tokio::time::sleep;

const FRAME: Duration = Duration::from_millis(10);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let robot = Robot::new(&[8, 12, 9], 60);
    robot.state().is_logging = true;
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
        () = shutdown => until_it_ends(|| tree.stop(&mut robot)).await,
        status = until_it_ends(|| tree.tick(&mut robot)) => status,
    }
}

async fn until_it_ends(mut step: impl FnMut() -> Status) -> Status {
    loop {
        match step() {
            Status::Running => sleep(FRAME).await,
            status => return status,
        }
    }
}

/// Somebody presses the e-stop while the robot carries its first tote, and the shift ends while it carries another.
async fn incidents(robot: &Robot) {
    sleep(Duration::from_millis(1300)).await;
    robot.set_e_stop(true);
    sleep(Duration::from_millis(1200)).await;
    robot.set_e_stop(false);
    sleep(Duration::from_millis(5500)).await;
}
