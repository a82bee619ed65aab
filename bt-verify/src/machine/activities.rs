//! Starting and resuming an activity, and what follows its result.

use super::evaluate::Evaluated;
use super::log::Told;
use super::{Flow, Machine};
use crate::state::{Cell, Kind};
use bracetree_compiler::ir::{Activity, ActivityId, ActivityKind, Edge, Op, RegionId, Suspend};
use bracetree_runtime::Status;

/// One tick of an activity.
#[derive(Clone, Copy)]
pub(super) struct Site<'a, 'm> {
    pub region: RegionId,
    pub id: ActivityId,
    pub activity: &'a Activity<'m>,
    pub suspend: Option<&'a Suspend>,
    pub resumes: bool,
    pub success: Edge,
    pub failure: Edge,
    pub fault: Edge,
}

impl<'a, 'm> Machine<'a, 'm> {
    pub(super) fn run(&mut self, region: RegionId, id: ActivityId) -> Flow {
        let (activity, op) =
            (&self.unit.activities[id], &self.unit.regions[region].ops[self.setting.world.starts[id]]);
        let Op::Start { suspend, success, failure, fault, .. } = op else {
            unreachable!("an activity has a start")
        };
        let (suspend, running) = (suspend.as_ref(), self.running(region));
        let resumes = suspend.is_some_and(|suspend| running == Some(suspend.point));
        let site = Site {
            region,
            id,
            activity,
            suspend,
            resumes,
            success: *success,
            failure: *failure,
            fault: *fault,
        };
        if resumes && activity.ending.is_some() && self.stop_of(region).is_set() {
            return self.stop_itself(site);
        }
        self.reader = Some(activity.node);
        match &activity.kind {
            ActivityKind::Declared(declaration, arguments) => {
                self.declared(site, &self.setting.world.model.declarations[*declaration], arguments)
            }
            ActivityKind::Control(control) => self.control(site, control),
            ActivityKind::Do(_) => self.inline_leaf(site),
            ActivityKind::Call(..) | ActivityKind::Group => unreachable!("the interpreter's IR is one unit"),
        }
    }

    /// What an activity finds when its tick begins, or `None` after a fault.
    pub(super) fn prepare(
        &mut self,
        site: Site<'a, 'm>,
        read: impl FnOnce(&mut Self) -> Evaluated<'m, Vec<u32>>,
    ) -> Option<Vec<u32>> {
        self.recall(|this| read(this).map_err(|cause| this.tell(Told::Fault(site.activity.node, cause))).ok())
    }

    /// Fails an activity without ticking it.
    pub(super) fn refuse(&mut self, site: Site<'a, 'm>) -> Flow {
        if !site.resumes {
            return Flow::Go(site.fault);
        }
        if site.activity.ending.is_some() {
            return self.stop_itself(site);
        }
        self.halt(site.region, site.activity.node + 1);
        Flow::Go(site.failure)
    }

    pub(super) fn settle(&mut self, site: Site<'a, 'm>, status: Status) -> Flow {
        match site.suspend {
            Some(suspend) if status.is_running() => return self.suspend(site.region, suspend),
            // Only a tick that has asked a child gives this, and nothing comes of that.
            None if status.is_running() => return Flow::Again,
            Some(_) | None => {}
        }
        self.clear_words(site.id);
        if site.resumes {
            self.set_running(site.region, None);
        }
        Flow::Go(if status.is_success() { site.success } else { site.failure })
    }

    pub(super) fn words(&self, activity: ActivityId) -> Vec<u32> {
        self.setting.world.words[activity]
            .clone()
            .map(|word| self.own(Cell::new(Kind::Progress, word)))
            .collect()
    }

    pub(super) fn set_words(&mut self, activity: ActivityId, words: &[u32]) {
        for (word, value) in self.setting.world.words[activity].clone().zip(words) {
            self.put(Cell::new(Kind::Progress, word), *value);
        }
    }

    pub(super) fn clear_words(&mut self, activity: ActivityId) {
        self.setting.world.words[activity]
            .clone()
            .for_each(|word| self.put(Cell::new(Kind::Progress, word), 0));
    }
}
