//! What becomes of one running state.

use super::matching::Matching;
use super::report::{Reason, Report};
use super::shape::{Held, Shape};
use crate::engine::outline::{Mark, Trait};
use crate::engine::progress::Position;
use crate::engine::{Plan, Stop, WHOLE};
use alloc::vec::Vec;
use core::ops::Range;

impl Position {
    /// All the running nodes, in rising order.
    pub fn running(&self, tree: &Shape) -> Vec<u32> {
        let mut running = Vec::with_capacity(8);
        for &innermost in &self.innermost {
            let (known, last) = (running.len(), running.last().copied());
            let path = core::iter::successors(Some(innermost), |&node| tree.parent(node));
            running.extend(path.take_while(|&node| Some(node) > last));
            running[known..].reverse();
        }
        running
    }
}

/// How an agent gets from the old tree to the new one.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// Where the new tree is.
    pub to: Position,
    /// The old nodes that were running.
    pub running: Vec<u32>,
    /// Those that are not halted, in rising order, and whether each keeps what it holds for its run.
    kept: Vec<(u32, bool)>,
    /// The new nodes that start again.
    restarts: Vec<u32>,
    /// The old cleanups that run on through a halt of the whole tree.
    cleanups: Vec<Range<u32>>,
    /// Whether the whole tree must stop, since a halt that may take time lets nothing else go on.
    pub stops_all: bool,
    /// Whether the running nodes stand to each other as they did, so that a stop among them can go on.
    pub is_intact: bool,
}

impl Route {
    fn keeping(&self, node: u32) -> Option<bool> {
        self.kept.binary_search_by_key(&node, |&(kept, _)| kept).ok().map(|at| self.kept[at].1)
    }

    /// Whether an old node that was running is not halted.
    pub fn spares(&self, node: u32) -> bool {
        self.keeping(node).is_some()
    }

    /// Whether it also goes on from where it was, and does not start again.
    pub fn goes_on(&self, node: u32) -> bool {
        self.keeping(node) == Some(true)
    }

    /// Whether it is in the new tree only to be halted there.
    pub fn only_halts(&self, node: u32) -> bool {
        self.stops_all && !self.cleanups.iter().any(|cleanup| cleanup.contains(&node))
    }

    /// Whether an old value goes on to its heir, if it has one.
    pub fn carries(&self, value: Held<'_>) -> bool {
        !value.is(Mark::Run) || value.node.is_some_and(|node| self.goes_on(node))
    }

    /// The old nodes that are halted, each after those beneath it.
    pub fn halted(&self, old: &Shape) -> Vec<u32> {
        let mut halted: Vec<_> = self.running.iter().copied().filter(|&node| !self.spares(node)).collect();
        halted.sort_unstable_by_key(|&node| (old.end(node), core::cmp::Reverse(node)));
        halted
    }

    /// The same state, when all of it is halted.
    #[must_use]
    pub fn stopping_all(&self) -> Route {
        Route { running: self.running.clone(), restarts: [0].into(), stops_all: true, ..Route::default() }
    }
}

struct Router<'a> {
    matching: &'a Matching,
    from: &'a Position,
    /// Whether the new tree is entered only to be halted.
    is_for_halt: bool,
    route: Route,
}

impl Matching {
    /// What goes on. If [`Route::stops_all`], nothing does.
    pub fn route(&self, from: &Position) -> Route {
        let mut route = self.follow(from, false);
        if route.running.iter().any(|&node| self.old.is(node, Trait::Slow) && !route.spares(node)) {
            return route.stopping_all();
        }
        let stands_alike = |&(node, _): &(u32, bool)| {
            self.to_new(node).is_some_and(|heir| {
                self.old.parent(node).map(|parent| self.to_new(parent)) == self.new.parent(heir).map(Some)
                    && [Trait::Regions, Trait::Lingers]
                        .into_iter()
                        .all(|fact| self.old.is(node, fact) == self.new.is(heir, fact))
            })
        };
        let is_in_order = route.kept.iter().map(|&(node, _)| self.to_new(node)).is_sorted();
        route.is_intact = is_in_order && route.kept.iter().all(stands_alike);
        route
    }

    /// As much of a state as the new tree can hold, so that a halt there reaches its wind-downs and cleanups.
    pub fn route_for_halt(&self, from: &Position) -> Route {
        Route { stops_all: true, ..self.follow(from, true) }
    }

    fn follow(&self, from: &Position, is_for_halt: bool) -> Route {
        let route = Route { running: from.running(&self.old), ..Route::default() };
        let mut router = Router { matching: self, from, is_for_halt, route };
        if !from.innermost.is_empty() && !router.carry(0) {
            router.route.restarts.push(0);
        }
        let mut route = router.route;
        route.kept.sort_unstable();
        route.to.innermost.sort_unstable();
        route.to.starting.sort_unstable();
        route
    }

    /// A stop of the old tree, in the new one. The route must be intact.
    pub fn stop(&self, stop: Stop) -> Stop {
        let issuer = stop.from().checked_sub(1).filter(|&issuer| issuer < self.old.node_count());
        let Some((issuer, heir)) = issuer.and_then(|issuer| Some((issuer, self.to_new(issuer)?))) else {
            return Stop::new(WHOLE, Plan::Open, stop.phase(), stop.has_failed());
        };
        let plan = match stop.plan() {
            Plan::Arm(arm) => self.arm(issuer, heir, arm).map_or(Plan::Open, Plan::Arm),
            plan @ (Plan::Open | Plan::Succeed | Plan::Fail) => plan,
        };
        Stop::new(heir + 1, plan, stop.phase(), stop.has_failed())
    }

    /// The number that an `if` arm of a `select` now has.
    fn arm(&self, select: u32, heir: u32, arm: u32) -> Option<u32> {
        let body = self
            .old
            .children(select)
            .filter(|&child| self.old.is(child, Trait::Guarded))
            .nth(arm as usize)?;
        let new_body = self.to_new(body).filter(|_| self.verdict(body).fault.is_none())?;
        let mut bodies = self.new.children(heir).filter(|&child| self.new.is(child, Trait::Guarded));
        bodies.position(|child| child == new_body && self.new.is(child, Trait::Latched)).map(|arm| arm as u32)
    }

    /// What a route halts and loses.
    pub fn report(&self, route: &Route) -> Report {
        let mut report = self.report_of_run(route);
        self.dropped
            .iter()
            .for_each(|&index| report.add_lost_value(&self.old, self.old.value(index as usize)));
        report
    }

    /// The same, but for what every agent loses wherever it is.
    pub fn report_of_run(&self, route: &Route) -> Report {
        let mut report = Report::default();
        for node in route.halted(&self.old) {
            let reason = match self.verdict(node).fault {
                Some(fault) => fault,
                None if self.to_new(node).is_none() => Reason::Gone,
                None if route.stops_all => Reason::Stop,
                None => Reason::Branch,
            };
            report.add_halted(&self.old, node, reason);
        }
        route.restarts.iter().for_each(|&node| report.add_restart(&self.new, node));
        let of_runs =
            route.kept.iter().filter(|(_, keeps)| *keeps).flat_map(|&(node, _)| self.old.values_of(node));
        let of_runs =
            of_runs.filter(|&held| held.is(Mark::Run) && !held.is(Mark::Quiet) && self.heir(held).is_none());
        of_runs.for_each(|held| report.add_lost_value(&self.old, held));
        report
    }
}

impl Router<'_> {
    fn lengths(&self) -> [usize; 4] {
        let Route { to, kept, restarts, .. } = &self.route;
        [to.innermost.len(), to.starting.len(), kept.len(), restarts.len()]
    }

    fn rewind(&mut self, [innermost, starting, kept, restarts]: [usize; 4]) {
        self.route.to.innermost.truncate(innermost);
        self.route.to.starting.truncate(starting);
        self.route.kept.truncate(kept);
        self.route.restarts.truncate(restarts);
    }

    /// Puts the running node at a place in `running` into the new tree, with what it can of those beneath it. Gives
    /// `false`, and adds nothing, if its parent must start it again or do without it.
    fn carry(&mut self, at: usize) -> bool {
        let (matching, old, node) = (self.matching, &*self.matching.old, self.route.running[at]);
        let (verdict, heir) = (matching.verdict(node), matching.to_new(node));
        if if self.is_for_halt { heir.is_some() && !verdict.fits } else { verdict.fault.is_some() } {
            return false;
        }
        let has_regions =
            heir.is_some_and(|heir| old.is(node, Trait::Regions) && matching.new.is(heir, Trait::Regions));
        let (start, mut carried, mut cut) = (self.lengths(), Vec::new(), Vec::new());
        let mut next = at + 1;
        while let Some(&child) = self.route.running.get(next).filter(|&&child| child < old.end(node)) {
            // Without regions there is room for one. The later of two is the one that is stopping.
            if !has_regions && !carried.is_empty() {
                self.rewind(start);
                cut.append(&mut carried);
            }
            // No halt cuts a cleanup short, so what is carried there must be fit to run.
            let runs_on =
                self.is_for_halt && has_regions && old.is(node, Trait::Finally) && old.position(child) == 1;
            self.route.cleanups.extend(runs_on.then(|| child..old.end(child)));
            self.is_for_halt &= !runs_on;
            if self.carry(next) { &mut carried } else { &mut cut }.push(child);
            self.is_for_halt |= runs_on;
            next += self.route.running[next..].partition_point(|&beneath| beneath < old.end(child));
        }
        if self.is_for_halt {
            return self.hold_for_halt(node, !carried.is_empty(), cut.first().copied());
        }
        let was_at_threshold = old.is(node, Trait::Threshold) && carried.is_empty() && cut.is_empty();
        let goes_on = match heir {
            Some(heir) if has_regions => self.seat_children(node, heir, &carried, cut),
            _ if !carried.is_empty() => cut.is_empty(),
            // It was a control only because a child lingered, and has started none since an edit.
            Some(_) if was_at_threshold || old.is(node, Trait::Regions) && cut.is_empty() => false,
            Some(heir) if matching.new.is(heir, if cut.is_empty() { Trait::Point } else { Trait::Loops }) => {
                self.route.to.innermost.push(heir);
                self.route.restarts.extend((!cut.is_empty()).then_some(heir));
                true
            }
            Some(_) | None => false,
        };
        if !goes_on {
            self.rewind(start);
        }
        let stays = goes_on || heir.is_some_and(|heir| self.start_again(heir));
        self.route.kept.extend(stays.then_some((node, goes_on)));
        stays
    }

    /// Leaves the new tree about to start a node that has lost its children, if it can wait there.
    fn start_again(&mut self, node: u32) -> bool {
        let (new, to) = (&*self.matching.new, &mut self.route.to);
        // A user's node must be told, and a random one draws its order as its parent starts it.
        let has_order = new.value_named(Some(node), "order").is_some();
        if new.is(node, Trait::Threshold) {
            to.starting.push(node);
        } else if new.is(node, Trait::Regions)
            && new.is(node, Trait::Point)
            && !new.is(node, Trait::Users)
            && !has_order
        {
            to.starting.extend(new.children(node).take(if new.is(node, Trait::Each) {
                usize::MAX
            } else {
                1
            }));
        } else {
            return false;
        }
        to.innermost.push(node);
        self.route.restarts.push(node);
        true
    }

    /// Finds which children of a control are to start. Gives whether it can go on.
    fn seat_children(&mut self, node: u32, heir: u32, carried: &[u32], mut idle: Vec<u32>) -> bool {
        let (matching, old, new) = (self.matching, &*self.matching.old, &*self.matching.new);
        let cut = idle.len();
        let is_starting = |child: &u32| self.from.starting.binary_search(child).is_ok();
        let was_running = |child: &u32| self.route.running.binary_search(child).is_ok();
        if !self.from.starting.is_empty() {
            idle.extend(old.children(node).filter(|child| is_starting(child) && !was_running(child)));
        }
        let seat = |child: u32| {
            let verdict = matching.verdict(child);
            match old.is(node, Trait::Finally) {
                true => new.children(heir).nth(old.position(child) as usize),
                false => verdict.seat.filter(|_| verdict.has_same_lead),
            }
        };
        let mut starting = Vec::new();
        if new.is(heir, Trait::Each) {
            // A count of results cannot say which was that of a child that is gone.
            let counts = old.values_of(node).any(|held| held.is(Mark::Progress));
            let has_ended = |child: &u32| counts && !was_running(child) && !is_starting(child);
            let settled = carried.iter().copied().chain(old.children(node).filter(has_ended));
            let Some(mut settled) = settled.map(seat).collect::<Option<Vec<_>>>() else { return false };
            settled.sort_unstable();
            starting.extend(new.children(heir).filter(|child| settled.binary_search(child).is_err()));
        } else {
            let Some(seats) = idle.iter().copied().map(seat).collect::<Option<Vec<_>>>() else {
                return false;
            };
            starting = if new.is(heir, Trait::Users) { starting } else { seats };
        }
        let is_idle = carried.is_empty() && starting.is_empty() && !new.is(heir, Trait::Users);
        if !new.is(heir, Trait::Point) || is_idle && !idle.is_empty() {
            return false;
        }
        self.route.restarts.extend(idle[..cut].iter().filter_map(|&child| seat(child)));
        self.route.to.starting.append(&mut starting);
        self.route.to.innermost.extend(carried.is_empty().then_some(heir));
        true
    }

    /// Keeps a node if the halt must pass through it, or has something to do there.
    fn hold_for_halt(&mut self, node: u32, has_carried: bool, cut: Option<u32>) -> bool {
        let (matching, old, new) = (self.matching, &*self.matching.old, &*self.matching.new);
        let Some(heir) = matching.to_new(node).filter(|&heir| has_carried || new.is(heir, Trait::Point))
        else {
            // A node that is gone is halted by its name.
            return has_carried;
        };
        if !has_carried {
            if !old.is(node, Trait::Slow) && !old.is(node, Trait::Told) {
                return false;
            }
            self.route.to.innermost.push(heir);
            let child = cut.or(old.children(node).find(|child| self.from.starting.contains(child)));
            // What matters is whether it was at its cleanup or its catch.
            let was_at_last = child.is_some_and(|child| old.end(child) == old.end(node));
            let place = if was_at_last { new.children(heir).last() } else { new.children(heir).next() };
            self.route.to.starting.extend(place.filter(|_| !old.is(node, Trait::Users)));
        }
        self.route.kept.push((node, true));
        true
    }
}
