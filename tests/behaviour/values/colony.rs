//! Rust types, queries and nodes for the cases on values. They extend the world of the other cases.

use crate::world::World;
use bracetree::{Children, Status, behavior_tree};
use std::ops::{Add, Mul, Neg, Sub};

behavior_tree! {
    #[dynamic(clock, random)]
    pub trait Colony;
    use trait crate::world::Nodes;

    use struct Vec2: PartialEq + Add + Sub + Neg + Mul<f32> {
        x: f32, y: f32,
        const ZERO: Vec2;
        fn new(x: f32, y: f32) -> Vec2;
        fn dot(self, other: Vec2) -> f32;
    }
    use struct Id: PartialEq + PartialOrd { 0: u8, fn get(self) -> u8; }
    use struct Pose { at: Vec2, seen: Vec<Id>, gear: Gear, title: String, fn name(&self) -> &str; }
    use struct Tool { uses: i32, head: Vec2, fn is_worn(&self) -> bool; }
    use enum Job { Idle, Haul(Id), Build { at: Vec2, size: u8 }, Say(String) }
    use enum Fault { NoPath, Blocked(Id), .. }
    const SIGHT: f32 = 12.0;

    fn millis() -> i32;
    fn nearest(range: f32) -> Option<Id>;
    fn greeting(name: String) -> String;
    fn base() -> &Vec2;
    fn order() -> Job;

    node Locate { out x: f32, out y: f32 } -> ()
    node Nudge { inout x: f32, in by: f32 } -> ()
    node Swap { inout a: f32, inout b: f32 } -> ()
    node Forge { out tool: Tool } -> ()
    node Heft { in tool: Tool, out uses: i32 } -> ()
    node Aim { in at: Vec2, out x: f32 } -> ()
    node Plan { in to: i32, out cost: i32 } -> Result<Status, Fault>
    node Ping { in to: i32 } -> Result<bool, Fault>
    node Log { in to: i32 } -> Result<(), Fault>
    node Escort { in at: Vec2, in to: i32, children: 1 } -> Result<Status, Fault>
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

impl Vec2 {
    pub const ZERO: Vec2 = Vec2::new(0.0, 0.0);

    pub const fn new(x: f32, y: f32) -> Vec2 {
        Vec2 { x, y }
    }

    pub fn dot(self, other: Vec2) -> f32 {
        self.x * other.x + self.y * other.y
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    fn sub(self, other: Vec2) -> Vec2 {
        self + -other
    }
}

impl Neg for Vec2 {
    type Output = Vec2;
    fn neg(self) -> Vec2 {
        self * -1.0
    }
}

impl Mul<f32> for Vec2 {
    type Output = Vec2;
    fn mul(self, factor: f32) -> Vec2 {
        Vec2::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Id(pub u8);

impl Id {
    pub fn get(self) -> u8 {
        self.0
    }
}

/// Too large for a slot of the interpreter.
#[derive(Clone, Debug)]
pub struct Pose {
    pub at: Vec2,
    pub seen: Vec<Id>,
    pub gear: crate::world::Gear,
    pub title: String,
}

impl Pose {
    pub fn example() -> Pose {
        let gear = crate::world::Gear::Forward;
        Pose { at: Vec2::new(1.0, 2.0), seen: vec![Id(4), Id(5)], gear, title: "Ann".into() }
    }

    pub fn name(&self) -> &str {
        &self.title
    }
}

/// Is not `Clone`.
#[derive(Debug)]
pub struct Tool {
    pub uses: i32,
    pub head: Vec2,
}

impl Tool {
    pub fn is_worn(&self) -> bool {
        self.uses > 1
    }
}

#[derive(Clone, Debug)]
pub enum Job {
    Idle,
    Haul(Id),
    Build { at: Vec2, size: u8 },
    Say(String),
}

#[derive(Clone, Debug)]
pub enum Fault {
    NoPath,
    Blocked(Id),
    Lost,
}

/// What the nodes that return a `Result` give for their input.
fn attempt(to: i32) -> Result<Status, Fault> {
    match to {
        -1 => Err(Fault::NoPath),
        -2 => Err(Fault::Blocked(Id(9))),
        -3 => Err(Fault::Lost),
        0 => Ok(Status::Failure),
        1 => Ok(Status::Success),
        _ => Ok(Status::Running),
    }
}

/// The queries answer by the clock, which a case sets.
impl Colony for World {
    fn millis(&self) -> i32 {
        self.now.as_millis() as i32
    }

    fn nearest(&self, range: f32) -> Option<Id> {
        (self.millis() > 0 && self.millis() as f32 <= range).then_some(Id(self.millis() as u8))
    }

    fn greeting(&self, name: &str) -> String {
        format!("hi {name}")
    }

    fn base(&self) -> &Vec2 {
        &Vec2 { x: 3.0, y: 4.0 }
    }

    fn order(&self) -> Job {
        self.nearest(f32::MAX).map_or(Job::Idle, Job::Haul)
    }

    fn locate(&mut self, p: LocatePorts) {
        p.x.set(7.0);
        p.y.set(8.0);
    }

    fn nudge(&mut self, p: NudgePorts) {
        *p.x += p.by;
    }

    fn swap(&mut self, p: SwapPorts) {
        std::mem::swap(p.a, p.b);
    }

    fn forge(&mut self, p: ForgePorts) {
        p.tool.set(Tool { uses: 0, head: Vec2::new(5.0, 6.0) });
    }

    fn heft(&mut self, p: HeftPorts) {
        p.uses.set(p.tool.uses);
    }

    fn aim(&mut self, p: AimPorts) {
        p.x.set(p.at.x);
    }

    fn plan(&mut self, p: PlanPorts) -> Result<Status, Fault> {
        p.cost.set(p.to * 10);
        attempt(p.to)
    }

    fn ping(&mut self, p: PingPorts) -> Result<bool, Fault> {
        Ok(attempt(p.to)?.is_success())
    }

    fn log(&mut self, p: LogPorts) -> Result<(), Fault> {
        attempt(p.to).map(drop)
    }

    fn escort(&mut self, p: EscortPorts, children: &mut impl Children<Self>) -> Result<Status, Fault> {
        attempt(p.to + p.at.x as i32)?;
        Ok(children.tick(0, self))
    }
}
