//! What a migration works out once for two trees, and once for each place where their agents were saved.

use crate::edit::Report;
use crate::edit::engine::{Matching, Position, Route};
use crate::engine::outline::Trait;
use alloc::{borrow::Cow, boxed::Box, vec::Vec};
use once_cell::race::OnceBox;

pub(crate) struct Passages {
    pub matching: Matching,
    /// By old node, for the usual agent, which runs just one.
    known: Box<[OnceBox<Passage>]>,
}

/// How the agents that were saved at one place get into the new tree.
#[derive(Clone)]
pub(crate) struct Passage {
    pub route: Route,
    /// The nodes that are halted by name, or whose cleanup is lost.
    pub orphans: Vec<u32>,
    pub report: Report,
}

impl Passages {
    pub fn new(matching: Matching) -> Self {
        Passages { known: (0..matching.old.node_count()).map(|_| OnceBox::new()).collect(), matching }
    }

    pub fn from(&self, position: &Position) -> Cow<'_, Passage> {
        match (&position.innermost[..], position.starting.is_empty()) {
            (&[node], true) => {
                Cow::Borrowed(self.known[node as usize].get_or_init(|| self.find(position).into()))
            }
            _ => Cow::Owned(self.find(position)),
        }
    }

    fn find(&self, position: &Position) -> Passage {
        let (old, route) = (&*self.matching.old, self.matching.route(position));
        let report = self.matching.report(&route);
        let route = if route.stops_all { self.matching.route_for_halt(position) } else { route };
        let mut orphans = route.halted(old);
        orphans.retain(|&node| old.is(node, Trait::Told) || old.is(node, Trait::Slow));
        Passage { route, orphans, report }
    }
}
