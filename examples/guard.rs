//! A guard patrols a corridor until he sees a thief, chases for at most four seconds, and goes home.
//!
//! `cargo run --example guard`

use bracetree::{Clock, Status, behavior_tree};
use std::time::Duration;

const HOME: i32 = 0;

behavior_tree! {
    trait Guard;
    const HOME: i32;

    node SeeThief -> bool
    node Chase
    node WalkTo { in place: i32 }
    /// Its state is whether he has turned round. A halt drops it, so each patrol sets out afresh.
    node Patrol { in length: i32 = 3, state: bool }

    tree main = select {
        // `if` and not `while`, so that he goes all the way home before he looks again.
        if SeeThief => {
            ForceSuccess { Timeout (time <- 4s) { Chase } }
            WalkTo (place <- HOME)
        }
        _ => Patrol,
    }
}

#[derive(Default)]
struct Corridor {
    second: u64,
    guard: i32,
    thief: Option<i32>,
    /// What the guard did in this second.
    deeds: Vec<&'static str>,
}

impl Corridor {
    /// Takes a step, and gives success on arriving.
    fn step_to(&mut self, place: i32, deed: &'static str) -> Status {
        self.deeds.push(deed);
        self.guard += (place - self.guard).signum();
        if self.guard == place { Status::Success } else { Status::Running }
    }
}

impl Clock for Corridor {
    fn now(&self) -> Duration {
        Duration::from_secs(self.second)
    }
}

impl Guard for Corridor {
    fn see_thief(&mut self) -> bool {
        self.thief.is_some_and(|thief| thief.abs_diff(self.guard) <= 4)
    }

    fn chase(&mut self) -> Status {
        let Some(thief) = self.thief else { return Status::Failure };
        let status = self.step_to(thief, "chases");
        if status.is_success() {
            self.thief = None;
            self.deeds.push("catches the thief");
        }
        status
    }

    fn halt_chase(&mut self) {
        self.deeds.push("gives up");
    }

    fn walk_to(&mut self, p: WalkToPorts) -> Status {
        self.step_to(p.place, "walks home")
    }

    fn patrol(&mut self, p: PatrolPorts) -> Status {
        if self.step_to(if *p.state { HOME } else { p.length }, "patrols").is_success() {
            *p.state = !*p.state;
        }
        Status::Running
    }

    fn halt_patrol(&mut self, _: &mut bool) {
        self.deeds.push("leaves his patrol");
    }
}

/// What the guard does in each second. Thieves come at seconds 2 and 14, and run at `thief_speed`.
fn night(thief_speed: i32) -> Vec<String> {
    let (mut guard, mut corridor) = (Main::new(), Corridor::default());
    let second = |second| {
        corridor.second = second;
        corridor.thief = match second {
            2 | 14 => Some(corridor.guard + 2),
            _ => corridor.thief.map(|place| place + thief_speed),
        };
        guard.tick(&mut corridor);
        std::mem::take(&mut corridor.deeds).join(", ")
    };
    (0..26).map(second).collect()
}

fn main() {
    for (second, deeds) in night(1).iter().enumerate() {
        println!("{second:2}s  the guard {deeds}");
    }
}

#[test]
fn a_second_chase_gets_its_full_time() {
    let night = night(1);
    let chase = ["leaves his patrol, chases", "chases", "chases", "chases", "gives up, walks home"];
    assert_eq!(night[..2], ["patrols"; 2]);
    assert_eq!(night[2..7], chase);
    assert_eq!(night[7..12], ["walks home"; 5]);
    assert_eq!(night[12..14], ["patrols"; 2]);
    assert_eq!(night[14..19], chase);
}

#[test]
fn a_slow_thief_is_caught() {
    assert_eq!(night(0)[2..4], ["leaves his patrol, chases", "chases, catches the thief, walks home"]);
}
