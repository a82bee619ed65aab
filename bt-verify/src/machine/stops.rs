//! Halts. Those that take time are the runtime's `stopping`, which this lends each activity to.

use super::activities::Site;
use super::log::Told;
use super::{Flow, Machine};
use crate::state::{Cell, Kind};
use bracetree_compiler::ir::{Activity, ActivityId, Halting, RegionId};
use bracetree_runtime::engine::stopping::{self, Duty, Ending, Lingering};
use bracetree_runtime::engine::{self, Order, Request, Stop, controls};
use bracetree_runtime::{Cause, Status};

fn stop_cells(region: RegionId) -> [Cell; 2] {
    [0, 1].map(|word| Cell::new(Kind::Stop, 2 * region.raw() + word))
}

impl<'a, 'm> Machine<'a, 'm> {
    pub(super) fn stop_of(&self, region: RegionId) -> Stop {
        Stop(stop_cells(region).map(|cell| self.own(cell)))
    }

    /// Halts what is running, and tells of the nodes from id `from` on.
    pub(super) fn halt(&mut self, region: RegionId, from: u32) {
        let Some(point) = self.running(region) else { return };
        let point = &self.unit.regions[region].points[point];
        if let Some(id) = point.activity {
            let activity = &self.unit.activities[id];
            for step in activity.halting() {
                match step {
                    Halting::Children => self.halt_children(activity),
                    Halting::Catch => {
                        let serve =
                            |child, request, this: &mut Self| this.ask(activity.children[child], request);
                        let children = &mut engine::children(activity.children.len(), serve);
                        controls::try_catch_halted(&self.words(id), children, self);
                    }
                    Halting::Tell => {}
                }
            }
            self.clear_words(id);
        }
        self.set_running(region, None);
        self.tell(Told::Halted(point.path, from));
    }

    pub(super) fn halt_children(&mut self, activity: &Activity<'m>) {
        activity.children.iter().for_each(|&child| _ = self.ask(child, Request::Halt));
    }

    /// Follows an order. A point that does not linger is simply halted.
    pub(super) fn stop(&mut self, region: RegionId, order: Order) -> Status {
        let point = self.running(region).map(|point| &self.unit.regions[region].points[point]);
        let lingering = point.and_then(|point| Some((point.path, point.activity?)));
        let Some((path, id)) = lingering.filter(|(_, id)| self.unit.activities[*id].ending.is_some()) else {
            if order.halts() {
                self.halt(region, order.from);
            }
            return Status::Success;
        };
        let before = self.stop_of(region);
        let status = self.lend(region, id, |lingering, this| lingering.obey(order, this));
        self.tell(Told::Obeyed(path, before, order, status));
        self.tell_of_stuck();
        if order.releases(before, status) {
            self.set_running(region, None);
        }
        status
    }

    fn lend<R>(
        &mut self,
        region: RegionId,
        id: ActivityId,
        act: impl FnOnce(Lingering<'_, &mut dyn FnMut(Duty, &mut Self) -> Status>, &mut Self) -> R,
    ) -> R {
        let (activity, mut stop, mut words) =
            (&self.unit.activities[id], self.stop_of(region).0, self.words(id));
        let serve: &mut dyn FnMut(Duty, &mut Self) -> Status = &mut |duty, this| match duty {
            Duty::Child(child, request) => this.ask(activity.children[child], request),
            Duty::Tell => Status::Success,
            Duty::WindDown => this.wind_down(activity.node),
        };
        let ending = activity.ending.unwrap_or(Ending::Nothing);
        let result = act(Lingering::new(&mut stop, ending, &mut words, activity.children.len(), serve), self);
        stop_cells(region).into_iter().zip(stop).for_each(|(cell, word)| self.put(cell, word));
        self.set_words(id, &words);
        result
    }

    /// Takes the step of a running activity that has its result, or has met a fault.
    pub(super) fn stop_itself(&mut self, site: Site<'a, 'm>) -> Flow {
        let path = self.running(site.region).map(|point| self.unit.regions[site.region].points[point].path);
        let order = self.stop_of(site.region).own_order(site.activity.node);
        let outcome = stopping::outcome(order.plan, self.stop(site.region, order));
        match self.told(outcome, site) {
            Status::Success => Flow::Go(site.success),
            Status::Failure => Flow::Go(site.failure),
            Status::Running => self.give_running(path.unwrap_or_default()),
        }
    }

    /// How each child of a node that waits for them stands, before its rule is called.
    pub(super) fn survey(&self, site: Site<'a, 'm>) -> Vec<u32> {
        if !site.activity.waits_for_children() {
            return Vec::new();
        }
        let of = |&child: &RegionId| engine::standing(self.running(child).is_some(), self.stop_of(child));
        site.activity.children.iter().map(of).chain([0]).collect()
    }

    /// Ends the tick of a node whose rule gave `status`.
    pub(super) fn conclude(&mut self, site: Site<'a, 'm>, status: Status, standing: &[u32]) -> Status {
        if site.activity.waits_for_children() {
            let node = site.activity.node;
            let outcome = self.lend(site.region, site.id, |lingering, this| {
                lingering.conclude(status, standing, node, this)
            });
            self.tell_of_stuck();
            return self.told(outcome, site);
        }
        if site.activity.leaves_children() && !status.is_running() {
            self.halt_children(site.activity);
        }
        status
    }

    fn told(&mut self, outcome: Result<Status, Cause<'static>>, site: Site<'a, 'm>) -> Status {
        outcome.unwrap_or_else(|cause| {
            self.tell(Told::Fault(site.activity.node, cause));
            Status::Failure
        })
    }
}
