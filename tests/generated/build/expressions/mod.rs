//! Random typed expressions.

mod values;

use fastrand::Rng;

pub use values::VALUES;

/// The variables that every generated tree has, apart from its integers.
pub const VARIABLES: [(&str, &str); 8] = [
    ("spot", "Spot"),
    ("list", "Vec<i32>"),
    ("text", "String"),
    ("mode", "Mode"),
    ("flag", "bool"),
    ("x", "f64"),
    ("time", "Duration"),
    ("byte", "u8"),
];

pub struct Expressions {
    pub rng: Rng,
    /// The `i32` variables of the tree being written. All but `a` may be written.
    pub integers: &'static [&'static str],
    /// Whether the tree uses Rust's own values. One that does not is compiled differently.
    pub has_values: bool,
}

impl Expressions {
    pub fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.rng.usize(..choices.len())].to_owned()
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    pub fn writable(&mut self) -> String {
        let writable: Vec<_> = self.integers.iter().copied().filter(|&name| name != "a").collect();
        self.pick(&writable)
    }

    pub fn integer(&mut self, depth: u32) -> String {
        if self.turns_to_values() {
            return self.integer_of_values(depth);
        }
        match self.rng.u32(..if depth == 0 { 6 } else { 10 }) {
            0..3 => self.pick(self.integers),
            3 | 4 => self.rng.i32(-1..4).to_string(),
            5 => self.pick(&["LIMIT", "LIMIT", "2147483647"]),
            6 => format!("-({})", self.pick(self.integers)),
            _ => {
                let operator = self.pick(&["+", "+", "-", "*", "/", "%"]);
                format!("({} {operator} {})", self.pick(self.integers), self.integer(depth - 1))
            }
        }
    }

    /// An integer that is not a literal, so that it may be out of any range.
    pub fn computed(&mut self) -> String {
        let variable = if self.turns_to_values() {
            self.pick(&["self.level(0)", "point.x"])
        } else {
            self.pick(self.integers)
        };
        if self.one_in(2) { variable } else { format!("{variable} % 3 + 1") }
    }

    pub fn float(&mut self) -> String {
        self.pick(&["x", "0.5", "2.0", "x * 2.0 - 1.0", "-x", "1.0 / x"])
    }

    pub fn time(&mut self) -> String {
        if self.turns_to_values() {
            return self.pick(&["time * x", "10ms * (self.level(2) as f32)", "time / 1.5"]);
        }
        self.pick(&["0ms", "10ms", "25ms", "40ms", "time", "time * 2", "time - 15ms", "time / 2 + 5ms"])
    }

    pub fn text(&mut self) -> String {
        if self.turns_to_values() {
            return self.pick(&["pose.name", "pose.label()", "self.reply(text)", "self.stance().label()"]);
        }
        self.pick(&["text", "text", "\"a\"", "\"b\""])
    }

    pub fn condition(&mut self, depth: u32) -> String {
        if self.turns_to_values() {
            return self.condition_of_values();
        }
        let compare = self.pick(&["==", "!=", "<", "<=", ">", ">="]);
        match self.rng.u32(..if depth == 0 { 8 } else { 11 }) {
            0..3 => format!("{} {compare} {}", self.pick(self.integers), self.integer(1)),
            3 => format!("x {compare} {}", self.float()),
            4 => format!("text {compare} {}", self.text()),
            5 => format!("mode {compare} Mode::Mid"),
            6 => format!("time {compare} {}", self.time()),
            7 => self.pick(&["flag", "flag == false", "byte * 2 > 100"]),
            8 => format!("!({})", self.condition(depth - 1)),
            _ => format!(
                "({}) {} ({})",
                self.condition(depth - 1),
                self.pick(&["&&", "||"]),
                self.condition(depth - 1)
            ),
        }
    }

    pub fn statement(&mut self) -> String {
        match self.rng.u32(..10) {
            0..3 => format!("{} = {}", self.writable(), self.integer(2)),
            3 | 4 => format!("{} {} {}", self.writable(), self.pick(&["+=", "-="]), self.integer(0)),
            5 => format!("flag = {}", self.condition(2)),
            6 => format!("x = {}", self.float()),
            7 => format!("text = {}", self.text()),
            8 => format!("time = {}", self.time()),
            _ => self.pick(&["mode = Mode::High", "spot = HOME", "byte += 90"]),
        }
    }
}
