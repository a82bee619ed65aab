//! Finding a run that goes round for ever, although all that it waits for comes in the end.

use crate::budget::{Budget, Shortage};
use crate::machine::{Patience, Stretch};
use crate::state::Cell;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

#[derive(Clone, Copy)]
struct Link {
    from: u32,
    to: u32,
    way: u32,
    /// A place in `Graph::patiences`.
    patience: u32,
    starts_tick: bool,
}

/// The stretches during which the followed node is active. Those from one state stand together.
#[derive(Default)]
pub struct Graph {
    links: Vec<Link>,
    patiences: Vec<Vec<Patience>>,
    places: FxHashMap<Vec<Patience>, u32>,
}

/// For each state, the range of the links that leave it.
fn index(links: &[Link]) -> FxHashMap<u32, (usize, usize)> {
    let mut ranges = FxHashMap::default();
    for (place, link) in links.iter().enumerate() {
        ranges.entry(link.from).or_insert((place, place)).1 = place + 1;
    }
    ranges
}

impl Graph {
    /// With what looking for a cycle will take.
    pub fn bytes(&self) -> u64 {
        64 * self.links.len() as u64 + 128 * self.patiences.len() as u64
    }

    pub fn add(&mut self, from: u32, to: u32, way: u32, stretch: &mut Stretch, starts_tick: bool) {
        stretch.patience.sort_unstable();
        stretch.patience.dedup();
        let patience = self.places.get(&stretch.patience).copied().unwrap_or_else(|| {
            self.places.insert(stretch.patience.clone(), self.patiences.len() as u32);
            self.patiences.push(stretch.patience.clone());
            self.patiences.len() as u32 - 1
        });
        self.links.push(Link { from, to, way, patience, starts_tick });
    }

    fn patience(&self, link: &Link) -> impl Iterator<Item = Patience> {
        self.patiences[link.patience as usize].iter().copied()
    }

    fn renewed(&self, links: &[Link]) -> FxHashSet<Cell> {
        let all = links.iter().flat_map(|link| self.patience(link));
        all.filter_map(|patience| if let Patience::Renews(cell) = patience { Some(cell) } else { None })
            .collect()
    }

    /// Something that a link waits for, and that is not renewed.
    fn in_vain(&self, link: &Link, renewed: &FxHashSet<Cell>) -> Option<Cell> {
        let waits = |patience| if let Patience::Waits(cell) = patience { Some(cell) } else { None };
        self.patience(link).filter_map(waits).find(|cell| !renewed.contains(cell))
    }

    /// The cheapest state between ticks that lies on such a cycle, and the ways round it.
    pub fn fair_cycle(
        &mut self,
        cost: impl Fn(u32) -> u64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(u32, Vec<u32>)>, Shortage> {
        let (mut open, mut best) = (vec![std::mem::take(&mut self.links)], None::<(u32, Vec<Link>)>);
        while let Some(links) = open.pop() {
            budget.spend(4 * links.len() as u64)?;
            for mut component in components(&links) {
                let (renewed, count) = (self.renewed(&component), component.len());
                component.retain(|link| self.in_vain(link, &renewed).is_none());
                let starts = component.iter().filter(|link| link.starts_tick).map(|link| link.from);
                match starts.min_by_key(|&state| (cost(state), state)) {
                    Some(_) if component.len() < count => open.push(component),
                    Some(start) if best.as_ref().is_none_or(|(known, _)| cost(start) < cost(*known)) => {
                        best = Some((start, component))
                    }
                    Some(_) | None => {}
                }
            }
        }
        let Some((start, component)) = best else { return Ok(None) };
        let (ranges, mut cycle) = (index(&component), Vec::new());
        let mut tour = |cycle: &mut Vec<Link>, wanted: &dyn Fn(&Link) -> bool| {
            cycle.extend(shortest(&component, &ranges, start, wanted));
            if let Some(at) = cycle.last().map(|link| link.to).filter(|&at| at != start) {
                cycle.extend(shortest(&component, &ranges, at, &|link| link.to == start));
            }
            budget.spend(component.len() as u64)
        };
        tour(&mut cycle, &|link| link.to == start)?;
        loop {
            let renewed = self.renewed(&cycle);
            let Some(cell) = cycle.iter().find_map(|link| self.in_vain(link, &renewed)) else { break };
            tour(&mut cycle, &|link| self.patience(link).any(|patience| patience == Patience::Renews(cell)))?;
        }
        Ok(Some((start, cycle.iter().map(|link| link.way).collect())))
    }
}

/// The links from a state up to the nearest that is wanted, by ticks and then by links.
fn shortest(
    links: &[Link],
    ranges: &FxHashMap<u32, (usize, usize)>,
    start: u32,
    wanted: &dyn Fn(&Link) -> bool,
) -> Vec<Link> {
    let mut came_by: FxHashMap<u32, Link> = FxHashMap::default();
    let (mut this_tick, mut next_tick) = (VecDeque::from([start]), VecDeque::new());
    while let Some(state) = this_tick.pop_front() {
        for link in &links[ranges[&state].0..ranges[&state].1] {
            if wanted(link) {
                let back = std::iter::successors(Some(*link), |link| came_by.get(&link.from).copied());
                return back.collect::<Vec<_>>().into_iter().rev().collect();
            }
            if link.to != start && !came_by.contains_key(&link.to) {
                came_by.insert(link.to, *link);
                if links[ranges[&link.to].0].starts_tick { &mut next_tick } else { &mut this_tick }
                    .push_back(link.to);
            }
        }
        if this_tick.is_empty() {
            std::mem::swap(&mut this_tick, &mut next_tick);
        }
    }
    unreachable!("each link of a component can be reached from each of its states")
}

/// The links within each strongly connected component, by Tarjan's method.
fn components(links: &[Link]) -> Vec<Vec<Link>> {
    let ranges = index(links);
    // A state's order of discovery, which is also its place in `lows` and `homes`.
    let mut orders: FxHashMap<u32, usize> = FxHashMap::default();
    let (mut lows, mut homes, mut unplaced, mut count) =
        (Vec::new(), Vec::<Option<usize>>::new(), Vec::new(), 0);
    for root in links.iter().map(|link| link.from) {
        let (mut path, mut found) = (Vec::new(), Some(root).filter(|root| !orders.contains_key(root)));
        loop {
            if let Some(state) = found.take() {
                let (order, (first, end)) = (lows.len(), ranges.get(&state).copied().unwrap_or_default());
                orders.insert(state, order);
                lows.push(order);
                homes.push(None);
                unplaced.push(order);
                path.push((order, first..end));
            }
            let Some((order, rest)) = path.last_mut() else { break };
            let order = *order;
            if let Some(link) = rest.next() {
                match orders.get(&links[link].to) {
                    Some(&other) if homes[other].is_none() => lows[order] = lows[order].min(other),
                    Some(_) => {}
                    None => found = Some(links[link].to),
                }
                continue;
            }
            path.pop();
            if lows[order] == order {
                let first = unplaced.partition_point(|&other| other < order);
                unplaced.drain(first..).for_each(|other| homes[other] = Some(count));
                count += 1;
            } else if let Some(&(parent, _)) = path.last() {
                lows[parent] = lows[parent].min(lows[order]);
            }
        }
    }
    let mut components = vec![Vec::new(); count];
    for link in links {
        let [from, to] = [link.from, link.to].map(|state| homes[orders[&state]]);
        from.filter(|_| from == to).into_iter().for_each(|home| components[home].push(*link));
    }
    components.retain(|component| !component.is_empty());
    components
}
