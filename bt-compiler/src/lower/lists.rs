//! Sequences and fallbacks.

use super::{Exits, Lowerer, Site};
use crate::builtin::Builtin;
use crate::ir::{Control, Edge, Life, Op, RegisterKind, Step, Test};
use crate::model::{NodeIndex, NodeKind};

impl<'m> Lowerer<'m> {
    pub(super) fn list(&mut self, site: &Site<'_, 'm>) -> Edge {
        if is_reactive(site) && site.waits {
            return self.control(site, || Control::Reactive { is_sequence: is_sequence(site) });
        }
        let points = self.points();
        let start = self.run_of(site, &site.node.children, &site.exits);
        if is_reactive(site) && self.points() > points {
            self.arm(&site.exits, site.ids(), start);
        }
        start
    }

    /// Lowers some consecutive children of a list as if they were all of it.
    fn run_of(&mut self, site: &Site<'_, 'm>, children: &[NodeIndex], exits: &Exits) -> Edge {
        let is_sequence = is_sequence(site);
        let (mut next, stop) =
            if is_sequence { (exits.success, exits.failure) } else { (exits.failure, exits.success) };
        let (points, mut halting_stop) = (self.points(), None);
        for part in self.plan.parts(site.frame.id, children).into_iter().rev() {
            let preempts = is_reactive(site) && self.points() > points;
            let stop = if preempts {
                *halting_stop.get_or_insert_with(|| self.halt_beneath(site, stop))
            } else {
                stop
            };
            let exits = Exits { preempts: exits.preempts || preempts, ..*exits };
            let exits = if is_sequence { exits.to(next, stop) } else { exits.to(stop, next) };
            let height = self.open.arms.len();
            next = match part {
                &[child] => self.placed(site.frame, child, &exits),
                _ => self.group(site.frame, part, &exits, |this, out| this.run_of(site, part, out)),
            };
            if is_reactive(site) {
                next = self.dispatch(height, exits.depth, next);
            }
        }
        next
    }

    pub(super) fn sequence_with_memory(&mut self, site: &Site<'_, 'm>) -> Edge {
        let Some(last) = site.node.children.len().checked_sub(1) else { return site.exits.success };
        let index = self.register(site, "index", RegisterKind::Count, Life::Tree);
        let resumed = self.register(site, "resumed", RegisterKind::Flag, Life::Tick);
        let (point, pause) = self.pause(site);
        let (again, back) = self.again();
        let paced = self.test(site, Test::Flag(resumed), back, pause);
        let mut starts = Vec::new();
        for position in (0..=last).rev() {
            let (next, then) =
                if position == last { (0, site.exits.success) } else { (position as u32 + 1, paced) };
            let succeeded = self.step(Step::Set(index, next), then);
            starts.push(self.child(site, position, &site.exits.to(succeeded, site.exits.failure)));
        }
        starts.reverse();
        let start = self.op(Op::Select(index, starts));
        let tick = self.dispatch(site.arms, site.exits.depth, start);
        let head = self.loop_head(site, again, resumed, tick);
        let resume = self.step(Step::Leave(point), head);
        self.arm(&site.exits, site.ids(), resume);
        head
    }
}

fn is_reactive(site: &Site<'_, '_>) -> bool {
    matches!(site.node.kind, NodeKind::Builtin(Builtin::ReactiveSequence | Builtin::ReactiveFallback))
}

fn is_sequence(site: &Site<'_, '_>) -> bool {
    matches!(site.node.kind, NodeKind::Builtin(Builtin::Sequence | Builtin::ReactiveSequence))
}
