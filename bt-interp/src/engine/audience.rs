//! Who hears of a tick or a stop.

use crate::code::Code;
use bracetree_runtime::engine::{Alarm, Watcher};
use bracetree_runtime::{Description, Event, Observer};
use std::task::Waker;

/// An observer, a poll, both or neither.
pub struct Audience<'a> {
    observer: Option<&'a mut dyn Observer>,
    poll: Option<(&'a Waker, &'a Alarm)>,
    nobody: Nobody,
}

/// Lets the rare polls that nobody observes, such as those of a stop, use the observed copy of the engine.
struct Nobody;

impl Observer for Nobody {
    fn event(&mut self, _: &Description<'_>, _: Event<'_>) {}
}

impl<'a> Audience<'a> {
    /// Nobody.
    #[must_use]
    pub fn none() -> Self {
        Audience { observer: None, poll: None, nobody: Nobody }
    }

    /// An observer.
    pub fn observed(observer: &'a mut dyn Observer) -> Self {
        Audience { observer: Some(observer), ..Audience::none() }
    }

    /// The same, and a poll.
    #[must_use]
    pub fn polling(self, waker: &'a Waker, alarm: &'a Alarm) -> Self {
        Audience { poll: Some((waker, alarm)), ..self }
    }

    pub(crate) fn reborrow(&mut self) -> Audience<'_> {
        Audience {
            observer: self.observer.as_mut().map(|observer| &mut **observer as _),
            poll: self.poll,
            nobody: Nobody,
        }
    }

    /// The probe that tells it, unless it is nobody.
    pub(crate) fn watcher<'w>(&'w mut self, code: &'w Code) -> Option<Watcher<'w>> {
        let observer = match &mut self.observer {
            Some(observer) => &mut **observer,
            None => self.poll.map(|_| &mut self.nobody as &mut dyn Observer)?,
        };
        let watcher = Watcher::new(observer, code.description(), code.notes.bytes());
        Some(match self.poll {
            Some((waker, alarm)) => watcher.polling(waker, alarm, code.sleep.tables().hints()),
            None => watcher,
        })
    }
}
