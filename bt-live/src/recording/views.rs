//! The agents and ticks of a recording.

use super::Recording;
use super::read::TickEntry;
use crate::format::outline::Outline;
use crate::format::tick::{Body, RecordedValue};
use bracetree_runtime::{Description, NodeId, Observer, Status};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

impl Recording {
    /// The agents, in order of their first ticks.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = RecordedAgent<'_>> + DoubleEndedIterator {
        (0..self.agents.len()).map(|index| RecordedAgent { recording: self, index })
    }

    /// The first agent with this name.
    #[must_use]
    pub fn agent(&self, name: &str) -> Option<RecordedAgent<'_>> {
        self.agents().find(|agent| agent.name() == name)
    }

    /// The ticks and halts of all agents, in the order that they ended.
    pub fn ticks(&self) -> impl ExactSizeIterator<Item = RecordedTick<'_>> + DoubleEndedIterator {
        (0..self.ticks.len()).map(|index| RecordedTick { recording: self, index })
    }
}

/// One agent of a [`Recording`].
#[derive(Clone, Copy)]
pub struct RecordedAgent<'a> {
    pub(super) recording: &'a Recording,
    pub(super) index: usize,
}

impl<'a> RecordedAgent<'a> {
    /// Its name, which other agents may share.
    #[must_use]
    pub fn name(&self) -> &'a str {
        &self.recording.agents[self.index].name
    }

    /// Its place in [`Recording::agents`].
    #[must_use]
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its ticks and halts, in order.
    pub fn ticks(&self) -> impl ExactSizeIterator<Item = RecordedTick<'a>> + DoubleEndedIterator + use<'a> {
        let recording = self.recording;
        recording.agents[self.index].ticks.iter().map(move |&index| RecordedTick { recording, index })
    }

    pub(crate) fn tick(&self, place: usize) -> RecordedTick<'a> {
        RecordedTick { recording: self.recording, index: self.recording.agents[self.index].ticks[place] }
    }
}

impl fmt::Debug for RecordedAgent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RecordedAgent").field(&self.name()).finish()
    }
}

/// One tick of an agent, or one halt or step of a stop by the host.
#[derive(Clone, Copy)]
pub struct RecordedTick<'a> {
    pub(super) recording: &'a Recording,
    pub(super) index: usize,
}

impl<'a> RecordedTick<'a> {
    /// Whose it is.
    #[must_use]
    pub fn agent(&self) -> RecordedAgent<'a> {
        RecordedAgent { recording: self.recording, index: self.entry().agent }
    }

    /// How many ticks the agent had before it.
    #[must_use]
    pub fn number(&self) -> u64 {
        self.body().number
    }

    /// The real time from the making of the recorder to its start.
    #[must_use]
    pub fn time(&self) -> Duration {
        self.body().time
    }

    /// What the tree gave, or `None` if this is a halt or a step of a stop.
    #[must_use]
    pub fn status(&self) -> Option<Status> {
        self.body().status
    }

    /// The tree that ran, which may differ from one tick to the next.
    #[must_use]
    pub fn description(&self) -> Description<'a> {
        self.outline().description()
    }

    /// Tells an observer its events, as `tick_with`, `poll_with` or `halt_with` would have.
    pub fn replay(&self, observer: &mut dyn Observer) {
        let tree = self.description();
        self.body().events(self.outline(), |event| observer.event(&tree, event));
        if let Some((due, node)) = self.body().due(self.outline()) {
            observer.due(&tree, due, node);
        }
    }

    /// The variables as it left them: the tree's own, and those of each call of a subtree.
    pub fn variables(&self) -> impl Iterator<Item = RecordedVariable<'a>> + use<'a> {
        let values = self.outline().variables.iter().zip(self.body().values(self.outline()));
        values.map(|((call, name), value)| RecordedVariable { call: *call, name, value })
    }

    /// The value that it left in one of the tree's own variables.
    #[must_use]
    pub fn variable(&self, name: &str) -> Option<RecordedValue<'a>> {
        self.variables().find(|own| own.call.is_none() && own.name == name).map(|own| own.value)
    }

    pub(crate) fn outline(&self) -> &'a Arc<Outline> {
        &self.recording.trees[self.entry().tree]
    }

    pub(crate) fn bytes(&self) -> &'a [u8] {
        &self.recording.bytes[self.entry().body.clone()]
    }

    fn entry(&self) -> &'a TickEntry {
        &self.recording.ticks[self.index]
    }

    pub(crate) fn body(&self) -> Body<'a> {
        Body::of_checked(self.bytes())
    }
}

impl fmt::Debug for RecordedTick<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordedTick")
            .field("agent", &self.agent().name())
            .field("number", &self.number())
            .field("status", &self.status())
            .finish_non_exhaustive()
    }
}

/// One variable after a [`RecordedTick`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordedVariable<'a> {
    /// The call of the subtree that it belongs to, or `None` if it is the tree's own.
    pub call: Option<NodeId>,
    /// Its name.
    pub name: &'a str,
    /// Its value.
    pub value: RecordedValue<'a>,
}
