//! What a proof may spend. It is counted and not measured, so a verdict is the same on every machine.

use std::sync::atomic::{AtomicBool, Ordering};

/// The steps that one rule may take. A step is about one op of the tree.
pub const STEPS: u64 = 50_000_000;
/// The bytes that one search may hold.
pub const BYTES: u64 = 256_000_000;
/// How many rules' worth of steps all the rules of a program may take together.
pub const RULES: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    Steps,
    Memory,
    Cancelled,
}

pub struct Budget<'a> {
    pub steps: u64,
    pub bytes: u64,
    pub spent: u64,
    /// The most that any search has held.
    pub most_states: usize,
    pub most_bytes: u64,
    pub cancelled: Option<&'a AtomicBool>,
}

impl Budget<'_> {
    pub fn spend(&mut self, steps: u64) -> Result<(), Shortage> {
        self.spent += steps;
        if self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Shortage::Cancelled);
        }
        if self.spent > self.steps { Err(Shortage::Steps) } else { Ok(()) }
    }

    pub fn hold(&mut self, states: usize, bytes: u64) -> Result<(), Shortage> {
        (self.most_states, self.most_bytes) = (self.most_states.max(states), self.most_bytes.max(bytes));
        if bytes > self.bytes { Err(Shortage::Memory) } else { Ok(()) }
    }
}
