//! Sequences and fallbacks.

use super::{Exits, Lowerer, Site};
use crate::builtin::Builtin;
use crate::ir::{Control, Edge, Life, Op, RegisterId, RegisterKind, Step, Test};
use crate::model::{NodeIndex, NodeKind};

impl<'m> Lowerer<'m> {
    pub(super) fn list(&mut self, site: &Site<'_, 'm>) -> Edge {
        if is_reactive(site) && site.waits {
            return self.control(site, || Control::Reactive { is_sequence: is_sequence(site) });
        }
        let points = self.points();
        let acted = self.acted(site, if is_reactive(site) { Life::Tick } else { Life::Tree });
        let start = self.run_of(site, &site.node.children, &site.exits, acted);
        let start = self.acting(acted, 0, start);
        if is_reactive(site) && self.points() > points {
            self.arm(&site.exits, site.ids(), start);
        }
        start
    }

    /// Lowers some consecutive children of a list as if they were all of it.
    fn run_of(
        &mut self,
        site: &Site<'_, 'm>,
        children: &[NodeIndex],
        exits: &Exits,
        acted: Option<RegisterId>,
    ) -> Edge {
        let is_sequence = is_sequence(site);
        let (mut next, stop) =
            if is_sequence { (exits.success, exits.failure) } else { (exits.failure, exits.success) };
        let (points, mut halting_stop) = (self.points(), None);
        next = self.past_last(site, acted, next);
        // A group could not reach that count.
        let parts = if acted.is_some() {
            children.chunks(1).collect()
        } else {
            self.plan.parts(site.frame.id, children)
        };
        for part in parts.into_iter().rev() {
            let preempts = is_reactive(site) && self.points() > points;
            let stop = if preempts {
                *halting_stop.get_or_insert_with(|| self.halt_beneath(site, stop))
            } else {
                stop
            };
            let exits = Exits { preempts: exits.preempts || preempts, skip: next, ..*exits };
            let on = self.acting(acted, 1, next);
            let exits = if is_sequence { exits.to(on, stop) } else { exits.to(stop, on) };
            let height = self.open.arms.len();
            next = match part {
                &[child] => self.placed(site.frame, child, &exits),
                _ => self
                    .group(site.frame, part, false, &exits, |this, out| this.run_of(site, part, out, None)),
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
        let (acted, mut starts) = (self.acted(site, Life::Tree), Vec::new());
        for position in (0..=last).rev() {
            let (next, then) =
                if position == last { (0, site.exits.success) } else { (position as u32 + 1, paced) };
            let succeeded = self.step(Step::Set(index, next), then);
            let succeeded = self.acting(acted, 1, succeeded);
            let mut exits = site.exits.to(succeeded, site.exits.failure);
            if self.skipping.has(site.frame.id, site.node.children[position]) {
                // There is no pause after a skip, and the next child is not one that was resumed.
                let on = match starts.last() {
                    Some(&start) => self.step(Step::Mark(resumed, site.id + 1..site.ids().end), start),
                    None => self.past_last(site, acted, site.exits.success),
                };
                exits.skip = self.step(Step::Set(index, next), on);
            }
            starts.push(self.child(site, position, &exits));
        }
        starts.reverse();
        let start = self.op(Op::Select(index, starts));
        let tick = self.dispatch(site.arms, site.exits.depth, start);
        let head = self.loop_head(site, again, resumed, tick);
        let resume = self.step(Step::Leave(point), head);
        self.arm(&site.exits, site.ids(), resume);
        let Some(acted) = acted else { return head };
        let from = [0, 1].map(|has_acted| self.step(Step::Set(acted, has_acted), head));
        self.op(Op::Select(index, from.into()))
    }
}

fn is_reactive(site: &Site<'_, '_>) -> bool {
    matches!(site.node.kind, NodeKind::Builtin(Builtin::ReactiveSequence | Builtin::ReactiveFallback))
}

fn is_sequence(site: &Site<'_, '_>) -> bool {
    matches!(site.node.kind, NodeKind::Builtin(Builtin::Sequence | Builtin::ReactiveSequence))
}
