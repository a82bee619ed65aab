//! Finding one moment in the ticks of any agent.

use crate::format::tick::Body;
use std::time::Duration;

/// A tick's number and time.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub tick: u64,
    pub time: Option<Duration>,
}

impl Point {
    /// The place of this point among `count` ticks: the tick of its number if that is next to it in time, and
    /// otherwise the last that began by then.
    pub fn place<'a>(self, count: usize, tick: impl Fn(usize) -> Body<'a>) -> Option<usize> {
        let last_that = |holds: &dyn Fn(Body) -> bool| {
            let (mut low, mut high) = (0, count);
            while low < high {
                let middle = low.midpoint(high);
                if holds(tick(middle)) { low = middle + 1 } else { high = middle }
            }
            low.checked_sub(1)
        };
        let by_number = last_that(&|tick| tick.number <= self.tick);
        let Some(time) = self.time else { return by_number };
        let is_next_to = |&place: &usize| {
            tick(place).number == self.tick
                && (place == 0 || tick(place - 1).time <= time)
                && (place + 1 == count || tick(place + 1).time >= time)
        };
        by_number.filter(is_next_to).or_else(|| last_that(&|tick| tick.time <= time))
    }
}
