//! Where the tree meets the robot. A leaf sends a goal, and its wind-down cancels it and waits for the answer.

use crate::robot::{DOCK, LOW_CHARGE, Robot, STATIONS};
use bracetree::task::{Action, Task};
use bracetree::{Clock, Status, Wake, behavior_tree};
use std::convert::identity;
use std::time::Duration;

behavior_tree! {
    pub trait Warehouse;
    include "trees/mission.btc";
    include "trees/navigate.btc";
}

impl Warehouse for Robot {
    fn e_stop(&mut self, p: EStopPorts) -> bool {
        self.watch(p.wake.waker()).is_e_stopped
    }

    fn battery_low(&mut self, p: BatteryLowPorts) -> bool {
        self.watch(p.wake.waker()).charge <= LOW_CHARGE
    }

    fn find_tote(&mut self, p: FindTotePorts) -> bool {
        let state = self.watch(p.wake.waker());
        state.totes.iter().find(|at| !STATIONS.contains(at)).map(|&at| p.at.set(at)).is_some()
    }

    fn find_station(&mut self, p: FindStationPorts) {
        p.at.set(self.watch(p.wake.waker()).station);
    }

    fn drive(&mut self, p: DrivePorts) -> Status {
        if let Some(left) = p.state.feedback() {
            p.left.set(left);
        }
        p.state.tick(p.wake, p.to, |to, link| self.send_drive(to, link), identity)
    }

    fn wind_down_drive(&mut self, action: &mut Action<i32, i32, bool>, wake: Wake<'_>) -> Status {
        action.wind_down(wake, drop)
    }

    fn charge(&mut self, p: ChargePorts) -> Status {
        p.state.tick(p.wake, (), |(), link| self.send_charge(link), identity)
    }

    fn wind_down_charge(&mut self, action: &mut Action<(), (), bool>, wake: Wake<'_>) -> Status {
        action.wind_down(wake, drop)
    }

    fn grip(&mut self, p: GripPorts) -> Status {
        p.state.tick(p.wake, (), |(), link| self.send_grip(link), identity)
    }

    fn wind_down_grip(&mut self, action: &mut Action<(), (), bool>, wake: Wake<'_>) -> Status {
        action.wind_down(wake, drop)
    }

    fn release(&mut self, p: ReleasePorts) -> Status {
        p.state.tick_with(p.wake, || self.send_release(), identity)
    }

    fn plan(&mut self, p: PlanPorts) -> bool {
        let goal = self.look_ahead();
        self.log(if goal.is_some() { "  planned" } else { "  no plan" });
        goal.map(|goal| p.to.set(goal)).is_some()
    }

    fn clear_map(&mut self) {
        self.state().map_has_obstacle = false;
    }

    fn honk(&mut self) {
        self.log("honk");
    }
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        self.switched_on.elapsed()
    }
}
