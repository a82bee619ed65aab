//! Writes that come, in one tick, after a node which the next tick calls again with that variable.

use bracetree_runtime::engine::Habits;
use std::ops::Range;

/// The uses of each variable of a whole tree.
#[derive(Default)]
pub(super) struct Watches(Vec<Uses>);

#[derive(Default)]
struct Uses {
    /// The ids of the nodes that come after one which would read it again.
    after_readers: Vec<Range<u32>>,
    /// The same for each node that would write it again.
    after_writers: Vec<(u32, Range<u32>)>,
    /// In order of id.
    writers: Vec<u32>,
}

impl Watches {
    pub fn add_variable(&mut self) -> usize {
        self.0.push(Uses::default());
        self.0.len() - 1
    }

    pub fn read(&mut self, variable: usize, later: &[Range<u32>]) {
        self.0[variable].after_readers.extend(later.iter().filter(|ids| !ids.is_empty()).cloned());
    }

    pub fn write(&mut self, variable: usize, node: u32, later: &[Range<u32>]) {
        let uses = &mut self.0[variable];
        uses.writers.push(node);
        uses.after_writers.extend(later.iter().filter(|ids| !ids.is_empty()).map(|ids| (node, ids.clone())));
    }

    pub fn mark(self, habits: &mut [Habits]) {
        let mut bit = 1u32;
        for Uses { after_readers, after_writers, writers } in self.0 {
            for node in within(&writers, after_readers) {
                habits[node as usize].flags |= Habits::UNSETTLES;
            }
            let contesting = within(&writers, after_writers.iter().map(|(_, ids)| ids.clone()).collect());
            if contesting.is_empty() {
                continue;
            }
            contesting.into_iter().for_each(|node| habits[node as usize].contests |= bit);
            after_writers.into_iter().for_each(|(node, _)| habits[node as usize].claims |= bit);
            // Variables that share a bit only cost a poll too many.
            bit = bit.rotate_left(1);
        }
    }
}

/// Those of some rising ids that lie in any of the ranges.
fn within(ids: &[u32], mut ranges: Vec<Range<u32>>) -> Vec<u32> {
    ranges.sort_unstable_by_key(|range| range.start);
    let (mut ranges, mut end) = (ranges.into_iter().peekable(), 0);
    let is_within = |id: &u32| {
        while let Some(range) = ranges.next_if(|range| range.start <= *id) {
            end = end.max(range.end);
        }
        *id < end
    };
    ids.iter().copied().filter(is_within).collect()
}
