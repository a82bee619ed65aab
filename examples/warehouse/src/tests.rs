//! The clock is tokio's paused one, so a mission takes no real time and always goes the same way.

use super::*;
use bracetree::{Clock, behavior_tree};
use robot::PACKING;
use std::future::pending;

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
            if (FindTote (at -> tote)) { Drive (to <- tote)  Grip  Drive (to <- PACKING)  Release }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Interruption {
    EStop,
    /// It is released before the cancel has been acknowledged.
    BriefEStop,
    LowBattery,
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
            Interruption::Shutdown => return,
        }
        sleep(Duration::from_secs(60)).await;
    };
    let status = work(&mut tree, robot.clone(), interrupt).await;
    check_at_rest(&robot);

    let (time, mut state) = (robot.now(), robot.state());
    let is_done = match interruption {
        Interruption::Shutdown => time <= moment + SETTLING,
        _ => state.totes == [PACKING; 2],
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
    for interruption in [EStop, BriefEStop, LowBattery, Shutdown] {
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
