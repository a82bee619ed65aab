//! What an edit of the trees did to all the units together.

use crate::brain::tree_name;
use crate::world::Unit;
use bracetree::edit::Report;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// Displays as a line for each thing halted or lost, with the number of units that it befell.
#[derive(Default)]
pub struct Changes {
    pub interrupted: usize,
    lines: BTreeMap<String, usize>,
}

impl Changes {
    pub fn add(&mut self, unit: &Unit, report: &Report) {
        self.interrupted += usize::from(!report.halted().is_empty());
        if !report.is_empty() {
            let lines: BTreeSet<_> =
                report.to_string().lines().map(|line| format!("{}: {line}", tree_name(unit))).collect();
            lines.into_iter().for_each(|line| *self.lines.entry(line).or_default() += 1);
        }
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|(line, units)| writeln!(f, "{units:4} in {line}"))
    }
}
