//! The progress of a built-in control, once its children have other places.

use super::matching::Matching;
use crate::engine::controls::Progress;
use crate::engine::progress::{Position, Recorded};
use alloc::vec::Vec;

impl Matching {
    /// What an old node had recorded, for its heir. A new child comes last in an order that was drawn.
    pub(crate) fn recorded(&self, node: u32, recorded: Recorded) -> Recorded {
        let seated = |children: &[u32]| -> Vec<u32> {
            let seats = self.seats(node);
            children.iter().filter_map(|&child| *seats.get(child as usize)?).collect()
        };
        match recorded {
            Recorded::Successes(_) | Recorded::CatchesHalt(_) | Recorded::BodyFailed(_) => recorded,
            Recorded::Failed(children) => Recorded::Failed(seated(&children)),
            Recorded::Finished(saved) => {
                let (successes, children) = saved.split_at(saved.len().min(1));
                Recorded::Finished([successes, &seated(children)].concat())
            }
            Recorded::Order(children) => {
                let (mut order, mut known) = (seated(&children), self.seats(node));
                known.sort_unstable();
                let count = self.to_new(node).map_or(0, |heir| self.new.children(heir).count()) as u32;
                order.extend((0..count).filter(|&child| known.binary_search(&Some(child)).is_err()));
                Recorded::Order(order)
            }
        }
    }

    /// For each child of a new node, whether it is running or is about to start.
    pub fn busy_children(&self, node: u32, position: &Position) -> Vec<bool> {
        let is_running = |child: u32| {
            let next = position.innermost.get(position.innermost.partition_point(|&id| id < child));
            next.is_some_and(|&id| id < self.new.end(child))
        };
        self.new
            .children(node)
            .map(|child| is_running(child) || position.starting.binary_search(&child).is_ok())
            .collect()
    }

    /// Fills the words of a new control from its busy children, and from the id and the words of the old one if it
    /// goes on from that.
    pub fn fill_progress(
        &self,
        to: (Progress, &mut [u32]),
        busy: &[bool],
        from: Option<(u32, Progress, &[u32])>,
    ) {
        let (progress, words) = to;
        let from = from.filter(|&(_, old, _)| old == progress);
        let recorded = from.and_then(|(node, old, words)| Some(self.recorded(node, old.recorded(words)?)));
        let filled =
            progress.enter(words, busy).and_then(|()| recorded.map_or(Ok(()), |it| it.restore(words, busy)));
        debug_assert!(filled.is_ok(), "a route leaves a control only where it can be");
    }
}
