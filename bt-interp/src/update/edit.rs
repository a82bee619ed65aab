//! What is worked out once for two trees, and once for each place where their agents are.

use crate::code::arrivals::{Arrival, Edit, Known, Mention, Move, Transfer};
use crate::code::{Code, IDLE, Place};
use crate::engine::Machine;
use crate::value::Values;
use bracetree_runtime::edit::engine::{Matching, Position, Route};
use bracetree_runtime::engine::outline::{Mark, Trait};
use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError};

impl<V: Values> Machine<V> {
    /// How it goes over to `code` from where it is.
    pub(crate) fn plan_move(&self, code: &Arc<Code>) -> Arc<Move> {
        let Known { edits, place } = &mut *code.arrivals.0.lock().unwrap_or_else(PoisonError::into_inner);
        let at = edits
            .iter()
            .position(|known| known.from.as_ptr() == Arc::as_ptr(&self.code))
            .unwrap_or_else(|| {
                edits.retain(|known| known.from.strong_count() > 0);
                let edit = Arc::new(Edit::new(&self.code, code));
                edits.push(Arrival { from: Arc::downgrade(&self.code), edit, moves: BTreeMap::new() });
                edits.len() - 1
            });
        place.clear();
        self.mention(self.running(), place);
        let Arrival { edit, moves, .. } = &mut edits[at];
        if let Some(known) = moves.get(&place[..]) {
            return known.clone();
        }
        moves.entry(place[..].into()).or_insert(Arc::new(Move::new(edit, &self.code, code, place))).clone()
    }

    fn mention(&self, running: u32, place: &mut Vec<Mention>) {
        if running == IDLE {
            return;
        }
        place.push(Mention::Point(running));
        let point = &self.code.points[running as usize];
        let Some(activity) = point.op.map(|op| self.code.ops[op as usize].activity()) else { return };
        let first = (point.base + activity.words.end) as usize;
        let inner = || activity.children.iter().map(|child| self.words[first + child.at as usize]);
        if activity.ending.is_some() && self.stop_at(point.base).is_set() {
            place.push(Mention::Stopping);
        } else if let Some(progress) = point.progress {
            let words = &self.words[(point.base + activity.words.start) as usize..]
                [..activity.progress_words as usize];
            let is_running = |child: usize| self.words[first + activity.children[child].at as usize] != IDLE;
            progress.awaited(words, activity.children.len(), is_running, |child| {
                place.push(Mention::Starting(child as u32))
            });
        }
        inner().for_each(|running| self.mention(running, place));
    }
}

impl Edit {
    fn new(old: &Code, new: &Code) -> Edit {
        Edit {
            matching: Matching::new(old.shape().clone(), new.shape().clone()),
            lasting: Default::default(),
        }
    }
}

fn position(old: &Code, matching: &Matching, place: &[Mention]) -> Position {
    let (mut from, mut last) = (Position::default(), 0);
    for &mention in place {
        match mention {
            Mention::Point(point) => {
                last = old.points[point as usize].node;
                from.innermost.pop_if(|&mut outer| last < matching.old.end(outer));
                from.innermost.push(last);
            }
            Mention::Starting(child) => from.starting.extend(matching.old.children(last).nth(child as usize)),
            Mention::Stopping => {}
        }
    }
    from.starting.sort_unstable();
    from
}

impl Move {
    fn new(edit: &Arc<Edit>, old: &Code, new: &Arc<Code>, place: &[Mention]) -> Move {
        let matching = &edit.matching;
        let mut route = matching.route(&position(old, matching, place));
        if !route.is_intact && place.contains(&Mention::Stopping) {
            route = route.stopping_all();
        }
        let is_at_threshold = route.to.innermost.iter().any(|&node| matching.new.is(node, Trait::Threshold));
        let new: &Code = if is_at_threshold { new.with_thresholds() } else { new };
        let values = matching.old.values().filter(|held| !held.is(Mark::Run));
        let lasting = || values.filter_map(|held| Transfer::of(matching, held, old, new)).collect();
        let old_points = place
            .iter()
            .filter_map(|&mention| if let Mention::Point(point) = mention { Some(point) } else { None });
        let old_points: Vec<_> = old_points.collect();
        let is_cut = |&node: &u32| {
            !route.spares(node) && matching.old.parent(node).is_none_or(|parent| route.spares(parent))
        };
        let cut = |node: u32| {
            let first = old_points.partition_point(|&point| old.points[point as usize].node < node);
            Some((*old_points.get(first)?, node))
        };
        let is_point = |&node: &u32| {
            matching.new.is(node, Trait::Regions) || route.to.innermost.binary_search(&node).is_ok()
        };
        let new_nodes: Vec<_> = route.to.running(&matching.new).into_iter().filter(is_point).collect();
        Move {
            edit: edit.clone(),
            report: matching.report(&route),
            stops_all: route.stops_all,
            is_at_threshold,
            lasting: edit.lasting[usize::from(is_at_threshold)].get_or_init(lasting).clone(),
            cuts: route.running.iter().copied().filter(is_cut).filter_map(cut).collect(),
            points: new_nodes.iter().filter_map(|&node| new.point_of(node)).collect(),
            running: running_transfers(matching, &route, &new_nodes, old, new).collect(),
        }
    }
}

fn running_transfers<'a>(
    matching: &'a Matching,
    route: &'a Route,
    new_nodes: &'a [u32],
    old: &'a Code,
    new: &'a Code,
) -> impl Iterator<Item = Transfer> + 'a {
    let going_on = || route.running.iter().copied().filter(|&node| route.goes_on(node));
    let values = going_on().flat_map(|node| matching.old.values_of(node));
    let values = values.filter(|held| held.is(Mark::Run) && !held.is(Mark::Progress));
    let origins: BTreeMap<_, _> =
        going_on().filter_map(|node| Some((matching.to_new(node)?, node))).collect();
    let control = move |&node: &u32| {
        let to: Place = new.progress_of(node)?;
        let from = origins.get(&node).and_then(|&origin| Some((origin, old.progress_of(origin)?)));
        Some(Transfer::Control { from, to, busy: matching.busy_children(node, &route.to).into() })
    };
    values
        .filter_map(|held| Transfer::of(matching, held, old, new))
        .chain(new_nodes.iter().filter_map(control))
}
