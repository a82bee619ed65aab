//! Which node of the new tree each node of the old one has become.
//!
//! Labels come first, and then whatever stands once in each tree. Those nodes bring their parents together. The rest
//! is paired from the root down, each list of children as a diff would pair its lines. A poor pair costs only a
//! needless halt, since `matching` judges each one.

use super::shape::{Hashes, Shape, mix};
use crate::engine::outline::Trait;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{vec, vec::Vec};

/// How far beneath a child a node is looked for, which has been wrapped in others or taken out of them.
const WRAPPERS: usize = 3;

/// The pairs, by the ids of either tree.
pub(super) struct Pairs {
    pub to_new: Vec<Option<u32>>,
    pub to_old: Vec<Option<u32>>,
}

struct Pairing<'a> {
    old: &'a Shape,
    new: &'a Shape,
    pairs: Pairs,
}

type Likeness = fn(&Shape, u32) -> Option<u64>;

const BY_LABEL: Likeness =
    |tree, node| (!tree.written(node).names.label.is_empty()).then(|| tree.hashes(node).label);
const BY_WHOLE: Likeness = |tree, node| Some(tree.hashes(node).whole);
/// From the surest to the loosest.
const LIKENESSES: [Likeness; 5] = [
    |tree, node| Some(tree.hashes(node).exact),
    BY_WHOLE,
    |tree, node| Some(mix(tree.hashes(node).name, tree.hashes(node).opening)),
    |tree, node| Some(mix(tree.hashes(node).name, tree.hashes(node).head)),
    |tree, node| Some(tree.hashes(node).name),
];

pub(super) fn pair(old: &Shape, new: &Shape) -> Pairs {
    let pairs = Pairs { to_new: vec![None; old.nodes.len()], to_old: vec![None; new.nodes.len()] };
    let mut pairing = Pairing { old, new, pairs };
    pairing.pair_unique(BY_LABEL);
    pairing.pair_unique(BY_WHOLE);
    pairing.pair_parents();
    pairing.align(&[0], &[0]);
    let (mut olds, mut news) = (Vec::new(), Vec::new());
    for node in 0..old.node_count() {
        let Some(heir) = pairing.pairs.to_new[node as usize] else { continue };
        olds.clear();
        olds.extend(old.children(node));
        news.clear();
        news.extend(new.children(heir));
        pairing.align(&olds, &news);
    }
    pairing.pairs
}

/// Each key that just one node has, with that node, in order of key.
fn unique(tree: &Shape, likeness: Likeness) -> Vec<(u64, u32)> {
    let mut all: Vec<_> =
        (0..tree.node_count()).filter_map(|node| Some((likeness(tree, node)?, node))).collect();
    all.sort_unstable();
    all.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() == 1).map(|alike| alike[0]).collect()
}

/// Some nodes, and those beneath them as far as [`WRAPPERS`], if they and all between are free.
fn free_beneath(tree: &Shape, nodes: &[u32], taken: &[Option<u32>]) -> Vec<u32> {
    let is_free = |node: &u32| taken[*node as usize].is_none();
    let (mut all, mut level) = (Vec::new(), nodes.iter().copied().filter(is_free).collect::<Vec<_>>());
    for _ in 0..WRAPPERS {
        level = level.iter().flat_map(|&node| tree.children(node)).filter(is_free).collect();
        all.extend(&level);
    }
    all
}

impl Pairing<'_> {
    fn join(&mut self, old: u32, new: u32) {
        let Pairs { to_new, to_old } = &mut self.pairs;
        if let (heir @ None, origin @ None) = (&mut to_new[old as usize], &mut to_old[new as usize]) {
            (*heir, *origin) = (Some(new), Some(old));
        }
    }

    fn pair_unique(&mut self, likeness: Likeness) {
        let mut news = unique(self.new, likeness).into_iter().peekable();
        for (key, old) in unique(self.old, likeness) {
            while news.next_if(|&(other, _)| other < key).is_some() {}
            if let Some((_, new)) = news.next_if(|&(other, _)| other == key) {
                self.join(old, new);
            }
        }
    }

    /// Gives a node the parent of most of what its children have become. Where two want one, the outer gets it.
    fn pair_parents(&mut self) {
        let (old, new, mut wanted) = (self.old, self.new, self.pairs.to_new.clone());
        for node in (0..old.node_count()).rev().filter(|&node| self.pairs.to_new[node as usize].is_none()) {
            let is_alike = |&other: &u32| {
                old.hashes(node).name == new.hashes(other).name
                    || old.is(node, Trait::Call) && new.is(other, Trait::Call)
            };
            let mut votes = BTreeMap::<u32, u32>::new();
            for child in old.children(node) {
                let parent = wanted[child as usize].and_then(|heir| new.parent(heir));
                if let Some(parent) =
                    parent.filter(is_alike).filter(|&at| self.pairs.to_old[at as usize].is_none())
                {
                    *votes.entry(parent).or_default() += old.end(child) - child;
                }
            }
            // If some of its children have moved into a list of their own, it is still the list around that.
            let most = votes.iter().rev().max_by_key(|&(_, votes)| votes).map(|(&parent, _)| parent);
            wanted[node as usize] =
                most.and_then(|most| votes.into_keys().find(|&outer| most < new.end(outer)));
        }
        wanted
            .into_iter()
            .zip(0..)
            .for_each(|(heir, node)| heir.into_iter().for_each(|heir| self.join(node, heir)));
    }

    fn is_settled(&self, olds: &[u32], news: &[u32]) -> bool {
        olds.iter().all(|&old| self.pairs.to_new[old as usize].is_some())
            || news.iter().all(|&new| self.pairs.to_old[new as usize].is_some())
    }

    /// Pairs what is left of two lists of children.
    fn align(&mut self, olds: &[u32], news: &[u32]) {
        self.pair_alike(olds, news, BY_LABEL, false);
        if olds.len() == news.len() && !self.is_settled(olds, news) {
            self.pair_in_place(olds, news);
        }
        for likeness in LIKENESSES {
            self.pair_alike(olds, news, likeness, true);
            self.pair_alike(olds, news, likeness, false);
        }
        if !self.is_settled(olds, news) {
            self.pair_alike(olds, &free_beneath(self.new, news, &self.pairs.to_old), BY_WHOLE, false);
            self.pair_alike(&free_beneath(self.old, olds, &self.pairs.to_new), news, BY_WHOLE, false);
        }
    }

    /// Pairs the children that stand where they stood and differ at most in tuning, unless they have changed places.
    fn pair_in_place(&mut self, olds: &[u32], news: &[u32]) {
        let (old_tree, new_tree, mut texts) = (self.old, self.new, None);
        let all = |tree: &Shape, nodes: &[u32]| {
            nodes.iter().map(|&node| tree.hashes(node).exact).collect::<BTreeSet<_>>()
        };
        for (&old, &new) in olds.iter().zip(news) {
            let (Hashes { whole, exact, .. }, edited) = (old_tree.hashes(old), new_tree.hashes(new));
            let mut has_moved = || {
                let (before, after) = texts.get_or_insert_with(|| (all(old_tree, olds), all(new_tree, news)));
                after.contains(exact) && before.contains(&edited.exact)
            };
            if *exact == edited.exact || *whole == edited.whole && !has_moved() {
                self.join(old, new);
            }
        }
    }

    /// Pairs free nodes that are alike, in order. If `in_context`, they must also follow the same paired sibling.
    fn pair_alike(&mut self, olds: &[u32], news: &[u32], likeness: Likeness, in_context: bool) {
        if self.is_settled(olds, news) {
            return;
        }
        let (mut waiting, mut context) = (BTreeMap::<_, VecDeque<u32>>::new(), None);
        for &new in news {
            if self.pairs.to_old[new as usize].is_some() {
                context = Some(new).filter(|_| in_context);
            } else if let Some(key) = likeness(self.new, new) {
                waiting.entry((key, context)).or_default().push_back(new);
            }
        }
        context = None;
        for &old in olds {
            if let Some(heir) = self.pairs.to_new[old as usize] {
                context = Some(heir).filter(|_| in_context);
            } else if let Some(new) =
                likeness(self.old, old).and_then(|key| waiting.get_mut(&(key, context))?.pop_front())
            {
                self.join(old, new);
            }
        }
    }
}
