//! Agents, listed by the stretch of time that their deadline lies in.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::mem;

/// How many stretches ahead are found by their place, and not by a search.
const NEAR: usize = 4096;

#[derive(Default)]
pub(super) struct Calendar {
    /// The lists of the stretches from `first` on.
    near: VecDeque<Vec<u32>>,
    first: u64,
    others: BTreeMap<u64, Vec<u32>>,
    listed: usize,
}

impl Calendar {
    pub fn listed(&self) -> usize {
        self.listed
    }

    #[inline]
    pub fn list(&mut self, stretch: u64, agent: u32) {
        self.listed += 1;
        let place = stretch.checked_sub(self.first).and_then(|place| usize::try_from(place).ok());
        match place.and_then(|place| self.near.get_mut(place)) {
            Some(agents) => agents.push(agent),
            None => self.beyond(stretch, place).push(agent),
        }
    }

    /// The list of a stretch that is not yet among the near ones.
    fn beyond(&mut self, stretch: u64, place: Option<usize>) -> &mut Vec<u32> {
        let Some(place) = place.filter(|&place| place < NEAR) else {
            return self.others.entry(stretch).or_default();
        };
        self.near.resize_with(place + 1, Vec::new);
        &mut self.near[place]
    }

    /// Moves the agents of every stretch up to `now`, and of that one, to `taken`.
    pub fn take(&mut self, now: u64, taken: &mut Vec<u32>) {
        let before = taken.len();
        (self.first..=now).zip(&mut self.near).for_each(|(_, agents)| taken.extend(mem::take(agents)));
        while let Some(agents) = self.others.first_entry().filter(|entry| *entry.key() <= now) {
            taken.extend(agents.remove());
        }
        self.listed -= taken.len() - before;
        self.near.drain(..now.saturating_sub(self.first).min(self.near.len() as u64) as usize);
        self.first = self.first.max(now);
    }

    /// Keeps one of each entry that still stands.
    pub fn tidy(&mut self, stands: impl Fn(u64, u32) -> bool) {
        let near = (self.first..).zip(&mut self.near);
        self.listed = 0;
        for (stretch, agents) in
            near.chain(self.others.iter_mut().map(|(stretch, agents)| (*stretch, agents)))
        {
            agents.retain(|&agent| stands(stretch, agent));
            agents.sort_unstable();
            agents.dedup();
            agents.shrink_to_fit();
            self.listed += agents.len();
        }
        self.others.retain(|_, agents| !agents.is_empty());
    }
}
