//! Seeded random trees of the nodes in sleepers.btc.

use fastrand::Rng;

pub fn random(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), ids: 0, has_subtree: false };
    let part = writer.node(2);
    writer.has_subtree = true;
    let depth = writer.rng.u32(2..5);
    let main = writer.node(depth);
    // A root that has ended is always due, so most rest for a while.
    let main = match writer.rng.u32(..4) {
        0 => main,
        1 => format!("Repeat (n <- -1) {{ ForceSuccess {{ {main} }} }}"),
        _ => format!("Sequence {{ ForceSuccess {{ {main} }} Wait (time <- 70ms) }}"),
    };
    format!(
        "tree main(inout n: i32 = 0, inout m: i32 = 1) = {main}\n\
         tree part(inout n: i32, in k: i32) = Sequence {{ var m = 2  k >= 0  {part} }}\n"
    )
}

struct Writer {
    rng: Rng,
    ids: u32,
    has_subtree: bool,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn id(&mut self) -> String {
        self.ids += 1;
        format!("id <- {}", self.ids)
    }

    fn variable(&mut self) -> &'static str {
        self.pick(&["n", "m"])
    }

    fn time(&mut self) -> &'static str {
        self.pick(&["0ms", "10ms", "25ms", "40ms", "75ms", "120ms", "300ms", "20ms * (m as u32 % 4)"])
    }

    /// A node that cannot run.
    fn guard(&mut self) -> String {
        let (id, variable, number) = (self.id(), self.variable(), self.rng.u32(..3));
        match self.rng.u32(..24) {
            0..6 => format!("Fact ({id})"),
            6..9 => format!("Chime ({id})"),
            9 => format!("Look ({id})"),
            10..13 => format!("({variable} > {number})"),
            13 => format!("(self.level() > {number})"),
            14 => format!("(self.noise() > {number})"),
            15 | 16 => format!("Sense ({id}, n -> {variable})"),
            17 => format!("Sequence {{ {variable} = {number} }}"),
            18 => format!("Sequence {{ {variable} = (n + m + 1) % 5 }}"),
            19 => format!("Every (time <- {}) {{ {} }}", self.time(), self.guard()),
            20 => format!("Cooldown (time <- {}) {{ {} }}", self.time(), self.guard()),
            21 => format!("Inverter {{ {} }}", self.guard()),
            _ => format!("{} {{ {} {} }}", self.pick(&["Sequence", "Fallback"]), self.guard(), self.guard()),
        }
    }

    fn leaf(&mut self) -> String {
        let (id, variable) = (self.id(), self.variable());
        match self.rng.u32(..24) {
            0..3 => format!("Job ({id})"),
            3 | 4 => format!("Job ({id}, to <- {variable})"),
            5 => format!("Job ({id}, done -> {variable})"),
            6..8 => format!("Call ({id})"),
            8..11 => format!("Slow ({id})"),
            11..14 => format!("Wait (time <- {})", self.time()),
            14 => format!("Busy ({id}, n -> {variable})"),
            15 => format!("Heavy ({id})"),
            16 => self.pick(&["AlwaysRunning", "WaitTicks (n <- 2)"]).to_owned(),
            17 | 18 if self.has_subtree => {
                format!("part (n <-> {variable}, k <- {})", self.pick(&["1", "m + 1"]))
            }
            _ => self.guard(),
        }
    }

    fn children(&mut self, depth: u32, count: u32, before: &str) -> String {
        let rated = |writer: &mut Self| match before {
            "" => String::new(),
            _ => format!("#[{before} = {}]", writer.pick(&["1.0", "2.0", "n as f64", "self.level() as f64"])),
        };
        (0..count).map(|_| format!("{} {} ", rated(self), self.node(depth))).collect()
    }

    fn node(&mut self, depth: u32) -> String {
        if depth == 0 || self.rng.u32(..6) == 0 {
            return self.leaf();
        }
        let (depth, some) = (depth - 1, self.rng.u32(2..4));
        let (head, count, rating) = match self.rng.u32(..36) {
            0..5 => {
                (self.pick(&["Sequence", "Sequence", "Fallback", "SequenceWithMemory"]).to_owned(), some, "")
            }
            5..10 => (self.pick(&["ReactiveSequence", "ReactiveFallback"]).to_owned(), some, ""),
            10..13 => (
                self.pick(&["Parallel", "Race", "ParallelAll", "Parallel (success_count <- 1)"]).to_owned(),
                some,
                "",
            ),
            13 | 14 => (
                self.pick(&["Finally", "Finally", "TryCatch", "TryCatch (catch_on_halt <- true)"]).to_owned(),
                2,
                "",
            ),
            15 => (self.pick(&["WhileDoElse", "IfThenElse"]).to_owned(), 3, ""),
            16..20 => {
                let timer = self.pick(&["Timeout", "Timeout", "Delay", "Cooldown", "Every"]);
                (format!("{timer} (time <- {})", self.time()), 1, "")
            }
            20 | 21 => {
                let loops =
                    ["Repeat (n <- 3)", "Retry (n <- 2)", "Repeat (n <- m)", "KeepRunningUntilFailure"];
                (self.pick(&loops).to_owned(), 1, "")
            }
            22 => (self.pick(&["Inverter", "RunOnce", "ForceFailure"]).to_owned(), 1, ""),
            23 => (self.pick(&["Utility", "Utility (fall_through <- true)"]).to_owned(), some, "score"),
            24 => (self.pick(&["RandomSequence", "RandomFallback"]).to_owned(), some, ""),
            25 => (format!("{} ({})", self.pick(&["Gate", "Gate", "Turns"]), self.id()), some, ""),
            26 => {
                let (subject, arms) =
                    (self.pick(&["n", "m", "self.level()"]), [(); 3].map(|()| self.node(depth)));
                return format!("match {subject} {{ 0 => {}, 1 => {}, _ => {} }}", arms[0], arms[1], arms[2]);
            }
            28 | 29 => {
                (self.pick(&["PipelineSequence", "NonblockingSequence", "RoundRobin"]).to_owned(), some, "")
            }
            30 => (
                self.pick(&["RecoveryNode", "PersistentSequence (current_child_idx <-> m)"]).to_owned(),
                2,
                "",
            ),
            31 if self.rng.bool() => ("Skip (when <- n > 1)".to_owned(), 1, ""),
            31 => {
                let (limited, rest) = (self.node(depth), self.node(depth));
                return format!("PipelineSequence {{ RateController (hz <- 8.0) {{ {limited} }} {rest} }}");
            }
            27 => (format!("{} ({})", self.pick(&["if", "while"]), self.guard()), 1, ""),
            _ => return self.select(depth, some),
        };
        format!("{head} {{ {}}}", self.children(depth, count, rating))
    }

    fn select(&mut self, depth: u32, arms: u32) -> String {
        let arm = |_| format!("{} ({}) => {}, ", self.pick(&["if", "while"]), self.guard(), self.node(depth));
        let guarded: String = (1..arms).map(arm).collect();
        format!("select {{ {guarded}_ => {} }}", self.node(depth))
    }
}
