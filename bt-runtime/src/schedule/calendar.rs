//! Agents, listed by the stretch of time that their deadline lies in.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;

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
        match stretch.checked_sub(self.first).filter(|&place| place < NEAR as u64) {
            Some(place) => {
                let place = place as usize;
                if place >= self.near.len() {
                    self.near.resize_with(place + 1, Vec::new);
                }
                self.near[place].push(agent);
            }
            None => self.others.entry(stretch).or_default().push(agent),
        }
    }

    /// Lets `sift` take agents from each list up to that of the stretch `now`. It must empty the earlier ones.
    pub fn advance(&mut self, now: u64, mut sift: impl FnMut(u64, &mut Vec<u32>)) {
        let near = (self.first..=now).zip(&mut self.near);
        for (stretch, agents) in
            near.chain(self.others.range_mut(..=now).map(|(stretch, agents)| (*stretch, agents)))
        {
            self.listed -= agents.len();
            sift(stretch, agents);
            self.listed += agents.len();
        }
        self.near.drain(..now.saturating_sub(self.first).min(self.near.len() as u64) as usize);
        self.first = self.first.max(now);
        while let Some(emptied) = self.others.first_entry().filter(|entry| entry.get().is_empty()) {
            emptied.remove();
        }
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
