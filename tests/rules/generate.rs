//! Small random trees and rules.

use crate::judge::{Claim, Condition, Term};
use fastrand::Rng;

/// `@` is any node, `?` one that cannot run, and `%` a number.
const INSTANT: &str = "P; P; P; U; flag; level < %; x == %; y > %; x != None; Get (v -> x); Get (v -> y); \
    Try (v -> x); Bump (v <-> y); x = %; x = None; x = y; y = level; y = (y + 1) % 3; y - 1 < 1; x < y; AlwaysFailure";
const LEAVES: &str = "A; A; A; B; B; W; W; W; V (v <- x); Use (v <- x); Wait (time <- 1s); WaitTicks (n <- %); \
    WaitTicks (n <- y); AlwaysRunning; Skip; Skip (when <- flag)";
const GUARDS: &str = "(? && ?); (? || ?); !?; (Parallel { ? ? }); (Finally { ? ? })";
const PARENTS: &str = "Sequence { @ @ }; Sequence { @ @ @ }; Fallback { @ @ }; ReactiveSequence { @ @ }; \
    ReactiveFallback { @ @ }; ReactiveFallback { ? && @  @ }; SequenceWithMemory { @ @ }; Parallel { @ @ }; \
    Parallel (success_count <- 1, failure_count <- 2) { @ @ @ }; Parallel (success_count <- y) { @ @ }; \
    ParallelAll { @ @ }; Race { @ @ }; TryCatch (catch_on_halt <- true) { @ @ }; TryCatch { @ @ @ }; \
    RandomSequence { @ @ }; RandomFallback { #[weight = 0] @  @  #[weight = y] @ }; Finally { @ @ }; Finally { @ @ }; \
    Utility { #[score = y] @  #[score = 1] @ }; Utility (fall_through <- true) { #[score = level] @  #[score = 1] @ }; \
    if (@) { @ } else { @ }; WhileDoElse { @ @ @ }; while (@) { @ }; match y { 0 => @, 1 | 2 => @, _ => @ }; \
    match x { Some(0..=1) => @, _ => @ }; select { while ? => @, _ => @ }; select { if ? => @, while ? => @ }; \
    select { while ? => @, if ? => @, _ => @ }; Inverter { @ }; ForceSuccess { @ }; Repeat (n <- 2) { @ }; \
    Retry (n <- 2) { @ }; Repeat (n <- -1) { @ }; Retry (n <- y) { @ }; KeepRunningUntilFailure { @ }; RunOnce { @ }; \
    Timeout (time <- 2s) { @ }; Timeout (time <- 1s) { @ }; Delay (time <- 1s) { @ }; Cooldown (time <- 2s) { @ }; \
    Every (time <- 2s) { @ }; for x in [1u8, 2] { @ }; twice (n <- y) { @ }; Boss { @ @ }; Skip (when <- y == 0) { @ }; \
    RecoveryNode { @ @ }; PipelineSequence { @ @ }; NonblockingSequence { @ @ }; RoundRobin { @ @ }; \
    RoundRobin (wrap_around <- true) { @ @ }; PipelineSequence { RateController (hz <- 1.0) { @ }  @ }";

pub struct Generator {
    random: Rng,
    /// What a rule may name.
    names: Vec<String>,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Generator { random: Rng::with_seed(seed), names: vec!["main".to_owned()] }
    }

    pub fn tree(&mut self) -> String {
        let depth = self.random.u32(1..=3);
        let body = self.fill(PARENTS, depth - 1);
        format!(
            "#[allow(never_written)]
tree main(in flag: bool, in level: u8 = 1, out x: u8, out y: u8 = 1) = {body}
tree twice(in n, children) = Sequence {{ n > 0  Repeat (n <- 2) {{ children }} }}\n"
        )
    }

    fn fill(&mut self, forms: &str, depth: u32) -> String {
        let forms: Vec<_> = forms.split("; ").collect();
        let (form, mut text) = (forms[self.random.usize(..forms.len())].trim(), String::new());
        let word = form.split(' ').next().unwrap_or(form);
        if ["A", "B", "P", "U", "W", "V", "Get", "Use", "Try", "Wait", "Finally", "Timeout", "twice"]
            .contains(&word)
        {
            self.names.push(word.to_owned());
        }
        for (at, letter) in form.char_indices() {
            text += &match letter {
                '@' => self.node(depth),
                '?' if depth > 0 && self.random.u8(..4) == 0 => self.fill(GUARDS, depth - 1),
                '?' => format!("({})", self.fill(INSTANT, 0)),
                '%' if !form[at..].starts_with("% 3") => self.random.u8(..3).to_string(),
                _ => letter.to_string(),
            };
            // A `(` after a name would start its ports.
            if matches!(letter, '@' | '?') && form[at + 1..].trim_start().starts_with(['@', '?']) {
                text.push(';');
            }
        }
        text
    }

    fn node(&mut self, depth: u32) -> String {
        match self.random.u8(..10) {
            0..5 if depth > 0 => {
                let label = format!("\"n{}\"", self.names.len());
                self.names.push(label.clone());
                format!("(#[name = {label}] {})", self.fill(PARENTS, depth - 1))
            }
            0..8 => format!("({})", self.fill(LEAVES, 0)),
            _ => format!("({})", self.fill(INSTANT, 0)),
        }
    }

    fn term(&mut self, words: &[&'static str]) -> Term {
        let word = words[self.random.usize(..words.len())];
        let known = if word == "write" { vec!["x".to_owned(), "y".to_owned()] } else { self.names.clone() };
        Term(
            word,
            (0..self.random.usize(1..=2)).map(|_| known[self.random.usize(..known.len())].clone()).collect(),
        )
    }

    fn event(&mut self) -> Term {
        self.term(&[
            "start", "start", "success", "success", "failure", "halt", "end", "end", "stuck", "write",
        ])
    }

    fn condition(&mut self, depth: u32) -> Condition {
        match self.random.u8(if depth == 0 { 0..5 } else { 4..10 }) {
            0 | 1 => Condition::Term(self.term(&["running", "active"])),
            2 => match self.random.usize(..4) {
                0 => Condition::Equals("flag", self.random.bool().to_string()),
                which => Condition::Equals(["x", "y", "level"][which - 1], self.random.u8(..3).to_string()),
            },
            3 | 4 => Condition::Term(self.event()),
            5 => Condition::Either([self.condition(depth - 1), self.condition(0)].into()),
            6 => {
                Condition::Both([self.condition(0), Condition::Not(self.condition(depth - 1).into())].into())
            }
            _ => Condition::Both([self.condition(depth - 1), self.condition(0)].into()),
        }
    }

    pub fn claim(&mut self) -> Claim {
        match self.random.u8(..8) {
            0 => Claim::AtMostActive(self.random.usize(1..=2), self.term(&["active"])),
            1..=3 => Claim::Never(self.condition(2)),
            4 => Claim::Since(self.event(), self.event(), self.random.bool().then(|| self.event())),
            5 => Claim::Before(self.event(), self.event(), self.event()),
            6 => Claim::AtMost(self.random.usize(1..=3), self.event(), self.event()),
            _ => Claim::Ends(self.term(&["ends"])),
        }
    }

    pub fn assumption(&mut self) -> Option<Claim> {
        (self.random.u8(..3) == 0).then(|| self.claim()).filter(|claim| !matches!(claim, Claim::Ends(_)))
    }
}
