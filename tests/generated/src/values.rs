//! The Rust types that the random trees take apart and compute with.

use crate::{HOME, Mode, Spot};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Neg};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ORIGIN: Point = Point::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    pub fn dot(&self, other: &Point) -> i32 {
        self.x.wrapping_mul(other.x).wrapping_add(self.y.wrapping_mul(other.y))
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Mul<i32> for Point {
    type Output = Point;
    fn mul(self, factor: i32) -> Point {
        Point::new(self.x.wrapping_mul(factor), self.y.wrapping_mul(factor))
    }
}

impl Neg for Point {
    type Output = Point;
    fn neg(self) -> Point {
        self * -1
    }
}

/// Too large for a slot of the interpreter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Point,
    pub spot: Spot,
    pub mode: Mode,
    pub name: String,
    pub marks: Vec<i32>,
}

impl Pose {
    pub const START: Pose =
        Pose { at: Point::new(1, 2), spot: HOME, mode: Mode::Mid, name: String::new(), marks: Vec::new() };

    pub fn numbered(number: i32) -> Pose {
        let (name, marks) = (["a", "b"][number as usize % 2].to_owned(), (0..number % 4).collect());
        Pose { at: Point::new(number, -1), name, marks, ..Pose::START }
    }

    pub fn label(&self) -> &str {
        &self.name
    }
}

impl Default for Pose {
    fn default() -> Pose {
        Pose::numbered(3)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    Idle,
    Haul(i32),
    Build { at: Point, size: u8 },
    Chase(Option<Point>),
}

impl Job {
    pub fn numbered(number: u32) -> Job {
        let at = Point::new(number as i32 % 3, 1);
        match number % 7 {
            0 => Job::Idle,
            1 | 2 => Job::Haul(at.x),
            3 | 4 => Job::Build { at, size: number as u8 % 5 },
            other => Job::Chase((other == 5).then_some(at)),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Trouble {
    Lost,
    Blocked(i32),
    Undeclared,
}
