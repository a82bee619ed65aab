//! Holding a run to the rule and the assumptions. They see the events that an observer would.

use super::log::{Entry, Told};
use super::{Machine, Patience, cost};
use crate::claims::{Claim, Condition, Set, is_any};
use crate::state::{Cell, Kind};
use bracetree_compiler::ir::{Notes, PointId, RegionId, VariableId};
use bracetree_runtime::engine::Watcher;
use bracetree_runtime::{Cause, Description, Event, Observer, Status};
use bracetree_syntax::ast::EventKind;

/// How a node stands, unless it is quiet.
const RUNNING: u32 = 1;
const STOPPING: u32 = 2;
/// Its wind-down has failed, so it stays active until it starts again.
const STUCK: u32 = 3;

/// An event, without what it borrows.
#[derive(Clone, Copy)]
pub(super) enum Seen {
    Start(u32),
    Result(u32, Status),
    /// With whether it is quiet at once.
    Halt(u32, bool),
    Stopped(u32),
    Skipped(u32),
    Other,
}

struct Collector<'a>(&'a mut Vec<Seen>);

impl Observer for Collector<'_> {
    fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
        let node = event.node().get();
        if let (Event::Stopping(_) | Event::Stopped(..), Some(Seen::Halt(halted, is_quiet))) =
            (event, self.0.last_mut())
        {
            *is_quiet &= *halted != node;
        }
        let is_skipped = matches!(self.0.last(), Some(Seen::Skipped(_)));
        self.0.push(match event {
            // The success that follows a skip is none.
            _ if is_skipped => Seen::Other,
            Event::Skipped(_) => Seen::Skipped(node),
            Event::Start(_) => Seen::Start(node),
            Event::Result(_, status) => Seen::Result(node, status),
            Event::Halt(_) => Seen::Halt(node, true),
            Event::Stopped(..) => Seen::Stopped(node),
            _ => Seen::Other,
        });
    }
}

impl<'m> Machine<'_, 'm> {
    pub(super) fn tell(&mut self, told: Told<'m>) {
        if !self.is_live() || matches!(told, Told::Notes(Notes::NONE)) {
            return;
        }
        self.record(Entry::Told(told));
        if matches!(told, Told::Fault(_, cause) if cause != Cause::StopFailed) {
            self.stretch.cost += cost::UPSET;
        }
        let (world, mut events) = (self.setting.world, std::mem::take(&mut self.events));
        told.to(&mut Watcher::new(
            &mut Collector(&mut events),
            world.description(),
            world.program.notes.bytes(),
        ));
        self.stretch.cost += cost::EVENT * events.len() as u64;
        self.stretch.steps += events.len() as u64 / 4;
        for event in events.drain(..) {
            self.see(event);
        }
        self.events = events;
    }

    fn see(&mut self, event: Seen) {
        match event {
            Seen::Start(node) => self.happen_to(EventKind::Start, node),
            Seen::Skipped(node) => self.happen_to(EventKind::End, node),
            Seen::Result(_, Status::Running) => {}
            Seen::Result(node, status) => {
                self.happen_to(
                    if status.is_success() { EventKind::Success } else { EventKind::Failure },
                    node,
                );
            }
            Seen::Halt(node, is_quiet) => {
                self.happen_to(EventKind::Halt, node);
                if is_quiet {
                    self.happen_to(EventKind::End, node);
                }
            }
            Seen::Stopped(node) if self.stuck == Some(node) => self.tell_of_stuck(),
            Seen::Stopped(node) => self.happen_to(EventKind::End, node),
            Seen::Other => {}
        }
    }

    /// A wind-down that has failed counts after the halt that began it.
    pub(super) fn tell_of_stuck(&mut self) {
        self.stuck.take().into_iter().for_each(|node| self.happen_to(EventKind::Stuck, node));
    }

    fn happen_to(&mut self, kind: EventKind, node: u32) {
        if self.setting.claims.is_asked[node as usize] {
            let cell = Cell::new(Kind::Standing, node);
            let standing = match kind {
                EventKind::Start => RUNNING,
                _ if kind == EventKind::Stuck || self.state.get(cell) == STUCK => STUCK,
                EventKind::Halt => STOPPING,
                EventKind::Success
                | EventKind::Failure
                | EventKind::End
                | EventKind::Stuck
                | EventKind::Write => 0,
            };
            self.state.set(cell, standing);
        }
        if self.setting.claims.is_named[node as usize] {
            self.happen(kind, node, node);
        }
    }

    /// `id` is that of a node or a variable, and `node` is where it happens.
    pub(super) fn happen(&mut self, kind: EventKind, id: u32, node: u32) {
        let claims = self.setting.claims;
        self.stretch.steps += (claims.remembered.len() + claims.all.len()) as u64 / 4;
        for event in &claims.remembered {
            if is_any(std::slice::from_ref(event), kind, id) {
                self.state.set(Cell::new(Kind::Happened, event.of.number), 1);
            }
        }
        for (place, claim) in (0..).zip(&claims.all) {
            let cell = Cell::new(Kind::Memory, place);
            let (memory, is) = (self.state.get(cell), |events| is_any(events, kind, id));
            let (memory, is_broken) = match claim {
                Claim::AtMostActive(most, set) => {
                    (0, kind == EventKind::Start && self.standing(set).count() > *most as usize)
                }
                Claim::NeedsSince([event, needed, since]) => {
                    let has_happened = memory == 1 || is(needed);
                    ((has_happened && !is(since)).into(), is(event) && !has_happened)
                }
                Claim::NeedsBefore([event, needed, before]) => {
                    let is_owed = memory == 1 && !is(needed);
                    ((is_owed || is(event)).into(), is_owed && is(before))
                }
                Claim::AtMostSince(most, [counted, since]) => {
                    let count = if is(since) { 0 } else { u64::from(memory) + u64::from(is(counted)) };
                    (count.min((*most).into()) as u32, count > (*most).into())
                }
                Claim::Ends(set) if kind != EventKind::Write && set.has(id) => {
                    self.follow_run(kind, node, place == 0);
                    continue;
                }
                Claim::Ends(_) | Claim::Never(_) => continue,
            };
            self.state.set(cell, memory);
            if is_broken {
                self.breach(place, Some(node));
            }
        }
    }

    /// A search for a run that never ends picks one as it starts, and gives up when that ends.
    fn follow_run(&mut self, kind: EventKind, node: u32, is_rule: bool) {
        let has_ended = matches!(kind, EventKind::Success | EventKind::Failure | EventKind::End);
        match self.state.get(Cell::FOLLOWED) {
            _ if !is_rule && has_ended => self.mind(Patience::Renews(Cell::new(Kind::Standing, node))),
            0 if is_rule && kind == EventKind::Start && self.choices.pick(2) == 0 => {
                self.state.set(Cell::FOLLOWED, node + 1);
                self.record(Entry::Broke(node));
            }
            followed => self.stretch.is_void |= is_rule && has_ended && followed == node + 1,
        }
    }

    fn breach(&mut self, place: u32, node: Option<u32>) {
        if place > 0 {
            self.stretch.is_void = true;
        } else if self.state.get(Cell::BROKEN) == 0 {
            self.state.set(Cell::BROKEN, 1);
            node.into_iter().for_each(|node| self.record(Entry::Broke(node)));
        }
    }

    /// Each active node of a set, and how it stands.
    fn standing(&self, set: &Set) -> impl Iterator<Item = (u32, u32)> {
        self.state.all(Kind::Standing).filter(|&(node, _)| set.has(node))
    }

    pub(super) fn end_call(&mut self, status: Status) {
        self.reader = None;
        for (place, claim) in (0..).zip(&self.setting.claims.all) {
            if matches!(claim, Claim::Never(condition) if self.holds(condition)) {
                self.breach(place, None);
            } else if let (Claim::Ends(set), 1..) = (claim, place) {
                let active: Vec<_> = self.standing(set).collect();
                active
                    .into_iter()
                    .for_each(|(node, _)| self.mind(Patience::Waits(Cell::new(Kind::Standing, node))));
            }
        }
        if self.log.is_some() {
            let regions = &self.unit.regions;
            let point = |(region, point): (u32, u32)| {
                regions[RegionId::from_raw(region)].points[PointId::from_raw(point - 1)].node
            };
            let mut points: Vec<_> = self.state.all(Kind::Running).map(point).collect();
            points.sort_unstable();
            self.record(Entry::Return(status, points));
        }
        let world = self.setting.world;
        self.state.cells.retain(|(cell, _)| {
            cell.of(Kind::Happened).is_none()
                && cell
                    .of(Kind::Variable)
                    .is_none_or(|variable| !world.is_input(VariableId::from_raw(variable)))
        });
    }

    fn holds(&mut self, condition: &Condition<'m>) -> bool {
        self.stretch.steps += 1;
        match condition {
            Condition::Running(set) => self.standing(set).any(|(_, standing)| standing == RUNNING),
            Condition::Active(set) => self.standing(set).next().is_some(),
            Condition::Event(event) => self.state.get(Cell::new(Kind::Happened, event.of.number)) == 1,
            // It fails on a fault, as it would in the tree.
            Condition::Value(value) => self.truth(value).unwrap_or(false),
            Condition::Not(inner) => !self.holds(inner),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part)),
        }
    }
}
