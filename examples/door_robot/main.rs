//! A robot opens a door, and gives up if a person comes near. Its tree is in `door.btc`.
//!
//! `cargo run --example door_robot`

use bracetree::{Status, behavior_tree};

behavior_tree! {
    trait Robot;
    include "./door.btc";
}

/// Centimetres from the robot.
const KNOB: i32 = 40;
const HAND_SPEED: i32 = 20;
/// Degrees.
const UNLOCKED_AT: u32 = 60;
const OPEN_AT: u32 = 90;

#[derive(Default)]
struct Hall {
    is_person_near: bool,
    hand: i32,
    knob_angle: u32,
    door_angle: u32,
    /// What the robot did in this tick.
    deeds: Vec<String>,
}

impl Hall {
    fn note(&mut self, deed: impl Into<String>) {
        self.deeds.push(deed.into());
    }
}

fn running_until(is_done: bool) -> Status {
    if is_done { Status::Success } else { Status::Running }
}

impl Robot for Hall {
    fn person_near(&mut self) -> bool {
        if self.is_person_near {
            self.note("sees a person");
        }
        self.is_person_near
    }

    fn find_knob(&mut self, p: FindKnobPorts) -> Status {
        *p.state += 1;
        if *p.state < 2 {
            self.note("looks for the knob");
            return Status::Running;
        }
        self.note(format!("finds it {KNOB} cm away"));
        p.at.set(KNOB);
        Status::Success
    }

    fn reach(&mut self, p: ReachPorts) -> Status {
        self.hand = p.to.min(self.hand + HAND_SPEED);
        self.note(format!("reaches {} cm", self.hand));
        running_until(self.hand == p.to)
    }

    fn halt_reach(&mut self) {
        self.note("stops its arm");
    }

    fn grip(&mut self) {
        self.note("grips");
    }

    fn unlocked(&mut self) -> bool {
        self.knob_angle >= UNLOCKED_AT
    }

    fn turn(&mut self, p: TurnPorts) -> Status {
        self.knob_angle += p.degrees;
        self.note(format!("turns the knob to {}°", self.knob_angle));
        Status::Success
    }

    fn pull(&mut self) -> Status {
        self.door_angle += 30;
        self.note(format!("pulls the door to {}°", self.door_angle));
        running_until(self.door_angle >= OPEN_AT)
    }

    fn halt_pull(&mut self) {
        self.note("stops pulling");
    }

    fn let_go(&mut self) {
        (self.hand, self.knob_angle) = (0, 0);
        self.note("lets go");
    }
}

/// One line for each tick until the tree ends.
fn attempt(person_comes_at: Option<u32>) -> Vec<String> {
    let (mut robot, mut hall, mut lines) = (Main::new(), Hall::default(), Vec::new());
    for tick in 1.. {
        hall.is_person_near = person_comes_at == Some(tick);
        let status = robot.tick(&mut hall);
        lines.push(format!("tick {tick}  {status}  {}", std::mem::take(&mut hall.deeds).join(", ")));
        if !status.is_running() {
            break;
        }
    }
    lines
}

fn main() {
    println!("The hall is empty:\n  {}", attempt(None).join("\n  "));
    println!("\nA person comes near at tick 6:\n  {}", attempt(Some(6)).join("\n  "));
}

#[test]
fn alone_it_opens_the_door() {
    let expected = [
        "tick 1  Running  looks for the knob",
        "tick 2  Running  finds it 40 cm away, reaches 20 cm",
        "tick 3  Running  reaches 40 cm, grips, turns the knob to 30°",
        "tick 4  Running  turns the knob to 60°",
        "tick 5  Running  pulls the door to 30°",
        "tick 6  Running  pulls the door to 60°",
        "tick 7  Success  pulls the door to 90°, lets go",
    ];
    assert_eq!(attempt(None), expected);
}

#[test]
fn a_person_halts_the_running_action_and_it_lets_go_of_what_it_holds() {
    assert_eq!(attempt(Some(3))[2..], ["tick 3  Failure  sees a person, stops its arm"]);
    assert_eq!(attempt(Some(4))[3..], ["tick 4  Failure  sees a person, lets go"]);
    assert_eq!(attempt(Some(6))[5..], ["tick 6  Failure  sees a person, stops pulling, lets go"]);
}
