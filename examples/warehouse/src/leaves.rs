//! Where the tree meets the robot. A leaf sends a goal, and its wind-down cancels it and waits for the answer.

use crate::action::Action;
use crate::robot::{DOCK, LOW_CHARGE, PACKING, Robot};
use bracetree::task::Task;
use bracetree::{Clock, Status, behavior_tree};
use std::convert::identity;
use std::time::Duration;

behavior_tree! {
    pub trait Warehouse;
    include "trees/mission.btc";
}

impl Warehouse for Robot {
    fn e_stop(&mut self) -> bool {
        self.state().is_e_stopped
    }

    fn battery_low(&mut self) -> bool {
        self.state().charge <= LOW_CHARGE
    }

    fn find_tote(&mut self, p: FindTotePorts) -> bool {
        self.state().totes.iter().find(|&&at| at != PACKING).map(|&at| p.at.set(at)).is_some()
    }

    fn drive(&mut self, p: DrivePorts) -> Status {
        if let Some(left) = p.state.feedback() {
            p.left.set(left);
        }
        p.state.tick(p.to, |to, link| self.send_drive(to, link), identity)
    }

    fn wind_down_drive(&mut self, action: &mut Action<i32, i32, bool>) -> Status {
        action.wind_down(drop)
    }

    fn charge(&mut self, p: ChargePorts) -> Status {
        p.state.tick((), |(), link| self.send_charge(link), identity)
    }

    fn wind_down_charge(&mut self, action: &mut Action<(), (), bool>) -> Status {
        action.wind_down(drop)
    }

    fn grip(&mut self, p: GripPorts) -> Status {
        p.state.tick((), |(), link| self.send_grip(link), identity)
    }

    fn wind_down_grip(&mut self, action: &mut Action<(), (), bool>) -> Status {
        action.wind_down(drop)
    }

    fn release(&mut self, p: ReleasePorts) -> Status {
        p.state.tick(|| self.send_release(), identity)
    }
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        self.switched_on.elapsed()
    }
}
