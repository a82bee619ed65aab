//! Skips, which are neither success nor failure.
//!
//! Within a region a skip is an exit of its own. A region that is skipped gives the result on which its parent
//! goes on, and sets a flag if the parent is to be skipped too. Nothing here is made for a node that cannot be.

use super::builder::OUT;
use super::flags::Flag;
use super::{Exits, Lowerer, Site};
use crate::builtin::Builtin;
use crate::ir::{Edge, Life, Op, RegionId, RegisterId, RegisterKind, Step, Test};

pub(super) const SKIPPED: &str = "skipped";

/// How the regions of a node tell it of their skips.
#[derive(Clone, Copy)]
pub(super) enum Telling {
    /// They do not.
    Nothing,
    /// The child that was ticked last sets the flag.
    Last(Flag),
    /// So it does, and the node's rule asks after each child through two more regions.
    Asked(Flag),
    /// Each child hands the next a flag that says whether all so far were skipped.
    Relayed { relay: Flag, skipped: Flag },
}

impl Telling {
    /// The flag that is set when the node ends, if it is skipped.
    pub fn skipped(self) -> Option<Flag> {
        match self {
            Telling::Nothing => None,
            Telling::Last(skipped) | Telling::Asked(skipped) | Telling::Relayed { skipped, .. } => {
                Some(skipped)
            }
        }
    }
}

impl<'m> Lowerer<'m> {
    pub(super) fn skip(&mut self, site: &Site<'_, 'm>) -> Edge {
        let otherwise =
            if site.node.children.is_empty() { site.exits.success } else { self.child(site, 0, &site.exits) };
        self.test(site, Test::Holds(site.input(0)), site.exits.skip, otherwise)
    }

    /// Whether any child of a node can be skipped.
    pub(super) fn has_skips(&self, site: &Site<'_, 'm>) -> bool {
        site.node.children.iter().any(|&child| self.skipping.has(site.frame.id, child))
    }

    /// For a list that can be skipped, a count that is 1 once a child has not been.
    pub(super) fn acted(&mut self, site: &Site<'_, 'm>, life: Life) -> Option<RegisterId> {
        site.skips.then(|| self.register(site, "acted", RegisterKind::Count, life))
    }

    /// Sets that count, if there is one, on the way to `next`.
    pub(super) fn acting(&mut self, acted: Option<RegisterId>, value: u32, next: Edge) -> Edge {
        acted.map_or(next, |acted| self.step(Step::Set(acted, value), next))
    }

    /// Where a list goes after its last child.
    pub(super) fn past_last(&mut self, site: &Site<'_, 'm>, acted: Option<RegisterId>, result: Edge) -> Edge {
        acted.map_or(result, |acted| self.op(Op::Select(acted, vec![site.exits.skip, result])))
    }

    pub(super) fn telling(&mut self, site: &Site<'_, 'm>) -> Telling {
        use Builtin::{Parallel, ParallelAll, Race, WhileDoElse};
        let builtin = site.node.builtin();
        if matches!(builtin, Some(Parallel | ParallelAll | Race)) && self.has_skips(site) {
            Telling::Asked(self.flag(site.id, SKIPPED))
        } else if !site.skips {
            Telling::Nothing
        } else if builtin == Some(WhileDoElse) {
            Telling::Last(self.flag(site.id, SKIPPED))
        } else {
            Telling::Relayed {
                relay: self.flag(site.id, "all_skipped"),
                skipped: self.flag(site.id, SKIPPED),
            }
        }
    }

    /// Lowers a child as the whole of the open region.
    pub(super) fn telling_child(
        &mut self,
        site: &Site<'_, 'm>,
        position: usize,
        (telling, mut out): (Telling, Exits),
        build: impl FnOnce(&mut Self, &Exits) -> Edge,
    ) -> Edge {
        use Builtin::{RandomFallback, ReactiveFallback, TryCatch, Utility, WhileDoElse};
        let builtin = site.node.builtin();
        let is_condition = builtin == Some(WhileDoElse) && position == 0;
        if is_condition || matches!(builtin, Some(ReactiveFallback | RandomFallback | Utility)) {
            out.skip = OUT.failure;
        }
        let is_catch = builtin == Some(TryCatch) && position + 1 == site.node.children.len();
        match telling {
            Telling::Last(skipped) | Telling::Asked(skipped) if !is_condition => {
                out.skip = self.set_flag(skipped, true, out.skip);
            }
            Telling::Relayed { relay, skipped } if !is_catch => {
                return self.relaying_child(site, position, [relay, skipped], out, build);
            }
            Telling::Nothing | Telling::Last(_) | Telling::Asked(_) | Telling::Relayed { .. } => {}
        }
        build(self, &out)
    }

    /// A node that runs each child once asks whether all were skipped since it started, and one that goes over
    /// them on every tick whether all were in this tick.
    #[inline(never)]
    fn relaying_child(
        &mut self,
        site: &Site<'_, 'm>,
        position: usize,
        [relay, skipped]: [Flag; 2],
        mut out: Exits,
        build: impl FnOnce(&mut Self, &Exits) -> Edge,
    ) -> Edge {
        use Builtin::{RandomFallback, RandomSequence, TryCatch};
        let is_drawn = matches!(site.node.builtin(), Some(RandomSequence | RandomFallback));
        let has_catch = site.node.builtin() == Some(TryCatch);
        let (runs_once, ids) = (is_drawn || has_catch, site.child_ids(position));
        let life = if runs_once { Life::Tree } else { Life::Tick };
        let held = self.register_of(ids.start, "after_skips", RegisterKind::Count, life);
        let is_last = position + 1 + usize::from(has_catch) == site.node.children.len();
        let mut handed = if is_last && !is_drawn { out.skip } else { self.set_flag(relay, true, out.skip) };
        if is_last || is_drawn {
            handed = self.set_flag(skipped, true, handed);
        }
        out.skip = self.op(Op::Select(held, vec![out.skip, handed]));
        let start = build(self, &out);
        if runs_once {
            let start = self.set_flag(skipped, false, start);
            return self.take_over(relay, held, start);
        }
        let tick = self.dispatch(0, 0, start);
        let mut head = self.take_over(relay, held, tick);
        if position == 0 {
            head = self.set_flag(relay, true, head);
        }
        if self.points() > 0 {
            self.arm(&out, ids, head);
        }
        head
    }

    /// Moves a flag to a count, on the way to `next`.
    pub(super) fn take_over(&mut self, flag: Flag, count: RegisterId, next: Edge) -> Edge {
        let cleared = self.set_flag(flag, false, next);
        let (yes, no) = (self.step(Step::Set(count, 1), cleared), self.step(Step::Set(count, 0), next));
        self.if_flag(flag, yes, no)
    }

    /// The two regions that follow the children of a parallel node, as `controls::parallel_with_skips` has them.
    pub(super) fn asking_regions(&mut self, skipped: Flag) -> [RegionId; 2] {
        let asks = self.region(|this| {
            let yes = this.set_flag(skipped, false, OUT.success);
            this.if_flag(skipped, yes, OUT.failure)
        });
        [asks, self.region(|this| this.set_flag(skipped, true, OUT.success))]
    }
}
