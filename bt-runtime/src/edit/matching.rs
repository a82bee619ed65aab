//! What can be said of an edit before any agent is known: which nodes could go on, and where each value goes.

use super::pairing::{Pairs, pair};
use super::report::Reason;
use super::shape::{Held, Shape, mix};
use crate::engine::outline::{Mark, Trait};
use alloc::collections::BTreeMap;
use alloc::{sync::Arc, vec, vec::Vec};

/// Two trees, matched.
pub struct Matching {
    /// The tree before the edit.
    pub old: Arc<Shape>,
    /// The tree after it.
    pub new: Arc<Shape>,
    pairs: Pairs,
    verdicts: Vec<Verdict>,
    /// For each old value, the new one that takes it.
    heirs: Vec<Option<u32>>,
    /// The old values that outlast a run, matter, and have no heir.
    pub(super) dropped: Vec<u32>,
}

/// What is known of one old node.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// Why it cannot go on running.
    pub fault: Option<Reason>,
    /// Whether the new tree could at least run it for as long as it takes to halt it there.
    pub fits: bool,
    /// The child of its parent's heir that stands in its place.
    pub seat: Option<u32>,
    /// Whether the same steps lead to that.
    pub has_same_lead: bool,
    /// How many of its first children are the same steps as before.
    pub same_steps: u32,
}

/// The way to a node from the nearest paired node above it.
#[derive(Clone, Copy, Default)]
struct Way {
    from: Option<u32>,
    /// The first node on the way.
    by: u32,
    /// A hash of the steps that have ended on the way, and how.
    lead: u64,
    /// Whether the nodes between may come or go around a running node, and whether a halt passes them by.
    is_clear: bool,
    is_quiet: bool,
}

fn ways(tree: &Shape, partners: &[Option<u32>], passable: Trait) -> Vec<Way> {
    let direct = |from, by| Way { from, by, lead: 0, is_clear: true, is_quiet: true };
    let (mut ways, mut steps) = (vec![direct(None, 0); tree.nodes.len()], Vec::new());
    for node in 0..tree.node_count() {
        let (own, is_paired) = (ways[node as usize], partners[node as usize].is_some());
        let through = Way {
            is_clear: own.is_clear && tree.is(node, passable),
            is_quiet: own.is_quiet && tree.is(node, Trait::Bystander),
            ..own
        };
        let start = if is_paired { 0 } else { own.lead };
        steps.clear();
        // The steps so far, hashed with the role of what follows them, so that nested lists give what one list would.
        let (mut lead, mut taken, mut role) = (start, 0, 0);
        for child in tree.children(node) {
            let (written, mut way) =
                (tree.written(child), if is_paired { direct(Some(node), child) } else { through });
            let after = written.after as usize;
            if after < taken || role != written.hashes.role {
                (lead, taken, role) = (start, 0, written.hashes.role);
            }
            lead = steps[taken..after].iter().fold(lead, |lead, &step| mix(mix(lead, step), role));
            (way.lead, taken) = (lead, after);
            steps.push(written.hashes.step);
            way.is_clear &= is_paired || !tree.is(child, Trait::Latched);
            ways[child as usize] = way;
        }
    }
    ways
}

impl Matching {
    /// Matches two trees, in time that grows with their size times its logarithm.
    pub fn new(old: Arc<Shape>, new: Arc<Shape>) -> Matching {
        let (pairs, verdicts) = (pair(&old, &new), vec![Verdict::default(); old.nodes.len()]);
        let mut matching = Matching { old, new, pairs, verdicts, heirs: Vec::new(), dropped: Vec::new() };
        matching.heirs = matching.find_heirs();
        let matters = |held: &Held<'_>| !held.is(Mark::Run) && !held.is(Mark::Quiet);
        let dropped =
            matching.old.values().filter(matters).filter(|held| matching.heirs[held.index].is_none());
        matching.dropped = dropped.map(|held| held.index as u32).collect();
        matching.judge();
        matching
    }

    /// The node that an old one has become.
    pub fn to_new(&self, node: u32) -> Option<u32> {
        self.pairs.to_new[node as usize]
    }

    /// The value of the new tree that takes an old one.
    pub fn heir(&self, value: Held<'_>) -> Option<Held<'_>> {
        self.heirs[value.index].map(|heir| self.new.value(heir as usize))
    }

    pub(super) fn verdict(&self, node: u32) -> Verdict {
        self.verdicts[node as usize]
    }

    /// The place of each child of an old node among the children of its heir.
    pub fn seats(&self, node: u32) -> Vec<Option<u32>> {
        self.old.children(node).map(|child| Some(self.new.position(self.verdict(child).seat?))).collect()
    }

    /// The child that an old node had reached. If the steps before it have changed, it is back at its first.
    pub fn place(&self, node: u32, child: u32) -> u32 {
        if child <= self.verdict(node).same_steps { child } else { 0 }
    }

    fn find_heirs(&self) -> Vec<Option<u32>> {
        let (old, new) = (&*self.old, &*self.new);
        let binders = new.values().filter_map(|held| Some((new.values[held.index].binder?, held)));
        let bound: BTreeMap<_, _> =
            binders.map(|(binder, held)| ((binder, &*held.declared.shown), held)).collect();
        let heir = |held: Held<'_>| {
            let heir = match (old.values[held.index].binder, held.node) {
                (Some(binder), _) => *bound.get(&(self.to_new(binder)?, &*held.declared.shown))?,
                (None, Some(node)) => new.value_named(Some(self.to_new(node)?), held.name())?,
                (None, None) => new.value_named(None, held.name())?,
            };
            // A label can pair any two nodes, and a register means something else to another kind of node.
            let is_same_kind = held.is(Mark::Variable)
                || held.name() == "memory"
                || old.name_of(held.node?) == new.name_of(heir.node?);
            let is_alike = [Mark::Variable, Mark::Argument, Mark::Run]
                .into_iter()
                .all(|mark| held.is(mark) == heir.is(mark));
            let is_bound_alike =
                old.values[held.index].binder.is_some() == new.values[heir.index].binder.is_some();
            (is_same_kind && is_alike && is_bound_alike && held.ty() == heir.ty())
                .then_some(heir.index as u32)
        };
        old.values().map(heir).collect()
    }

    fn judge(&mut self) {
        let (old, new) = (self.old.clone(), self.new.clone());
        let before = ways(&old, &self.pairs.to_new, Trait::Removable);
        let after = ways(&new, &self.pairs.to_old, Trait::Insertable);
        let (unbound, mut is_seated) = (self.unbound(), vec![false; new.nodes.len()]);
        for node in 0..old.node_count() {
            let Some(heir) = self.to_new(node) else {
                self.verdicts[node as usize].fault =
                    (!old.is(node, Trait::Removable)).then_some(Reason::Gone);
                continue;
            };
            let (was, is) = (before[node as usize], after[heir as usize]);
            let mut is_in_place = was.from.and_then(|from| self.to_new(from)) == is.from;
            if is_in_place {
                let first = &mut self.verdicts[was.by as usize];
                if first.seat.is_none() && !core::mem::replace(&mut is_seated[is.by as usize], true) {
                    (first.seat, first.has_same_lead) =
                        (Some(is.by), before[was.by as usize].lead == after[is.by as usize].lead);
                }
                // Two children that may run at once cannot come to share a region.
                let has_regions = was.from.is_some_and(|from| old.is(from, Trait::Regions))
                    || is.from.is_some_and(|from| new.is(from, Trait::Regions));
                let is_finally = was.from.is_some_and(|from| old.is(from, Trait::Finally));
                is_in_place = (!has_regions || first.seat == Some(is.by))
                    && (!is_finally || old.position(was.by) == new.position(is.by));
            }
            let is_same_node = self.is_same_node(node, heir);
            let has_same_way = is_in_place && was.is_clear && is.is_clear && was.lead == is.lead;
            let fault = if !is_same_node || old.hashes(node).head != new.hashes(heir).head {
                Some(Reason::Changed)
            } else {
                (!has_same_way || !self.has_same_guard(was.by, is.by, &unbound)).then_some(Reason::Steps)
            };
            // A node that keeps its place as a number could not be saved with another child running.
            let has_place = was.from.is_some_and(|from| old.value_named(Some(from), "index").is_some());
            // Without its stop, nothing would say that it has been told already.
            let loses_stop =
                old.is(node, Trait::Told) && old.is(node, Trait::Lingers) && !new.is(heir, Trait::Lingers);
            let fits =
                !loses_stop && is_same_node && is_in_place && is.is_quiet && (has_same_way || !has_place);
            let steps = old
                .children(node)
                .zip(new.children(heir).take_while(|&child| new.end(child) < new.end(heir)));
            let same_steps =
                steps.take_while(|&(a, b)| old.hashes(a).step == new.hashes(b).step).count() as u32;
            let verdict = &mut self.verdicts[node as usize];
            *verdict = Verdict { fault, fits, same_steps, ..*verdict };
        }
    }

    /// Whether two nodes run alike and keep the same, whatever is bound to them.
    fn is_same_node(&self, node: u32, heir: u32) -> bool {
        let (old, new) = (&*self.old, &*self.new);
        let agree = |fact| old.is(node, fact) == new.is(heir, fact);
        let keeps_alike = |name| {
            old.value_named(Some(node), name).map(Held::ty) == new.value_named(Some(heir), name).map(Held::ty)
        };
        if old.is(node, Trait::Call) || new.is(heir, Trait::Call) {
            return agree(Trait::Call);
        }
        old.hashes(node).name == new.hashes(heir).name
            && agree(Trait::Users)
            && agree(Trait::Told)
            && (!old.is(node, Trait::Told) || agree(Trait::Slow) && agree(Trait::Regions))
            && ["state", "memory"].into_iter().all(keeps_alike)
    }

    /// The new nodes, in rising order, that bind a variable for which the old tree has no value.
    fn unbound(&self) -> Vec<u32> {
        let mut binders: Vec<_> = self.new.values.iter().map(|value| value.binder).collect();
        self.heirs.iter().flatten().for_each(|&heir| binders[heir as usize] = None);
        let mut binders: Vec<_> = binders.into_iter().flatten().collect();
        binders.sort_unstable();
        binders
    }

    /// Whether an arm that is taken on its guard's word has had that word. The guard itself may be edited.
    fn has_same_guard(&self, was: u32, is: u32, unbound: &[u32]) -> bool {
        if !self.new.is(is, Trait::Latched) {
            return true;
        }
        let (Some(old_guard), Some(guard)) = (self.old.guard_of(was), self.new.guard_of(is)) else {
            return false;
        };
        let next_unbound = unbound.get(unbound.partition_point(|&binder| binder < guard));
        let is_swapped = self.pairs.to_old[guard as usize]
            .is_some_and(|origin| origin != old_guard && self.old.parent(origin) == self.old.parent(was));
        !is_swapped && next_unbound.is_none_or(|&binder| binder >= is)
    }
}
