//! Nav2's default tree. Only its leaves are written here.

use bracetree::{Clock, Status};
use std::time::Duration;

include!(concat!(env!("OUT_DIR"), "/nav2.rs"));

/// A goal is a number, and so is the path that leads to it.
mod geometry_msgs {
    pub mod msg {
        pub type PoseStamped = u32;
    }
}

mod nav_msgs {
    pub mod msg {
        pub type Path = u32;
        pub type Goals = ();
    }
}

mod nav2_msgs {
    pub mod msg {
        pub type TrackingFeedback = ();
    }
}

const NO_PATH: u16 = 208;

#[derive(Default)]
struct Robot {
    now: Duration,
    failing_plans: u32,
    log: Vec<String>,
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        self.now
    }
}

macro_rules! constant {
    ($($method:ident $ports:ident -> $result:ty = $value:expr,)*) => {$(
        fn $method(&mut self, _: $ports) -> $result {
            $value
        }
    )*};
}

impl Nodes for Robot {
    constant! {
        progress_checker_selector ProgressCheckerSelectorPorts -> Status = Status::Success,
        goal_checker_selector GoalCheckerSelectorPorts -> Status = Status::Success,
        path_handler_selector PathHandlerSelectorPorts -> Status = Status::Success,
        controller_selector ControllerSelectorPorts -> Status = Status::Success,
        planner_selector PlannerSelectorPorts -> Status = Status::Success,
        global_updated_goal GlobalUpdatedGoalPorts -> bool = false,
        goal_updated GoalUpdatedPorts -> bool = false,
        is_goal_nearby IsGoalNearbyPorts -> bool = false,
        truncate_path_local TruncatePathLocalPorts -> Status = Status::Failure,
        validate_path ValidatePathPorts -> Status = Status::Failure,
        would_a_controller_recovery_help WouldAControllerRecoveryHelpPorts -> bool = false,
        wait WaitPorts -> Status = Status::Failure,
        back_up BackUpPorts -> Status = Status::Failure,
    }

    fn compute_path_to_pose(&mut self, p: ComputePathToPosePorts) -> Status {
        let goal = *p.goal.unwrap();
        if self.failing_plans > 0 {
            self.failing_plans -= 1;
            self.log.push(format!("no plan to {goal}"));
            p.error_code_id.set(NO_PATH);
            return Status::Failure;
        }
        self.log.push(format!("plan to {goal}"));
        p.path.set(goal);
        Status::Success
    }

    fn would_a_planner_recovery_help(&mut self, p: WouldAPlannerRecoveryHelpPorts) -> bool {
        p.error_code == Some(NO_PATH)
    }

    fn clear_entire_costmap(&mut self, p: ClearEntireCostmapPorts) -> Status {
        self.log.push(format!("clear {}", p.service_name.unwrap().split('_').next().unwrap()));
        Status::Success
    }

    fn spin(&mut self, _: SpinPorts) -> Status {
        self.log.push("spin".to_owned());
        Status::Success
    }

    fn follow_path(&mut self, p: FollowPathPorts) -> Status {
        self.log.push(format!("follow to {}", p.path.unwrap()));
        if p.path == Some(&2) { Status::Success } else { Status::Running }
    }
}

#[test]
fn it_recovers_from_failed_plans_and_replans_for_a_new_goal() {
    let (mut tree, mut robot) = (Main::new(), Robot { failing_plans: 4, ..Robot::default() });
    let mut tick = |tree: &mut Main| {
        let status = tree.tick(&mut robot);
        robot.now += Duration::from_millis(100);
        (status, std::mem::take(&mut robot.log).join(", "))
    };
    tree.blackboard.goal = Some(1);
    let two_tries = "no plan to 1, clear global, no plan to 1";
    let recovery =
        format!("{two_tries}, clear local, clear global, {two_tries}, spin, plan to 1, follow to 1");
    assert_eq!(tick(&mut tree), (Status::Running, recovery));

    // It plans once a second.
    tree.blackboard.goal = Some(2);
    for _ in 1..10 {
        assert_eq!(tick(&mut tree), (Status::Running, "follow to 1".to_owned()));
    }
    assert_eq!(tick(&mut tree), (Status::Success, "plan to 2, follow to 2".to_owned()));
}
