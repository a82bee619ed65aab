//! Random expressions of Rust's own types, with queries and the language's methods.

use super::Expressions;

/// The variables that a tree with such expressions has too, and the values that they may start with.
pub const VALUES: [(&str, &str, Option<&str>); 6] = [
    ("point", "Point", Some("Point::ORIGIN")),
    ("pose", "Pose", Some("Pose::START")),
    ("job", "Job", Some("Job::Idle")),
    ("found", "Option<i32>", Some("None")),
    ("who", "i32", None),
    ("why", "Trouble", None),
];

impl Expressions {
    /// Whether the next choice is to be one of those in this file.
    pub fn turns_to_values(&mut self) -> bool {
        self.has_values && self.one_in(2)
    }

    pub fn field(&mut self) -> String {
        self.pick(&["point.x", "point.y", "pose.at.x"])
    }

    pub fn point(&mut self, depth: u32) -> String {
        match self.rng.u32(..if depth == 0 { 4 } else { 8 }) {
            0..4 => self.pick(&["point", "point", "pose.at", "Point::ORIGIN", "self.stance().at"]),
            4 => format!("Point::new({}, {})", self.integer(depth - 1), self.integer(0)),
            5 => format!("({} + {})", self.point(depth - 1), self.point(0)),
            6 => format!("({} * {})", self.point(depth - 1), self.integer(0)),
            _ => format!("(-{})", self.point(depth - 1)),
        }
    }

    pub fn job(&mut self) -> String {
        match self.rng.u32(..6) {
            0 => format!("(Job::Haul({}))", self.integer(0)),
            1 => format!("(Job::Build {{ size: byte, at: {} }})", self.point(1)),
            2 => format!("(Job::Chase(Some({})))", self.point(0)),
            _ => self.pick(&["job", "job", "self.order()", "self.order()", "Job::Idle"]),
        }
    }

    pub fn option(&mut self) -> String {
        if self.one_in(2) { "found".into() } else { format!("self.nearest({})", self.point(0)) }
    }

    pub fn list(&mut self) -> String {
        self.pick(&["list", "pose.marks", "self.stance().marks"])
    }

    pub fn integer_of_values(&mut self, depth: u32) -> String {
        let variable = self.pick(self.integers);
        match self.rng.u32(..if depth == 0 { 5 } else { 13 }) {
            0 | 1 => self.field(),
            2 | 3 => format!("self.level({})", self.rng.u32(..9)),
            4 => self.pick(&["REACH", "REACH", "who", "(x as i32)", "(byte as i8 as i32)"]),
            5 => format!("{}.dot({})", self.point(depth - 1), self.point(0)),
            6 => format!("{}.y", self.point(depth)),
            7 => format!("{}[{}]", self.list(), self.integer(0)),
            8 => format!("({}.len() as i32)", self.list()),
            9 => format!("{variable}.{}({})", self.pick(&["min", "max"]), self.integer(depth - 1)),
            10 => format!("{variable}.abs().clamp({}, self.level(1))", self.integer(0)),
            11 => format!("({variable} {} {})", self.pick(&["&", "|", "^"]), self.integer(depth - 1)),
            _ => format!("(!{variable} {} {})", self.pick(&["<<", ">>"]), self.field()),
        }
    }

    pub fn condition_of_values(&mut self) -> String {
        let equality = self.pick(&["==", "!="]);
        match self.rng.u32(..8) {
            0 => format!("{} {} {}", self.point(1), self.pick(&["==", "!=", "<", ">="]), self.point(0)),
            1 => format!("job {equality} {}", self.job()),
            2 => format!("{} {equality} None", self.option()),
            3 | 4 => format!("{} {equality} None", self.pick(&["who", "why", "list"])),
            5 => format!("{}.contains({})", self.list(), self.integer(0)),
            6 => format!("{}.is_empty()", self.list()),
            _ => format!("pose.mode {equality} mode"),
        }
    }

    pub fn statement_of_values(&mut self) -> String {
        match self.rng.u32(..14) {
            0..3 => format!("{} {} {}", self.field(), self.pick(&["=", "+="]), self.integer(1)),
            3 | 4 => format!("{} = {}", self.pick(&["point", "pose.at"]), self.point(2)),
            5 => format!("job = {}", self.job()),
            6 | 7 => format!("{} = {}", self.pick(&["who", "who", "found"]), self.option()),
            8 => format!("found = (Some({}))", self.integer(0)),
            9 => format!("{} = {} + \"c\"", self.pick(&["text", "pose.name"]), self.text()),
            10 | 11 => self.pick(&["who = None", "found = None", "why = None", "list = [2, 1]"]),
            _ => self.pick(&["pose = self.stance()", "pose.marks = list", "pose.mode = mode", "point *= 2"]),
        }
    }
}
