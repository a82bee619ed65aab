//! Looking through every run for the cheapest that breaks the rule.

pub mod census;
mod cycles;
mod store;

use crate::budget::{Budget, Shortage};
use crate::machine::log::Log;
use crate::machine::{Machine, Setting};
use crate::state::{Cell, State};
use census::Census;
use cycles::Graph;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use store::Store;

/// What each state takes besides its packed bytes: its place in the store, its way there and its place in the queue.
const STATE_BYTES: u64 = 64;
/// What each stretch of a run takes once it is written down and told.
const STRETCH_BYTES: u64 = 1000;

/// A run, as which of the ways on it takes from each state.
#[derive(Default)]
pub struct Path {
    pub ways: Vec<u32>,
    /// If it goes on for ever, how many of those come before the ones that repeat.
    pub repeats_after: Option<usize>,
}

/// A search that did not finish.
pub struct Exhausted {
    pub shortage: Shortage,
    pub census: Census,
}

/// The cheapest way to a state that is known so far.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u64,
    from: u32,
    way: u32,
}

pub struct Search<'a, 'm> {
    machine: Machine<'a, 'm>,
    store: Store,
    arrivals: Vec<Arrival>,
    /// By rank. A state may stand here again under an old cost.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    is_visited: Vec<bool>,
    graph: Graph,
    /// How many turns of the guide some run has kept to.
    pub furthest: usize,
}

impl<'a, 'm> Search<'a, 'm> {
    pub fn new(setting: Setting<'a, 'm>) -> Self {
        let (store, arrivals, queue, is_visited, graph) = Default::default();
        Search { machine: Machine::new(setting), store, arrivals, queue, is_visited, graph, furthest: 0 }
    }

    pub fn run(&mut self, budget: &mut Budget<'_>) -> Result<Option<Path>, Exhausted> {
        self.explore(budget).map_err(|shortage| Exhausted {
            shortage,
            census: Census::of(self.machine.setting.world, &self.store),
        })
    }

    fn explore(&mut self, budget: &mut Budget<'_>) -> Result<Option<Path>, Shortage> {
        let (mut state, mut packed, setting) = (State::default(), Vec::new(), self.machine.setting);
        self.arrive(&mut packed, Arrival { cost: 0, from: 0, way: 0 });
        while let Some(Reverse((_, from))) = self.queue.pop() {
            if std::mem::replace(&mut self.is_visited[from as usize], true) {
                continue;
            }
            state.unpack(self.store.get(from));
            if self.is_goal(&state) {
                let ways = self.ways_to(from);
                budget.hold(self.store.len(), STRETCH_BYTES * ways.len() as u64)?;
                return Ok(Some(Path { ways, repeats_after: None }));
            }
            let is_followed = setting.guide.is_none() && state.get(Cell::FOLLOWED) != 0;
            self.machine.choices.clear();
            for way in 0.. {
                self.machine.run_from(&state);
                self.furthest = self.furthest.max(self.machine.state.get(Cell::GUIDED) as usize);
                if !self.machine.stretch.is_void {
                    let cost = self.arrivals[from as usize].cost.saturating_add(self.machine.stretch.cost);
                    let to = self.arrive(&mut packed, Arrival { cost, from, way });
                    if is_followed {
                        self.graph.add(from, to, way, &mut self.machine.stretch, state.is_between_ticks());
                    }
                }
                budget.spend(self.machine.stretch.steps + 1 + packed.len() as u64 / 16)?;
                let (states, besides) = (self.store.len(), self.graph.bytes() + self.machine.memory());
                budget.hold(states, self.store.packed_bytes() + STATE_BYTES * states as u64 + besides)?;
                if !self.machine.choices.advance() {
                    break;
                }
            }
        }
        let cycle = self.graph.fair_cycle(|state| self.arrivals[state as usize].cost, budget)?;
        let Some((start, repeated)) = cycle else { return Ok(None) };
        let lead = self.ways_to(start);
        budget.hold(self.store.len(), STRETCH_BYTES * (lead.len() + repeated.len()) as u64)?;
        Ok(Some(Path { repeats_after: Some(lead.len()), ways: [lead, repeated].concat() }))
    }

    /// Notes a way to the machine's state.
    fn arrive(&mut self, packed: &mut Vec<u8>, arrival: Arrival) -> u32 {
        self.machine.state.pack(packed);
        let state = self.store.intern(packed);
        match self.arrivals.get_mut(state as usize) {
            Some(known) if known.cost <= arrival.cost || self.is_visited[state as usize] => return state,
            Some(known) => *known = arrival,
            None => {
                self.arrivals.push(arrival);
                self.is_visited.push(false);
            }
        }
        // Any run that keeps to a guide will do, so that search goes deep first.
        let left = |guide: &[u64]| guide.len() as u64 - u64::from(self.machine.state.get(Cell::GUIDED));
        self.queue.push(Reverse((self.machine.setting.guide.map_or(arrival.cost, left), state)));
        state
    }

    fn is_goal(&self, state: &State) -> bool {
        let Setting { guide, claims, .. } = self.machine.setting;
        let is_broken = state.get(Cell::BROKEN) == 1;
        state.is_between_ticks()
            && guide.map_or(is_broken, |guide| {
                state.get(Cell::GUIDED) as usize == guide.len() && (is_broken || claims.is_eventual())
            })
    }

    fn ways_to(&self, mut state: u32) -> Vec<u32> {
        let mut ways = Vec::new();
        while state != 0 {
            let Arrival { from, way, .. } = self.arrivals[state as usize];
            ways.push(way);
            state = from;
        }
        ways.reverse();
        ways
    }
}

/// Makes a run again and writes it down. Also gives how many of its ticks come before those that repeat.
pub fn replay<'m>(setting: Setting<'_, 'm>, path: &Path) -> (Log<'m>, Option<usize>) {
    let (mut machine, mut state, mut log) = (Machine::new(setting), State::default(), Log::default());
    let (mut ticks, mut repeats_from) = (0, None);
    for (place, &way) in path.ways.iter().enumerate() {
        repeats_from = repeats_from.or((path.repeats_after == Some(place)).then_some(ticks));
        ticks += usize::from(state.is_between_ticks());
        machine.choices.clear();
        for _ in 0..way {
            machine.run_from(&state);
            machine.choices.advance();
        }
        machine.log = Some(log);
        machine.run_from(&state);
        log = machine.log.take().unwrap_or_default();
        state.copy(&machine.state);
    }
    (log, repeats_from)
}
