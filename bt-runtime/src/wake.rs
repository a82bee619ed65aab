//! How a node that sleeps asks for a tick.

use crate::alarm::Alarm;
use crate::due::Due;
use core::fmt;
use core::task::Waker;
use core::time::Duration;

/// How a node that is declared `sleeps` asks for another call. Each request counts for this poll alone, so a
/// node asks again in every call.
///
/// Under `tick` nothing sleeps, and it does nothing. So does the default one, which suits a test of a method.
#[derive(Clone, Copy)]
pub struct Wake<'a> {
    waker: &'a Waker,
    alarm: Option<&'a Alarm>,
    node: u32,
}

impl<'a> Wake<'a> {
    #[inline]
    pub(crate) fn new(waker: &'a Waker, alarm: &'a Alarm, node: u32) -> Self {
        Wake { waker, alarm: Some(alarm), node }
    }

    /// Asks for a tick when the environment's clock reads `time`.
    #[inline]
    pub fn at(&self, time: Duration) {
        self.ask(Due::At(time));
    }

    /// Asks for a tick on the next frame.
    #[inline]
    pub fn soon(&self) {
        self.ask(Due::Now);
    }

    /// The tree's waker. Clone it, and hand it to whatever will have news.
    #[inline]
    #[must_use]
    pub fn waker(&self) -> &'a Waker {
        self.waker
    }

    #[inline]
    fn ask(&self, due: Due) {
        if let Some(alarm) = self.alarm {
            alarm.ask(due, self.node);
        }
    }
}

impl Default for Wake<'_> {
    #[inline]
    fn default() -> Self {
        Wake { waker: Waker::noop(), alarm: None, node: 0 }
    }
}

impl fmt::Debug for Wake<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wake").finish_non_exhaustive()
    }
}
